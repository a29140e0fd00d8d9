// Finds the pages that a visitor may have meant, and the section in which to look for others.

import { decoded, keyOf, keyOfPage, lastPart } from './address.js';
import { junkKind } from './junk.js';
import { languageRank, languageSplitter } from './languages.js';
import { bySpelling } from './spelling.js';
import { byWords } from './words.js';

/** @typedef {[path: string, title: string, address?: string]} Entry The path is decoded. The address is given where encoding the path would not give it. */
/** @typedef {{entry: Entry, language: string, key: string, score: number}} Page Its key is without its language. */

const LONGEST_ADDRESS = 1000;
const MOST_RANKED = 500;
/** A page with a lower score is not worth a look, nor is one this far below the best. */
const LEAST = 0.3;
const MARGIN = 0.55;
/** With a score like this, the visitor needs no section, and no page is looked for by its words. */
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
  const keys = entries.map((entry) => keyOfPage(entry[0]));
  const splitLanguage = languageSplitter(keys);
  const [language, asked] = splitLanguage(keyOf(address));
  const rank = languageRank(language, spoken);
  const pages = entries.map((entry, index) => {
    const split = splitLanguage(keys[index]);
    return { entry, language: split[0], key: split[1], score: 0 };
  });

  /** @param {string} key */
  const hasPagesBelow = (key) => pages.some((page) => page.key[key.length] === '/' && page.key.startsWith(key));
  const spelling = bySpelling(language ? address.slice(address.indexOf('/') + 1 || address.length) : address);
  const [parent] = foldersAround(asked);
  const leaf = !junk && parent && !hasPagesBelow(parent) ? parent : undefined;
  // A number alone, as in /page/7, says nothing without its folder.
  const isNumber = Number(lastPart(asked)) < 1000;
  for (const page of pages) page.score = page.key === leaf ? Math.max(PART_TOO_MANY, spelling(page.key)) : spelling(page.key);
  const isMisspelt = pages.some((page) => page.score >= SURE);
  if (!junk && !isNumber && !isMisspelt) byWords(asked, pages).forEach((score, index) => score > pages[index].score && (pages[index].score = score));
  // A site may really have a section called admin, so a probe still matches within its own folder.
  const isInFolder = (key = '') => junk === 'probe' && parent && key.startsWith(asked.split('/')[0] + '/');
  const scored = pages.filter((page) => page.score > 0 && (!junk || isInFolder(page.key) || page.score > (junk === 'file' ? 2.5 : 2)));
  const ranked = inBestLanguage(scored.sort((one, other) => other.score - one.score).slice(0, MOST_RANKED), rank);

  // If none of the address's folders is left, the best page shows where such things are now.
  const folders = junk || ranked[0]?.score >= SURE ? [] : [...foldersAround(asked), ...foldersAround(ranked[0]?.key ?? '').reverse()];
  const ofFolders = pages.filter((page) => folders.includes(page.key));
  const nearest = folders.find((folder) => ofFolders.some(({ key }) => key === folder) && hasPagesBelow(folder));
  const [section] = inBestLanguage(ofFolders.filter(({ key }) => key === nearest), rank);
  // An address that fits one page may still be the start of another's.
  const least = (key = '') => (key.startsWith(asked) && ranked[0].score > SURE ? 1 : Math.max(LEAST, ranked[0].score - MARGIN));
  const guesses = ranked.filter(({ entry, key, score }) => entry !== section?.entry && score >= least(key));
  return { guesses: guesses.slice(0, 3).map(({ entry }) => entry), section: section?.entry };
};
