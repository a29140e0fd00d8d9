// Names the pages that are offered, so that no two read the same.

/** @param {string} path */
const partsOf = (path) => path.split('/').filter(Boolean);

/**
 * A page's title, and if another of them has it too, the parts of its path that tell them apart.
 * @param {import('./match.js').Entry} entry
 * @param {import('./match.js').Entry[]} offered
 * @returns {string}
 */
export const labelOf = ([path, title], offered) => {
  const twins = offered.filter((other) => other[1] === title);
  const own = partsOf(path).filter((part) => !twins.every(([other]) => partsOf(other).includes(part)));
  return own.length ? title + ' (' + own.join('/') + ')' : title;
};
