// Scores pages by the words that they share with an address, for a page that was moved or renamed.
// A score is a sum of shares, each from 0 to 1:
//
//   0.5    of the words in the address's last part, those in the page's path or title; rare ones count for more
//   0.3    of the letters in the page's last part, those in the address
//   0.25   of the words in the address's folders, those in the page's path or title
//   0.15   of the address's folders, those that the page's path begins with
//   0.15   the two last parts are the same

import { lastPart } from './address.js';

const ENDING = /(ations?|ings?|ions?|ments?|ers?|ors?|ed|ies|es|[sey])$/;
/** No more of the words in an address's last part, or in its folders, are read. */
const MOST_WORDS = 8;
/** Only this many pages, those with most of the address's words, get a whole score. */
const SHORTLIST = 200;
/** Of two pages that are otherwise alike, the one nearer the top wins. */
const COST_OF_FOLDER = 0.015;

/** @param {string} word */
const stem = (word) => (word.length > 4 && word.replace(ENDING, '').length > 2 ? word.replace(ENDING, '') : word.replace(/(...)s$/, '$1'));

/** @param {string} key */
const wordsIn = (key) => key.split(/[-/]/).filter(Boolean);

/**
 * How surely a word is at this place of a text: 1 if it is all of one of the text's own, and less for the start or another part of one.
 * @param {string} text
 * @param {string} word
 * @param {number} at
 * @returns {number}
 */
const strength = (text, word, at) => {
  const starts = !at || text.charCodeAt(at - 1) < 48;
  const ends = at + word.length === text.length || text.charCodeAt(at + word.length) < 48;
  if (starts && ends) return 1;
  return word.length > (starts || ends ? 2 : 3) ? (starts ? 0.9 : 0.7) : 0;
};

/**
 * @param {string} text
 * @param {string} word
 * @returns {number} Its greatest strength there.
 */
const has = (text, word) => {
  let best = 0;
  for (let at = text.indexOf(word); at >= 0 && best < 1; at = text.indexOf(word, at + 1)) best = Math.max(best, strength(text, word, at));
  return best;
};

/**
 * The stems of the words in a part of an address.
 * @param {string} part
 * @param {string} site
 * @returns {string[]}
 */
const stemsIn = (part, site) => {
  /** @param {string} word One that no page has may be two, as `cartservice` is. */
  const split = (word) => {
    for (let at = word.length < 24 && !has(site, stem(word)) ? word.length - 3 : 0; at > 2; at--) {
      const [start, rest] = [word.slice(0, at), word.slice(at)];
      // A half that no page has needs more letters, or any word would be two.
      const isPair = has(site, stem(rest)) > 0.7 ? has(site, start) > 0.7 : at > 3 && rest.length > 4 && has(site, start) === 1;
      if (isPair) return [start, rest];
    }
    return [word];
  };
  return [...new Set(wordsIn(part).slice(-MOST_WORDS).flatMap(split).map(stem))];
};

/**
 * For each page, the share of these words that it has, by their rarity. It runs once in a visit, before
 * the browser has optimised anything, so it searches one text and keeps to plain loops.
 * @param {string[]} words
 * @param {string} site Each page's key and title, ended by U+0000.
 * @param {number} count The number of pages.
 * @returns {Float64Array}
 */
const sharesFound = (words, site, count) => {
  const shares = new Float64Array(count);
  let total = 0;
  for (const word of words) {
    const inPages = new Float64Array(count);
    let [page, pageEnd, pagesWithIt] = [-1, -1, 0];
    for (let at = site.indexOf(word); at >= 0; at = site.indexOf(word, inPages[page] < 1 ? at + 1 : pageEnd)) {
      for (; pageEnd < at; page++) pageEnd = site.indexOf('\0', pageEnd + 1);
      const found = strength(site, word, at);
      if (found && !inPages[page]) pagesWithIt++;
      if (found > inPages[page]) inPages[page] = found;
    }
    const rarity = Math.log(1 + count / (pagesWithIt || 0.7));
    for (let index = 0; pagesWithIt && index < count; index++) shares[index] += rarity * inPages[index];
    total += rarity;
  }
  for (let index = 0; total && index < count; index++) shares[index] /= total;
  return shares;
};

/**
 * @param {string} asked The address's key.
 * @param {{key: string, entry: import('./match.js').Entry}[]} pages
 * @returns {Float64Array} Each page's score. It is 0 unless the page has a word of the address's last part.
 */
export const byWords = (asked, pages) => {
  const [name, folders] = [lastPart(asked), asked.split('/').slice(0, -1)];
  const site = pages.map((page) => page.key + ' ' + page.entry[1].toLowerCase()).join('\0') + '\0';
  const inName = stemsIn(name, site);
  const [ofName, ofFolders] = [inName, stemsIn(folders.join('/'), site)].map((words) => sharesFound(words, site, pages.length));
  const scores = new Float64Array(pages.length);
  // Among equals, the shorter addresses make the list.
  for (let index = 0; index < pages.length; index++) {
    if (ofName[index] && pages[index].key) scores[index] = 0.5 * ofName[index] + 0.25 * ofFolders[index] - pages[index].key.length / 1e9;
  }
  const least = scores.slice().sort().at(-SHORTLIST) ?? 0;
  /** @param {string} own A word of a page's last part. */
  const isAsked = (own) => Math.max(has(name, stem(own)), 0.4 * has(asked, stem(own)), ...inName.map((word) => (has(own, word) * word.length) / own.length));
  let places = SHORTLIST;
  return scores.map((score, index) => {
    if (!score || score < least || (score === least && places-- <= 0)) return 0;
    const { key } = pages[index];
    const [parts, own] = [key.split('/'), wordsIn(lastPart(key))];
    const shared = folders.findIndex((folder, depth) => folder !== parts[depth]);
    return score
      + (0.3 * own.reduce((sum, word) => sum + word.length * isAsked(word), 0)) / (own.join('').length || 1)
      + 0.15 * (shared < 0 ? Math.min(1, folders.length) : shared / folders.length)
      + 0.15 * Number(own.join('') === name.replaceAll('-', ''))
      - COST_OF_FOLDER * parts.length;
  });
};
