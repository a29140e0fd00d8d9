// Draws the arena.

import { canvas, context } from '../stage.js';
import { SIDE } from './rules.js';

/**
 * @param {import('./rules.js').Game} game
 * @param {number} progress How far each head has come through its last step, from 0 to 1.
 */
export const draw = (game, progress) => {
  const cell = canvas.width / (SIDE - 2);
  /**
   * @param {number} place
   * @returns {[number, number]}
   */
  const point = (place) => [((place % SIDE) - 0.5) * cell, (Math.floor(place / SIDE) - 0.5) * cell];
  context.clearRect(0, 0, canvas.width, canvas.width);
  context.lineCap = context.lineJoin = 'round';
  context.lineWidth = cell * 0.6;
  game.cycles.forEach(({ trail }, rider) => {
    const to = point(trail[0]);
    const [x, y] = point(trail[1] ?? trail[0]).map((from, axis) => from + (to[axis] - from) * progress);
    context.beginPath();
    context.moveTo(x, y);
    for (const place of trail.slice(1)) context.lineTo(...point(place));
    context.strokeStyle = rider ? '#fb923c' : '#5eead4';
    context.stroke();
    context.beginPath();
    context.arc(x, y, cell * 0.55, 0, 7);
    context.fillStyle = rider ? '#fb923c' : '#fff';
    context.fill();
  });
};
