// The rules of memory.

/** No two of these look alike. Their names are `animals` in the config, in the same order. */
export const ANIMALS = [13, 12, 25, 29, 34, 39, 43, 24, 56, 55, 60, 53, 30, 51, 36, 47].map((offset) =>
  String.fromCodePoint(0x1f400 + offset));

/**
 * @typedef {{animal: number, isOpen: boolean, isMatched: boolean}} Card
 * @typedef {{cards: Card[], turned: Card[], moves: number}} Game `turned` holds the open cards that are no pair.
 */

/**
 * Putting each item at a random place among those before it makes every order equally likely.
 * @param {number[]} items
 * @param {() => number} random
 * @returns {number[]}
 */
const shuffled = (items, random) => {
  /** @type {number[]} */
  const order = [];
  for (const item of items) order.splice(Math.floor(random() * (order.length + 1)), 0, item);
  return order;
};

/**
 * @param {() => number} random
 * @param {number} faces How many there are to choose from.
 * @returns {Game}
 */
export const deal = (random, faces = ANIMALS.length) => {
  const animals = shuffled([...Array(faces).keys()], random).slice(0, 8);
  const cards = shuffled([...animals, ...animals], random).map((animal) => ({ animal, isOpen: false, isMatched: false }));
  return { cards, turned: [], moves: 0 };
};

/**
 * Turns a mismatch back, if one is showing.
 * @param {Game} game
 */
export const settle = (game) => {
  if (game.turned.length === 2) for (const card of game.turned.splice(0)) card.isOpen = false;
};

/**
 * @param {Game} game
 * @param {Card} card
 * @returns {'' | 'first' | 'miss' | 'pair' | 'won'} What came of it; nothing if it is matched, or is this move's first.
 */
export const open = (game, card) => {
  if (card.isMatched || (card.isOpen && game.turned.length < 2)) return '';
  settle(game);
  card.isOpen = true;
  if (game.turned.push(card) < 2) return 'first';
  game.moves++;
  if (game.turned[0].animal !== card.animal) return 'miss';
  for (const half of game.turned.splice(0)) half.isMatched = true;
  return game.cards.every((other) => other.isMatched) ? 'won' : 'pair';
};
