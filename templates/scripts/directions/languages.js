// Tells apart the languages of a site that has a folder for each.

const TAG = /^[a-z]{2}(-[a-z]{2}|-[a-z]{4})?(?=\/|$)/;

/**
 * @param {string[]} keys Those of the site's pages.
 * @returns {(key: string) => [language: string, rest: string]} The language is empty for a page outside those folders.
 */
export const languageSplitter = (keys) => {
  /** @type {Map<string, boolean>} */
  const known = new Map();
  /** @param {string} tag A folder such as `go` or `js` names no language. */
  const isLanguage = (tag) => {
    if (!known.has(tag)) known.set(tag, !!new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(tag.slice(0, 2)));
    return known.get(tag);
  };
  const hasFolders = keys.some((key) => TAG.test(key) && key.includes('/') && isLanguage(key.split('/')[0]));
  return (key) => {
    const tag = hasFolders && TAG.exec(key)?.[0];
    return tag && isLanguage(tag) ? [tag, key.slice(tag.length + 1)] : ['', key];
  };
};

/**
 * @param {string} asked The address's language, or empty.
 * @param {readonly string[]} spoken The visitor's languages, the favourite first.
 * @returns {(language: string) => number} Lower for a language that is more welcome.
 */
export const languageRank = (asked, spoken) => {
  const wanted = [asked, ...spoken.flatMap((tag) => [tag.toLowerCase(), tag.slice(0, 2)]), ''];
  return (language) => [wanted.indexOf(language), wanted.indexOf(language.slice(0, 2))].find((rank) => rank >= 0) ?? wanted.length;
};
