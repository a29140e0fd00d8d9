/**
 * The tree that holds a game in an owner's page. There, the build passes it in place of this file.
 * @type {ShadowRoot | undefined}
 */
export const shadow = /** @type {ShadowRoot | undefined} */ (undefined);
