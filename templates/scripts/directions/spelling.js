// Scores a page whose address was only written wrongly. Its words would score up to 1.35, so that a
// sure mistake wins over them, and a doubtful one competes:
//
//   3     another case, extension or punctuation      1 to 1.6   a cut-off end, by its length
//   2.5   text stuck to the end                       0.8        a typo in the last part, and other folders
//   1.5   one typo, and 1.1 for two

import { keyOf, lastPart, tidied } from './address.js';
import { tolerance, typos } from './typos.js';

/** Any other extension, or whatever a link swallowed from the text after it. */
const EXCESS = /\.[a-z0-9]{1,5}$|[\s&,;|<>()\]"'].*/;
/** An address that ends so was not cut off. */
const WHOLE = /\/$|\.html?$/;

/**
 * @param {string} asked
 * @param {string} key
 * @returns {number}
 */
const mistyped = (asked, key) => {
  const count = typos(asked, key, tolerance(asked));
  if (count > 2) return 0;
  let start = 0;
  while (start < asked.length && asked[start] === key[start]) start++;
  // Two mistakes in one short name make another name, however long the folders around it.
  const name = asked.slice(asked.lastIndexOf('/', start - 1) + 1).split('/')[0];
  return asked.length > 2 && count <= tolerance(name) ? 1.9 - 0.4 * count : 0;
};

/**
 * @param {string} asked
 * @param {string} key
 * @returns {number}
 */
const cutOff = (asked, key) => {
  const lost = key.length - asked.length;
  const isTelling = lost > 0 && asked.length > 2 && (lost <= asked.length || asked.length > 7);
  return isTelling && key.startsWith(asked) ? 1.6 - (0.6 * lost) / (lost + 8) : 0;
};

/**
 * @param {string} path Decoded, and without the site's base path.
 * @returns {(key: string) => number}
 */
export const bySpelling = (path) => {
  const [asked, trimmed] = [keyOf(path), keyOf(tidied(path).replace(EXCESS, ''))];
  const [name, isWhole] = [lastPart(asked), WHOLE.test(path)];
  return (key) => {
    if (key === asked) return 3;
    if (!key) return 0;
    if (key === trimmed) return 2.5;
    const isNameMistyped = name.length > 5 && typos(name, key, name.length < 12 ? 1 : 2, 0, key.lastIndexOf('/') + 1) < 3;
    return Math.max(mistyped(asked, key), isWhole ? 0 : cutOff(asked, key), 0.8 * Number(isNameMistyped));
  };
};
