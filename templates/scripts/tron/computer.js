// The computer's cycle.

import { STEPS } from './rules.js';

/**
 * The easy level avoids walls and plans nothing. It turns without need after the player has, and
 * now and then otherwise, so that it boxes itself in about as soon as a casual player of any style.
 * @param {import('./rules.js').Game} game
 * @param {() => number} random
 * @returns {number}
 */
export const easyHeading = ({ solid, cycles: [player, { trail, heading }] }, random) => {
  const [head, corner, before] = player.trail;
  const straightOn = 2 * corner - before;
  const hasSwerved = before && head !== straightOn && !solid[straightOn];
  const safe = [...STEPS.keys()].filter((next) => !solid[trail[0] + STEPS[next]]);
  const turns = safe.filter((next) => next !== heading);
  return safe.includes(heading) && !hasSwerved && random() > 0.02 ? heading : (turns[Math.floor(random() * turns.length)] ?? heading);
};

/** The share of its steps in which the hard level rides on without planning. With none, no person could win. */
const LAPSES = 0.4;

/**
 * The hard level takes the heading that leaves it most places that it can reach first.
 * @param {import('./rules.js').Game} game
 * @param {() => number} random
 * @returns {number}
 */
export const hardHeading = ({ solid, cycles: [player, computer] }, random) => {
  if (solid[computer.trail[0] + STEPS[computer.heading]] === false && random() < LAPSES) return computer.heading;
  /** @param {number} place */
  const exits = (place) => STEPS.map((step) => place + step).filter((next) => !solid[next]);
  const threats = exits(player.trail[0]);
  const scores = STEPS.map((step) => {
    const head = computer.trail[0] + step;
    if (solid[head]) return -Infinity;
    // Both flood outward at the same pace: +1 marks the computer's places and -1 the player's.
    const owners = new Int8Array(solid.length);
    for (const place of threats) owners[place] = -1;
    owners[head] = 1;
    const queue = [...threats, head];
    let space = 0;
    for (const place of queue) {
      space += owners[place];
      for (const next of exits(place)) {
        if (!owners[next]) queue.push(next);
        owners[next] ||= owners[place];
      }
    }
    // Hugging walls wastes least, and a head-on crash is the last resort.
    return space - exits(head).length / 4 - (threats.includes(head) ? 4 * solid.length : 0);
  });
  return scores.indexOf(Math.max(...scores));
};
