// What both canvas games need from the page.

import { shadow } from './shadow.js';

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
export const find = (selector) => /** @type {HTMLElement} */ ((shadow ?? document).querySelector(selector));

export const root = find('.game');
export const stage = find('.stage');
export const canvas = /** @type {HTMLCanvasElement} */ (find('canvas'));
export const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/**
 * One of the page's strings, with its placeholders filled.
 * @param {string} name
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export const phrase = (name, values = {}) =>
  Object.entries(values).reduce(
    (text, [key, value]) => text.split('{' + key + '}').join(String(value)),
    root.dataset[name] ?? '',
  );

/**
 * @param {string} selector
 * @param {string | number} text
 */
export const show = (selector, text) => {
  find(selector).textContent = String(text);
};

/** @param {string} text The status, which screen readers speak. */
export const announce = (text) => show('[role=status]', text);

/**
 * @param {Element[]} elements
 * @param {MouseEvent} event
 * @returns {number} The index of the one that the pointer is over, or -1.
 */
export const indexAt = (elements, { x, y }) =>
  elements.map((element) => element.getBoundingClientRect()).findIndex((box) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);

/**
 * Whether a key press is the browser's, not the game's.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Keeps one canvas pixel to each device pixel.
 * @param {() => void} redraw
 */
export const keepSharp = (redraw) => {
  const pixels = () => Math.round(canvas.clientWidth * devicePixelRatio);
  const fit = () => {
    canvas.width = canvas.height = pixels();
    redraw();
  };
  // Moving to another screen can change the ratio without a resize.
  const watchRatio = () => {
    const ratio = matchMedia('(resolution:' + devicePixelRatio + 'dppx)');
    ratio.addEventListener('change', watchRatio, { once: true });
    fit();
  };
  new ResizeObserver(() => canvas.width === pixels() || fit()).observe(stage);
  matchMedia('(prefers-color-scheme:dark)').addEventListener('change', fit);
  shadow?.addEventListener('restyle', fit);
  watchRatio();
};
