// Makes up what a page's server would answer, from the names that its templates use.

/** Sets a value at a dotted path. @param {Record<string, any>} object @param {string} path @param {unknown} value */
function put(object, path, value) {
  const [key, ...deeper] = path.split('.');
  if (!deeper.length) object[key] = value;
  else put(typeof object[key] === 'object' ? object[key] : (object[key] = {}), deeper.join('.'), value);
}

/** The JSON for an address. @param {string} html @param {string} address */
export function madeUp(html, address) {
  const found = (/** @type {RegExp} */ pattern) => [...new Set(Array.from(html.matchAll(pattern), (match) => match[1]))];
  const printed = found(/\{\{[{&]? *(\w[\w.]*) *\}\}/g);
  const sections = found(/\{\{# *(\w[\w.]*)/g).filter((name) => !printed.includes(name));
  /** @param {number} number @param {boolean} hasSections */
  const item = (number, hasSections) => {
    const object = {};
    for (const name of ['value', ...printed]) put(object, name, /width|height|price|count/i.test(name) ? number * 10 : `${name}${number}`);
    for (const name of hasSections ? sections : []) put(object, name, number === 2 ? [] : [item(number + 4, false)]);
    return object;
  };
  const [whole, items] = [item(4, true), [1, 2, 3].map((number) => item(number, true))];
  const file = new URL(address).pathname.split('/').at(-1) ?? '';
  const lists = found(/(<amp-(?:list|autocomplete)\s[^>]*)/g).filter((tag) => tag.includes(file) && !tag.includes('single-item'));
  const paths = lists.map((tag) => tag.match(/\sitems=["']?([\w.]+)/)?.[1] ?? 'items');
  if (paths.includes('.')) return JSON.stringify(items);
  for (const path of paths) put(whole, path, items);
  return JSON.stringify(whole);
}
