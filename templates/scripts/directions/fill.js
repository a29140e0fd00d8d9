// Fills in what only the visitor's browser knows. An address is only ever set as text, or encoded.

import { decoded, wordsOf } from './address.js';
import { match } from './match.js';

/** The page's body, or in an owner's page only what ampgen put there. */
const area = /** @type {HTMLElement} */ (document.currentScript?.parentElement);

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
const all = (selector) => /** @type {HTMLElement[]} */ ([...area.querySelectorAll(selector)]);

/**
 * @param {string} pattern A link with placeholders.
 * @param {Record<string, string>} values
 * @returns {string}
 */
const filledLink = (pattern, values) =>
  pattern.replace(/(\/?)\{([a-z]+)\}/g, (written, slash, name, at) => {
    if (!Object.hasOwn(values, name)) return written;
    const isInPath = name === 'path' && /^(\/|http)[^?#]*$/i.test(pattern.slice(0, at + 1));
    // Two slashes at the start would name another host.
    return isInPath ? values[name].replace(/^\/+/, '/') : slash + encodeURIComponent(values[name]);
  });

/** @type {Record<string, string>} */
const visit = { path: location.pathname, referrer: document.referrer };

for (const place of all('[data-ampgen-visit]')) place.textContent = decoded(visit[place.dataset.ampgenVisit ?? '']);
for (const link of all('[data-ampgen-href]')) link.setAttribute('href', filledLink(link.dataset.ampgenHref ?? '', visit));

for (const form of all('[data-ampgen-search]')) {
  const field = /** @type {HTMLInputElement} */ (form.firstElementChild);
  field.value = wordsOf(location.pathname);
  form.hidden = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(filledLink(form.dataset.ampgenSearch ?? '', { query: field.value }));
  };
}

/** @param {HTMLElement} box */
const suggest = async (box) => {
  const site = await (await fetch(box.dataset.suggestions ?? '')).json();
  for (const [path, title, address] of match(location.pathname, site)) {
    const href = site.base + (address ?? encodeURI(path).replace(/[?#]/g, encodeURIComponent));
    const link = Object.assign(document.createElement('a'), { href, textContent: title, dir: 'auto' });
    // Some themes mark links only inside their articles.
    link.style.textDecorationLine = 'underline';
    box.lastElementChild?.appendChild(document.createElement('li')).append(link);
    box.hidden = false;
  }
};

// Without its list, the page is still a 404 page.
for (const box of all('[data-suggestions]')) suggest(box).catch(() => {});
