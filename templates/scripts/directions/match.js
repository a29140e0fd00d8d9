// Finds the pages that a visitor may have meant, and the section in which to look for others.

import { decoded, keyOf, keyOfPage, lastPart } from './address.js';
import { junkKind } from './junk.js';
import { languageRank, languageSplitter } from './languages.js';
import { bySpelling } from './spelling.js';
import { byWords } from './words.js';

/** @typedef {[path: string, title: string, address?: string]} Entry The path is decoded. The address is given where encoding the path would not give it. */
/** @typedef {{entry: Entry, language: string, key: string, text: string, score: number}} Page Its key is without its language. */

const LONGEST_ADDRESS = 1000;
/** A page with a lower score is not worth a look, nor is one this far below the best. */
const LEAST = 0.3;
const MARGIN = 0.55;
/** With a score like this, the visitor needs no section. */
const SURE = 1.5;
/** The score of a page that the address has a part too many for. */
const PART_TOO_MANY = 0.7;

/**
 * Of each page, the translation that the visitor would choose. A page that their language lacks
 * stays only if none in their language is as good.
 * @param {Page[]} pages The best first.
 * @param {(language: string) => number} rank
 * @returns {Page[]}
 */
const inBestLanguage = (pages, rank) => {
  /** @type {Map<string, Page[]>} */
  const byKey = new Map();
  for (const page of pages) {
    const chosen = byKey.get(page.key);
    if (chosen?.[0].language === page.language) chosen.push(page);
    else if (!chosen || rank(page.language) < rank(chosen[0].language)) byKey.set(page.key, [{ ...page, score: (chosen?.[0] ?? page).score }]);
  }
  const all = [...byKey.values()].flat();
  return all.filter((page, index) => !all.slice(0, Math.min(index, 3)).some((better) => rank(better.language) < rank(page.language)));
};

/**
 * @param {string} key
 * @returns {string[]} The keys of the folders around it, from the innermost.
 */
const foldersAround = (key) => key.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/')).slice(1).reverse();

/**
 * @param {string} path The address that was not found.
 * @param {{base: string, pages: Entry[]}} site
 * @param {readonly string[]} spoken The visitor's languages.
 * @returns {{guesses: Entry[], section?: Entry}} Up to three pages, the likeliest first.
 */
export const match = (path, { base, pages: entries }, spoken = []) => {
  const address = decoded(path.slice(path.toLowerCase().startsWith(base.toLowerCase()) ? base.length : 1, LONGEST_ADDRESS));
  const junk = path.length > LONGEST_ADDRESS ? 'nothing' : junkKind(address);
  if (junk === 'nothing') return { guesses: [], section: undefined };
  const keys = entries.map(([page]) => keyOfPage(page));
  const splitLanguage = languageSplitter(keys);
  const [language, asked] = splitLanguage(keyOf(address));
  const rank = languageRank(language, spoken);
  const pages = entries.map((entry, index) => {
    const [own, key] = splitLanguage(keys[index]);
    return { entry, language: own, key, text: key + ' ' + entry[1].toLowerCase(), score: 0 };
  });

  /** @param {string} key */
  const hasPagesBelow = (key) => pages.some((page) => page.key.startsWith(key + '/'));
  const spelling = bySpelling(language ? address.slice(address.indexOf('/') + 1 || address.length) : address);
  const words = junk ? [] : byWords(asked, pages);
  const [parent] = foldersAround(asked);
  const leaf = !junk && parent && !hasPagesBelow(parent) ? parent : undefined;
  // A number alone, as in /page/7, says nothing without its folder.
  const isNumber = Number(lastPart(asked)) < 1000;
  pages.forEach((page, index) => {
    const score = Math.max(spelling(page.key), isNumber ? 0 : words[index] ?? 0, page.key === leaf ? PART_TOO_MANY : 0);
    // A site may really have a section called admin, so a probe still matches within its own folder.
    const isInFolder = junk === 'probe' && parent && page.key.startsWith(asked.split('/')[0] + '/');
    if (!junk || isInFolder || score > (junk === 'file' ? 2.5 : 2)) page.score = score;
  });
  const ranked = inBestLanguage(pages.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score), rank);

  // If none of the address's folders is left, the best page shows where such things are now.
  const folders = junk || ranked[0]?.score >= SURE ? [] : [...foldersAround(asked), ...foldersAround(ranked[0]?.key ?? '').reverse()];
  const [section] = folders.filter(hasPagesBelow).flatMap((folder) => inBestLanguage(pages.filter(({ key }) => key === folder), rank));
  // An address that fits one page may still be the start of another's.
  const least = (key = '') => (key.startsWith(asked) && ranked[0].score > SURE ? 1 : Math.max(LEAST, ranked[0].score - MARGIN));
  const guesses = ranked.filter(({ entry, key, score }) => entry !== section?.entry && score >= least(key));
  return { guesses: guesses.slice(0, 3).map(({ entry }) => entry), section: section?.entry };
};
