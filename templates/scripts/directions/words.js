// Scores pages by the words that they share with an address, for a page that was moved or renamed.
// A score is a sum of shares, each from 0 to 1:
//
//   0.5    of the words in the address's last part, those in the page's path or title; rare ones count for more
//   0.3    of the letters in the page's last part, those in the address
//   0.25   of the words in the address's folders, those in the page's path or title
//   0.15   of the address's folders, those that the page's path begins with
//   0.15   the two last parts are the same

import { lastPart } from './address.js';

/** @typedef {{key: string, text: string}} Searched A page's key, and that with its title in lower case. */

const ENDING = /(ations?|ings?|ions?|ments?|ers?|ors?|ed|ies|es|[sey])$/;
/** No more of the words in an address's last part, or in its folders, are read. */
const MOST_WORDS = 8;
/** Of two pages that are otherwise alike, the one nearer the top wins. */
const COST_OF_FOLDER = 0.015;

/** @param {string} word */
const stem = (word) => (word.length > 4 && word.replace(ENDING, '').length > 2 ? word.replace(ENDING, '') : word.replace(/(...)s$/, '$1'));

/** @param {string} key */
const wordsIn = (key) => key.split(/[-/]/).filter(Boolean);

/**
 * How surely a text has a word: 1 for all of one of its own, and less for the start or another part of one.
 * @param {string} text
 * @param {string} word
 * @returns {number}
 */
const has = (text, word) => {
  let best = 0;
  for (let at = text.indexOf(word); at >= 0 && best < 1; at = text.indexOf(word, at + 1)) {
    const [starts, ends] = [at - 1, at + word.length].map((index) => !(text.charCodeAt(index) >= 48));
    if (starts && ends) return 1;
    if (word.length > (starts || ends ? 2 : 3)) best = Math.max(best, starts ? 0.9 : 0.7);
  }
  return best;
};

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} weight
 * @param {(item: Item) => number} found From 0 to 1.
 * @returns {number} The share of their weight that is found.
 */
const share = (items, weight, found) => items.reduce((sum, item) => sum + weight(item) * found(item), 0) / (items.reduce((sum, item) => sum + weight(item), 0) || 1);

/**
 * The stems of an address's words, each with how surely each page has it, and with its rarity.
 * @param {string} part
 * @param {Searched[]} pages
 */
const weighed = (part, pages) => {
  /** @param {string} word */
  const isKnown = (word, least = 0) => pages.some(({ text }) => has(text, word) > least);
  /** @param {string} word One that no page has may be two, as `cartservice` is. */
  const split = (word) => {
    for (let at = word.length < 24 && !isKnown(stem(word)) ? word.length - 3 : 0; at > 2; at--) {
      const [start, rest] = [word.slice(0, at), word.slice(at)];
      // A half that no page has needs more letters, or any word would be two.
      const isPair = isKnown(stem(rest), 0.7) ? isKnown(start, 0.7) : at > 3 && rest.length > 4 && isKnown(start, 0.9);
      if (isPair) return [start, rest];
    }
    return [word];
  };
  return [...new Set(wordsIn(part).slice(-MOST_WORDS).flatMap(split).map(stem))].map((word) => {
    const inPages = pages.map(({ text }) => has(text, word));
    return { word, inPages, rarity: Math.log(1 + pages.length / (inPages.filter(Boolean).length || 0.7)) };
  });
};

/**
 * @param {string} asked The address's key.
 * @param {Searched[]} pages
 * @returns {number[]} Each page's score. It is 0 unless the page has a word of the address's last part.
 */
export const byWords = (asked, pages) => {
  const [name, folders] = [lastPart(asked), asked.split('/').slice(0, -1)];
  const [inName, inFolders] = [name, folders.join('/')].map((part) => weighed(part, pages));
  return pages.map(({ key }, index) => {
    if (!key || !inName.some(({ inPages }) => inPages[index])) return 0;
    /** @param {typeof inName} words */
    const found = (words) => share(words, ({ rarity }) => rarity, ({ inPages }) => inPages[index]);
    /** @param {string} own */
    const isAsked = (own) => Math.max(has(name, stem(own)), 0.4 * has(asked, stem(own)), ...inName.map(({ word }) => (has(own, word) * word.length) / own.length));
    const parts = key.split('/');
    const shared = folders.findIndex((folder, depth) => folder !== parts[depth]);
    return 0.5 * found(inName)
      + 0.3 * share(wordsIn(lastPart(key)), ({ length }) => length, isAsked)
      + 0.25 * found(inFolders)
      + 0.15 * (shared < 0 ? Math.min(1, folders.length) : shared / folders.length)
      + 0.15 * Number(lastPart(key).replaceAll('-', '') === name.replaceAll('-', ''))
      - COST_OF_FOLDER * parts.length;
  });
};
