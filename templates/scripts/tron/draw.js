// Draws the arena.

import { canvas, context, phrase } from '../stage.js';
import { SIDE } from './rules.js';

/** The player's, then the computer's. */
const COLOURS = ['#5eead4', '#fb923c'];

const cell = () => canvas.width / (SIDE - 2);

/**
 * @param {number} place
 * @returns {[number, number]}
 */
const point = (place) => [((place % SIDE) - 0.5) * cell(), (Math.floor(place / SIDE) - 0.5) * cell()];

const drawGrid = () => {
  context.fillStyle = '#38bdf82a';
  for (let line = 2.5; line < SIDE - 2; line += 4) {
    const at = Math.round(line * cell());
    context.fillRect(at, 0, devicePixelRatio, canvas.width);
    context.fillRect(0, at, canvas.width, devicePixelRatio);
  }
};

/**
 * A ring and a name that say which cycle is the player's.
 * @param {number} x
 * @param {number} y
 */
const drawMarker = (x, y) => {
  context.lineWidth = cell() / 4;
  context.beginPath();
  context.arc(x, y, cell() * 1.6, 0, 7);
  context.stroke();
  context.font = 'bold ' + cell() * 2.4 + 'px system-ui,sans-serif';
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = '#fff';
  const margin = context.measureText(phrase('you')).width / 2 + cell();
  const below = y < cell() * 6 ? 1 : -1;
  context.fillText(phrase('you'), Math.min(Math.max(x, margin), canvas.width - margin), y + below * cell() * 3.6);
};

/**
 * @param {number} x
 * @param {number} y
 */
const drawCrash = (x, y) => {
  context.lineWidth = cell() / 4;
  context.beginPath();
  for (let ray = 0; ray < 12; ray++) {
    const [right, down] = [Math.cos, Math.sin].map((part) => part((ray * Math.PI) / 6 + 0.26) * cell());
    const reach = 2.2 + (ray % 2);
    context.moveTo(x + right * 1.2, y + down * 1.2);
    context.lineTo(x + right * reach, y + down * reach);
  }
  context.stroke();
};

/**
 * @param {import('./rules.js').Game} game
 * @param {number} progress How far each head has come through its last step, from 0 to 1.
 * @param {boolean} isWaiting
 */
export const draw = (game, progress, isWaiting) => {
  context.clearRect(0, 0, canvas.width, canvas.width);
  drawGrid();
  context.lineCap = context.lineJoin = 'round';
  // The player's is drawn last, on top.
  for (const rider of [...game.cycles.keys()].reverse()) {
    const { trail, hasCrashed } = game.cycles[rider];
    const to = point(trail[0]);
    const [x, y] = point(trail[1] ?? trail[0]).map((from, axis) => from + (to[axis] - from) * progress);
    context.beginPath();
    context.moveTo(x, y);
    for (const place of trail.slice(1)) context.lineTo(...point(place));
    // A wide, faint stroke glows at a fraction of the cost of a shadow.
    for (const isGlow of [true, false]) {
      context.lineWidth = cell() * (isGlow ? 1.5 : 0.6);
      context.strokeStyle = COLOURS[rider] + (isGlow ? '30' : '');
      context.stroke();
    }
    if (hasCrashed) drawCrash(x, y);
    if (isWaiting && !rider) drawMarker(x, y);
    context.beginPath();
    context.arc(x, y, cell() * 0.65, 0, 7);
    context.fillStyle = rider ? COLOURS[rider] : '#fff';
    context.fill();
  }
};
