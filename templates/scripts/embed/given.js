// What the build passes to the script in place of this file.

/**
 * @typedef {object} Given
 * @property {string} styles
 * @property {string} directions The markup of the message, the suggestions, the search box and the links.
 * @property {string} game The game's markup. Empty if there is no game.
 * @property {string} accent The owner's colour, or empty.
 * @property {string} notFound "Page not found" in the page's language.
 * @property {boolean} isShell Whether the page has no text until its own scripts have run.
 */

export const given = /** @type {Given} */ ({});

/** @type {(tree: ShadowRoot) => void} */
export const startGame = () => {};
