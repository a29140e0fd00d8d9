// Reduces an address to what a visitor meant by it.

const PAGE_EXTENSION = /\.([sxp]?html?|md|markdown|php[0-9]?|aspx?|jsp|cfm|cgi)$/;
const INDEX = /(^|\/)(index|default)$/;
const LATIN_ACCENTS = /[\u0300-\u036f\u00c0-\u024f\u1e00-\u1eff]/;
const ACCENTS = /[\u0300-\u036f]/g;
const GAPS = /[^\p{L}\p{N}\p{M}/]+/gu;
const SLASHES = /[-/]*\/[-/]*/g;
const ENDS = /^[-/]+|[-/]+$/g;
const TRAILING_MARKS = /[^\p{L}\p{N}\p{M}]+$/u;
/** Words in Latin, Greek, Cyrillic, Hebrew, Arabic or an East Asian script, with one mark between each two. */
const LETTER = '[a-z0-9\\u0391-\\u0481\\u05d0-\\u05ea\\u0621-\\u064a\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\u4e00-\\u9fff\\uac00-\\ud7a3]';
const PLAIN = new RegExp('^' + LETTER + '+(?:[-/._]' + LETTER + '+)*$');
const PLAIN_GAPS = /[._]/g;
const ESCAPES = /(%[0-9a-f]{2})+|%[0-9a-f]?$/gi;

/**
 * An escape that the end of the address cuts short is dropped.
 * @param {string} path
 * @returns {string}
 */
export const decoded = (path) =>
  path.replace(ESCAPES, (run) => {
    const bytes = run.split('%').filter((digits) => digits.length === 2).map((digits) => parseInt(digits, 16));
    return new TextDecoder().decode(new Uint8Array(bytes), { stream: true });
  });

/**
 * In lower case, and without the punctuation that a sentence leaves at its end.
 * @param {string} path
 * @returns {string}
 */
export const tidied = (path) => path.toLowerCase().replace(TRAILING_MARKS, '');

/**
 * Tidied, and without an extension or the file that a folder stands for. A folder may be called `index` too.
 * @param {string} path
 * @returns {string}
 */
const withoutFile = (path) => (path.endsWith('/') ? tidied(path) : tidied(path).replace(PAGE_EXTENSION, '').replace(INDEX, ''));

/**
 * What is left without case, accents, extension and punctuation: `Guide/Set_Up.html).` is `guide/set-up`.
 * @param {string} path
 * @returns {string}
 */
export const keyOf = (path) => {
  const bare = withoutFile(path);
  const plain = LATIN_ACCENTS.test(bare) ? bare.normalize('NFD').replace(ACCENTS, '').normalize().replaceAll('\xdf', 'ss') : bare;
  return plain.replace(GAPS, '-').replace(SLASHES, '/').replace(ENDS, '');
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
export const wordsOf = (path) => lastPart(withoutFile(decoded(path))).replace(GAPS, ' ').trim();
