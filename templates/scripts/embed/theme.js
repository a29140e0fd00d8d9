// Takes the font and the colours of ampgen's parts from the page around them.

import { given } from './given.js';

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

/** What browsers give a link that no style sheet colours, on a light page and on a dark one. */
const UNSTYLED = ['rgb(0, 0, 238)', 'rgb(158, 158, 255)'];

/**
 * The colours of the page's links: first that of a new one by the message, then those of the nearest.
 * @param {HTMLElement} around
 * @returns {string[]}
 */
const linkColours = (around) => {
  const probe = around.appendChild(Object.assign(document.createElement('a'), { href: '/', hidden: true }));
  const ofNew = getComputedStyle(probe).color;
  probe.remove();
  const links = [...around.querySelectorAll('a'), ...document.links].slice(0, 12).filter((link) => link.offsetWidth && link.textContent?.trim());
  const others = links.map((link) => getComputedStyle(link).color);
  return UNSTYLED.includes(ofNew) ? [...others, ofNew] : [ofNew, ...others];
};

/**
 * @param {string} colour
 * @param {string[]} layers The backgrounds behind it, from the outermost.
 * @returns {{text: number[], page: number[], contrast: number}} `page` is what the text really stands on, as far as can be told.
 */
const textOn = (colour, layers) => {
  const text = painted(['#888', colour, colour]);
  const plain = lightness(text) > 140 ? '#121212' : '#fff';
  const behind = painted([plain, ...layers]);
  const contrast = Math.abs(lightness(behind) - lightness(text));
  // Text this close to its background must really stand on a picture or a gradient.
  return { text, page: contrast < 50 ? painted([plain]) : behind, contrast };
};

/**
 * The colour of the text around the message, unless the page colours only the message's own lines to be read.
 * @param {Element} around
 * @param {Element | undefined} heading
 * @param {string[]} layers
 * @returns {string}
 */
const textColour = (around, heading, layers) => {
  const line = around.querySelector('p') ?? heading ?? around;
  const [inherited, own] = [around, line].map((element) => getComputedStyle(element).color);
  const usual = textOn(inherited, layers);
  // Where it seems the same as its background, it stands on a picture. A heading may be faint on purpose.
  const isOnPicture = Math.abs(lightness(painted(['#888', own, own])) - lightness(usual.page)) < (line === heading ? 2 : 25);
  return usual.contrast < 50 || isOnPicture ? own : inherited;
};

/**
 * @param {HTMLElement} host The element that shows the part.
 * @param {Element | undefined} heading
 * @returns {Record<string, string>} Properties for the part's column.
 */
export const themeOf = (host, heading) => {
  // A heading's or a paragraph's own type is not that of the page.
  const around = host === heading || host.matches('p') ? host.parentElement ?? host : host;
  const { fontFamily, fontSize } = getComputedStyle(around);
  const layers = [];
  for (let element = /** @type {Element | null} */ (host); element; element = element.parentElement) {
    layers.unshift(getComputedStyle(element).backgroundColor);
  }
  const color = textColour(around, heading, layers);
  const { text, page } = textOn(color, layers);
  const links = linkColours(around).map((colour) => painted([blend(text), colour]));
  // Many themes give a link the colour of its text, but for those in certain places.
  const link = links.find((colour) => Math.abs(lightness(colour) - lightness(page)) > 70 && Math.max(...colour) - Math.min(...colour) > 40) ?? text;
  const accent = given.accent ? painted([given.accent]) : link;
  return {
    color,
    font: '400 clamp(15px,' + fontSize + ',18px)/1.5 ' + fontFamily,
    '--card': blend(page, text, 0.06),
    '--edge': blend(page, text, 0.6),
    '--link': blend(link),
    '--accent': blend(accent),
    // Dark enough for white text and a yellow emoji.
    '--win': blend(accent, [0, 0, 0], Math.max(0, 1 - 60 / lightness(accent))),
  };
};
