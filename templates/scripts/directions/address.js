// Reduces an address to what a visitor meant by it.

const PAGE_EXTENSION = new RegExp('[.]([sxp]?html?|md|markdown|php[0-9]?|aspx?|jsp|cfm|cgi)$');
const INDEX = new RegExp('(^|/)(index|default)$');
const ACCENTS = new RegExp('[\u0300-\u036f]', 'g');
const GAPS = new RegExp('[^\\p{L}\\p{N}\\p{M}/]+', 'gu');
const SLASHES = new RegExp('[-/]*/[-/]*', 'g');
const ENDS = new RegExp('^[-/]+|[-/]+$', 'g');
const TRAILING_MARKS = new RegExp('[^\\p{L}\\p{N}\\p{M}]+$', 'u');
const PLAIN = new RegExp('^[a-z0-9]+(?:[-/._][a-z0-9]+)*$');
const PLAIN_GAPS = new RegExp('[._]', 'g');

/**
 * @param {string} path
 * @returns {string}
 */
export const decoded = (path) => {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
};

/**
 * In lower case, and without the punctuation that a sentence leaves at its end.
 * @param {string} path
 * @returns {string}
 */
export const tidied = (path) => decoded(path).toLowerCase().replace(TRAILING_MARKS, '');

/**
 * What is left without case, accents, extension and punctuation: `Guide/Set_Up.html).` is `guide/set-up`.
 * @param {string} path
 * @returns {string}
 */
export const keyOf = (path) => {
  const bare = tidied(path).replace(PAGE_EXTENSION, '').replace(INDEX, '');
  return bare.normalize('NFD').replace(ACCENTS, '').normalize().replace(GAPS, '-').replace(SLASHES, '/').replace(ENDS, '');
};

/**
 * The same for a page of the site. There may be many thousands, and most need little done.
 * @param {string} path
 * @returns {string}
 */
export const keyOfPage = (path) => {
  const end = path.endsWith('/') ? 1 : path.endsWith('.html') ? 5 : 0;
  const bare = path.slice(0, path.length - end).toLowerCase();
  return end && PLAIN.test(bare) ? bare.replace(PLAIN_GAPS, '-') : keyOf(path);
};

/**
 * @param {string} key
 * @returns {string}
 */
export const lastPart = (key) => key.slice(key.lastIndexOf('/') + 1);

/**
 * The words to search for.
 * @param {string} path
 * @returns {string}
 */
export const wordsOf = (path) => lastPart(tidied(path).replace(PAGE_EXTENSION, '').replace(INDEX, '')).replace(GAPS, ' ').trim();
