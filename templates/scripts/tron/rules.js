// The rules of tron. A place is one number, in a grid whose outer ring is wall.

export const SIDE = 43;
/** Up, right, down and left. A heading is an index into this. */
export const STEPS = [-SIDE, 1, SIDE, -1];

/**
 * @typedef {{trail: number[], heading: number, turns: number[], hasCrashed?: boolean}} Cycle The trail starts at its head.
 * @typedef {{solid: boolean[], cycles: Cycle[], score: number, result: '' | 'over' | 'won' | 'lost' | 'draw'}} Game
 */

/**
 * @param {boolean} versus Whether a second cycle rides too.
 * @returns {Game}
 */
export const newGame = (versus) => {
  const centre = (SIDE * SIDE - 1) / 2;
  const starts = versus ? [centre - 10, centre + 10] : [centre];
  const solid = Array.from({ length: SIDE * SIDE }, (_, place) => [place % SIDE, Math.floor(place / SIDE)].some((at) => at % (SIDE - 1) === 0));
  for (const place of starts) solid[place] = true;
  // A cycle has no heading at first, so that its first step can go any way.
  const cycles = starts.map((place) => ({ trail: [place], heading: -1, turns: [] }));
  return { solid, cycles, score: 0, result: '' };
};

/**
 * Queues a turn, so that two quick ones both happen. Going on or reversing is no turn.
 * @param {Cycle} cycle
 * @param {number} heading
 */
export const steer = (cycle, heading) => {
  const last = cycle.turns.at(-1) ?? cycle.heading;
  if (cycle.turns.length < 3 && (last < 0 || (heading + last) % 2)) cycle.turns.push(heading);
};

/**
 * Moves every cycle one place, at the same moment.
 * @param {Game} game
 */
export const step = (game) => {
  const heads = game.cycles.map((cycle) => {
    cycle.heading = cycle.turns.shift() ?? cycle.heading;
    cycle.trail.unshift(cycle.trail[0] + STEPS[cycle.heading]);
    return cycle.trail[0];
  });
  const [crashed, rivalCrashed] = game.cycles.map((cycle) => (cycle.hasCrashed = game.solid[cycle.trail[0]] || heads[0] === heads[1]));
  for (const head of heads) game.solid[head] = true;
  if (crashed) game.result = heads.length < 2 ? 'over' : rivalCrashed ? 'draw' : 'lost';
  else game.score++;
  if (rivalCrashed && !crashed) game.result = 'won';
};
