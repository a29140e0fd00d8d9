// Takes the game's colours from the page around it.

const pixel = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d', { willReadFrequently: true }));

/**
 * What these colours look like, each painted over the one before.
 * @param {string[]} layers
 * @returns {number[]} Red, green and blue.
 */
const painted = (layers) => {
  for (const layer of layers) {
    pixel.fillStyle = layer;
    pixel.fillRect(0, 0, 1, 1);
  }
  return [...pixel.getImageData(0, 0, 1, 1).data].slice(0, 3);
};

/**
 * @param {number[]} colour
 * @returns {number} From 0 to 255.
 */
const lightness = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 * @returns {string}
 */
const blend = (from, to = from, share = 0) => 'rgb(' + from.map((channel, index) => Math.round(channel + (to[index] - channel) * share)) + ')';

/**
 * @param {HTMLElement} block
 * @returns {Record<string, string>} Properties for the game's container.
 */
export const themeOf = (block) => {
  const text = painted(['#888', getComputedStyle(block).color, getComputedStyle(block).color]);
  const isDark = lightness(text) > 140;
  const plain = isDark ? '#121212' : '#fff';
  const layers = [];
  for (let element = /** @type {Element | null} */ (block); element; element = element.parentElement) {
    layers.unshift(getComputedStyle(element).backgroundColor);
  }
  const behind = painted([plain, ...layers]);
  // Text this close to its background must really stand on a picture or a gradient.
  const page = Math.abs(lightness(behind) - lightness(text)) < 50 ? painted([plain]) : behind;
  const probe = block.appendChild(Object.assign(document.createElement('a'), { href: '/', hidden: true }));
  const link = painted([blend(text), getComputedStyle(probe).color]);
  probe.remove();
  const accent = block.dataset.accent ? painted([block.dataset.accent]) : link;
  return {
    '--card': blend(page, text, 0.06),
    '--edge': blend(page, text, 0.6),
    '--link': blend(Math.abs(lightness(link) - lightness(page)) < 50 ? text : link),
    '--accent': blend(accent),
    // Dark enough for white text and a yellow emoji.
    '--win': blend(accent, [0, 0, 0], Math.max(0, 1 - 60 / lightness(accent))),
  };
};

/**
 * Calls `update` now, and whenever the page may have changed its colours or its layout.
 * @param {HTMLElement} block
 * @param {() => void} update
 */
export const follow = (block, update) => {
  const observer = new MutationObserver(update);
  for (let element = block.parentElement; element; element = element.parentElement) {
    observer.observe(element, { attributes: true });
    element.addEventListener('transitionend', (event) => event.target === event.currentTarget && update());
  }
  // Some sites change their theme by swapping a style sheet.
  observer.observe(document.head, { attributes: true, childList: true, subtree: true });
  document.head.addEventListener('load', update, true);
  matchMedia('(prefers-color-scheme:dark)').addEventListener('change', update);
  addEventListener('resize', update);
  // A switch that is only a checkbox and CSS changes no attribute.
  document.addEventListener('change', update);
  update();
};
