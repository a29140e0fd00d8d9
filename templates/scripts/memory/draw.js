// Draws the cards. Canvas has no perspective, so a turning card is drawn a column at a time.

import { canvas, context } from '../stage.js';
import { faces } from './faces.js';

/** @typedef {import('./faces.js').Face} Face */

/** @type {Map<Face | undefined, HTMLCanvasElement>} */
const sprites = new Map();

export const forgetSprites = () => sprites.clear();

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Face} face
 */
const drawFace = (pen, { name, emoji, picture }) => {
  const { width, height } = pen.canvas;
  if (picture?.naturalWidth) {
    const scale = 0.8 * Math.min(width / picture.naturalWidth, height / picture.naturalHeight);
    const [wide, tall] = [picture.naturalWidth * scale, picture.naturalHeight * scale];
    return pen.drawImage(picture, (width - wide) / 2, (height - tall) / 2, wide, tall);
  }
  pen.fillStyle = '#000';
  pen.textAlign = 'center';
  // Some text fonts have outlines of a few animals. These fonts have the picture. After U+FE0F, WebKitGTK would draw nothing.
  pen.font = height * (emoji ? 0.58 : 0.22) + 'px Apple Color Emoji,Segoe UI Emoji,Noto Color Emoji,sans-serif';
  pen.fillText(emoji || name, width / 2, height * (emoji ? 0.7 : 0.57), width * 0.9);
};

/**
 * @param {Face | undefined} face Nothing for the back.
 * @param {number} width
 * @param {number} height
 * @returns {HTMLCanvasElement}
 */
const sprite = (face, width, height) => {
  const known = sprites.get(face);
  if (known) return known;
  const image = Object.assign(document.createElement('canvas'), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (image.getContext('2d'));
  const accent = getComputedStyle(canvas).color;
  const line = width / 40;
  pen.lineWidth = line;
  pen.strokeStyle = accent;
  pen.fillStyle = face ? '#fff' : accent;
  pen.roundRect(line / 2, line / 2, width - line, height - line, width / 8);
  pen.fill();
  pen.stroke();
  pen.beginPath();
  if (!face) pen.arc(width / 2, height / 2, width / 6, 0, 7);
  pen.strokeStyle = '#fff9';
  pen.stroke();
  if (face) drawFace(pen, face);
  sprites.set(face, image);
  return image;
};

/**
 * @param {import('./rules.js').Card[]} cards
 * @param {number[]} turns How far each has turned: 0 is face down and 1 is face up.
 * @param {HTMLElement[]} places The elements that lie over them.
 */
export const draw = (cards, turns, places) => {
  const frame = canvas.getBoundingClientRect();
  const scale = canvas.width / frame.width;
  context.clearRect(0, 0, canvas.width, canvas.height);
  cards.forEach((card, index) => {
    const box = places[index].getBoundingClientRect();
    const [left, top, ...size] = [box.x - frame.x, box.y - frame.y, box.width, box.height].map((length) => Math.round(length * scale));
    if (!size[0]) return;
    const turn = turns[index];
    const image = sprite(turn > 0.5 ? faces[card.animal] : undefined, size[0], size[1]);
    const { width, height } = image;
    if (turn % 1 === 0) return context.drawImage(image, left, top);

    const angle = Math.PI * turn * turn * (3 - 2 * turn);
    const columns = Math.ceil(width * Math.abs(Math.cos(angle)));
    const start = left + Math.round((width - columns) / 2);
    const lean = 0.28 * Math.sin(angle) * Math.sign(0.5 - turn);
    for (let column = 0; column < columns; column++) {
      const along = column / columns;
      const tall = height * (1 + lean * (along - 0.5));
      context.drawImage(image, along * width, 0, width / columns, height, start + column, top + (height - tall) / 2, 1, tall);
    }
    context.globalCompositeOperation = 'source-atop';
    context.fillStyle = 'rgb(0 0 0/' + 0.55 * (1 - columns / width) + ')';
    context.fillRect(start, top - height * 0.07, columns, height * 1.14);
    context.globalCompositeOperation = 'source-over';
  });
};
