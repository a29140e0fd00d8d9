// Finds the pages that a visitor may have meant. Each way of going wrong has a cost, and the cheapest win:
//
//   0         another case, extension or punctuation    1 to 2   the same name in another folder
//   0.5       text stuck to the end                     1.8      a part too many
//   0.9 to 2  a cut-off end, by its length              2 to 4   the title, or a typo in another folder
//   1 or 2    that many typos                           3 to 5   most of the same words

import { decoded, keyOf, keyOfPage, lastPart, tidied } from './address.js';
import { tolerance, typos } from './typos.js';

/** @typedef {[path: string, title: string, address?: string]} Entry The path is decoded. The address is given where encoding the path would not give it. */

const LONGEST_ADDRESS = 1000;
/** A page that costs this much more than the best is not worth a look. */
const MARGIN = 1.4;

const HIDDEN = /(^|\/)\.[a-z]/;
/** What a sentence leaves after the address of the front page. */
const STOP = /^[.,!)]{1,3}$/;
/** Kinds of file that no page stands in for. */
const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|css|m?js|map|json|xml|woff2?|ttf|mp[34]|zip|gz|tar|rar|sql|bak|log|ini|ya?ml|env)$/;
/** Where scanners look. They also try short names on scripts, such as /info.php. */
const PROBE = new RegExp(
  '^(wordpress|cgi-bin|phpmyadmin|actuator|vendor|admin|administrator|remote|owa)([./]|$)|(^|/)wp-(admin|login|content|includes|config|json|cron)' +
  '|^[a-z0-9]{1,7}[.](php[0-9]?|aspx?|jsp|cgi|txt)$',
);
/** Any other extension, or whatever a link swallowed from the text after it. */
const EXCESS = /\.[a-z0-9]{1,5}$|[\s&,;|<>()\]"'].*/;

/**
 * The length of the start that two texts share.
 * @param {string} one
 * @param {string} other
 * @returns {number}
 */
const sharedStart = (one, other) => {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
};

/**
 * How alike two lists are, from 0 to 1.
 * @param {string[]} one
 * @param {string[]} other
 * @returns {number}
 */
const overlap = (one, other) => (2 * one.filter((item) => other.includes(item)).length) / (one.length + other.length);

/**
 * @param {string} asked
 * @param {string} key
 * @returns {number}
 */
const mistyped = (asked, key) => {
  const count = typos(asked, key, tolerance(asked));
  if (count > 2) return Infinity;
  // Two mistakes in one short name make another name, however long the folders around it.
  const start = sharedStart(asked, key);
  const name = asked.slice(asked.lastIndexOf('/', start - 1) + 1).split('/')[0];
  return asked.length > 2 && count <= tolerance(name) ? count : Infinity;
};

/**
 * @param {string} asked
 * @param {string} key
 * @returns {number}
 */
const cutOff = (asked, key) => {
  if (key.length <= asked.length || !key.startsWith(asked)) return Infinity;
  const lost = key.length - asked.length;
  const isTelling = asked.length > 2 && (lost <= asked.length || asked.length > 7);
  return isTelling ? 0.9 + lost / (lost + 40) : Infinity;
};

/**
 * Costs a page in another folder, whose name may also be mistyped or reworded.
 * @param {string} asked
 * @returns {(key: string, title: string) => number}
 */
const moved = (asked) => {
  const name = lastPart(asked);
  const [folders, words] = [asked.split('/').slice(0, -1), name.split('-')];
  const longest = words.reduce((long, word) => (word.length > long.length ? word : long));
  const asTitle = words.join(' ');
  // A number alone, as in /page/7, says nothing without its folder.
  const isTelling = name.length > 1 && !(Number(name) < 1000);
  /** @param {string} key */
  const distance = (key) => 1 - overlap([...folders, name], [...key.split('/').slice(0, -1), name]);
  return (key, title) => {
    const other = lastPart(key);
    if (name === other) return isTelling || distance(key) < 0.5 ? 1 + distance(key) : Infinity;
    if (name.length < 6) return Infinity;
    if (title.length === name.length && title.toLowerCase() === asTitle) return 2 + distance(key);
    const count = typos(name, other, name.length < 12 ? 1 : 2);
    if (count < 3) return 2 + count / 2 + distance(key);
    const likeness = words.length > 1 && other.includes(longest) ? overlap(words, other.split('-')) : 0;
    return likeness > 0.7 ? 5 - 2 * likeness + distance(key) : Infinity;
  };
};

/**
 * Costs any page for one address.
 * @param {string} path Without the site's base path.
 * @returns {(key: string, title: string) => number}
 */
const judge = (path) => {
  const [asked, tidy] = [keyOf(path), tidied(path)];
  if (HIDDEN.test(tidy) || (path && !tidy && !STOP.test(path))) return () => Infinity;
  if (ASSET.test(tidy) && !path.endsWith('/')) return (key) => (key === asked ? 0 : Infinity);
  const trimmed = keyOf(tidy.replace(EXCESS, ''));
  const ifMoved = moved(asked);
  const isProbe = PROBE.test(tidy);
  // A site may really have a section called admin, so a probe still matches within its own folder.
  const folder = asked.slice(0, asked.indexOf('/') + 1);
  // A parent with a short name, such as /blog/, is a section and not what was meant.
  const parent = asked.slice(0, Math.max(0, asked.lastIndexOf('/')));
  const isParentTelling = !isProbe && lastPart(parent).length > 8 && lastPart(asked).length < lastPart(parent).length;
  return (key, title) => {
    if (key === asked) return 0;
    if (!key) return Infinity;
    if (key === trimmed) return 0.5;
    if (isProbe && !(folder && key.startsWith(folder))) return Infinity;
    return Math.min(isParentTelling && key === parent ? 1.8 : Infinity, mistyped(asked, key), cutOff(asked, key), ifMoved(key, title));
  };
};

/**
 * Up to three pages, the likeliest first.
 * @param {string} path The address that was not found.
 * @param {{base: string, pages: Entry[]}} site
 * @returns {Entry[]}
 */
export const match = (path, { base, pages }) => {
  if (path.length > LONGEST_ADDRESS) return [];
  const costOf = judge(decoded(path.slice(path.toLowerCase().startsWith(base.toLowerCase()) ? base.length : 1)));
  /** @type {{cost: number, page: Entry}[]} */
  const found = [];
  for (const page of pages) {
    const cost = costOf(keyOfPage(page[0]), page[1]);
    if (cost < Infinity) found.push({ cost, page });
  }
  found.sort((one, other) => one.cost - other.cost);
  return found.slice(0, 3).filter(({ cost }) => cost <= found[0].cost + MARGIN).map(({ page }) => page);
};
