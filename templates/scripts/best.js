// Best scores, as plain integers in localStorage. Where that is blocked they last for the visit.

/** @type {Record<string, number>} */
const bests = {};

/**
 * @param {string} key
 * @param {(...scores: number[]) => number} better
 * @param {number} [score] A score to count.
 * @returns {number} The best so far, or 0.
 */
export const best = (key, better, score = 0) => {
  /** @param {number} value */
  const count = (value) => {
    if (Number.isInteger(value) && value > 0) bests[key] = better(bests[key] ?? value, value);
  };
  count(score);
  try {
    count(Number(localStorage.getItem(key)));
    if (score) localStorage.setItem(key, String(bests[key]));
  } catch {
    // `bests` already has it.
  }
  return bests[key] ?? 0;
};
