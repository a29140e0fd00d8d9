// One of the two things that ampgen shows: the directions, or the game. A shadow tree keeps its
// styles and ids apart from the page's.

import { given } from './given.js';

/** @typedef {{element: HTMLElement, tree: ShadowRoot, column: HTMLElement}} Part */

// Unlike a style element, a constructed sheet is allowed under `default-src 'self'`.
const sheet = new CSSStyleSheet();
sheet.replaceSync(given.styles);

/**
 * @param {string} name
 * @param {string} html
 * @returns {Part}
 */
export const newPart = (name, html) => {
  const element = document.createElement('div');
  const tree = element.attachShadow({ mode: 'open' });
  tree.adoptedStyleSheets = [sheet];
  const column = tree.appendChild(Object.assign(document.createElement('div'), { className: 'column ' + name, innerHTML: html }));
  // The page cannot tell that a field in here has the focus, and would take its keys for shortcuts.
  for (const type of ['keydown', 'keypress', 'keyup']) {
    column.addEventListener(type, (event) => event.target instanceof HTMLInputElement && event.stopPropagation());
  }
  return { element, tree, column };
};
