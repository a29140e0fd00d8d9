// What the cards show: the owner's own emoji or pictures, or else the animals.

import { phrase } from '../stage.js';
import { ANIMALS } from './rules.js';

/** @typedef {{name: string, emoji?: string, image?: string, picture?: HTMLImageElement}} Face */

/** @type {Face[]} */
export const faces = phrase('cards')
  ? JSON.parse(phrase('cards'))
  : phrase('animals').split(',').map((name, index) => ({ name, emoji: ANIMALS[index] }));

/**
 * Until its picture comes, a card shows its name.
 * @param {Face} face
 * @param {() => void} redraw
 */
export const loadPicture = (face, redraw) => {
  if (face.image) face.picture ??= Object.assign(new Image(), { src: face.image, onload: redraw });
};
