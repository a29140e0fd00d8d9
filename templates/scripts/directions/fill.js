// Fills in what only the visitor's browser knows. An address is only ever set as text, or encoded.

import { decoded, wordsOf } from './address.js';
import { labelOf } from './labels.js';
import { match } from './match.js';

/**
 * An address as a browser's address bar shows it.
 * @param {string} address
 * @returns {string}
 */
const readable = (address) => address.replace(/(%[89a-f][0-9a-f]|%20)+/gi, decoded);

/**
 * @param {string} pattern A link with placeholders.
 * @param {Record<string, string>} values
 * @returns {string}
 */
const filledLink = (pattern, values) =>
  pattern.replace(/(\/?)\{([a-z]+)\}/g, (written, slash, name, at) => {
    if (!Object.hasOwn(values, name)) return written;
    if (name !== 'path' || !/^(\/|http)[^?#]*$/i.test(pattern.slice(0, at + 1))) return slash + encodeURIComponent(values[name]);
    // Two slashes at the start would name another host.
    return location.pathname.replace(/^\/+/, '/') + (pattern.endsWith(written) ? location.search : '');
  });

/** @param {HTMLElement} box The suggestions, which the section follows. */
const suggest = async (box) => {
  const path = location.pathname;
  // A `<base>` may name another host.
  const onSite = (address = '') => new URL(address, location.href).href;
  const site = await (await fetch(onSite(box.dataset.suggestions))).json();
  const { guesses, section } = match(path, site, [...navigator.languages, document.documentElement.lang]);
  const offered = section ? [...guesses, section] : guesses;
  for (const entry of offered) {
    const [page, , address] = entry;
    const href = site.base + (address ?? encodeURI(page).replace(/[?#]/g, encodeURIComponent));
    const link = Object.assign(document.createElement('a'), { href, textContent: labelOf(entry, offered), dir: 'auto' });
    if (link.href !== onSite(href)) link.href = onSite(href);
    const place = Object.assign(document.createElement('small'), { textContent: '/' + page, dir: 'ltr' });
    const own = /** @type {HTMLElement} */ (entry === section ? box.nextElementSibling : box);
    own.lastElementChild?.appendChild(document.createElement('li')).append(link, ' ', place);
    own.hidden = false;
  }
};

/**
 * @param {ParentNode} area
 * @returns {Promise<unknown>} Settles when the suggestions are there. Without its list, the page is still a 404 page.
 */
export const fillIn = (area) => {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...area.querySelectorAll(selector)]);
  /** @type {Record<string, string>} */
  const visit = { path: location.pathname, referrer: document.referrer };
  const inLinks = { path: readable(visit.path + location.search), referrer: readable(visit.referrer) };

  for (const place of all('[data-ampgen-visit]')) place.textContent = decoded(visit[place.dataset.ampgenVisit ?? '']);
  for (const link of all('[data-ampgen-href]')) link.setAttribute('href', filledLink(link.dataset.ampgenHref ?? '', inLinks));
  for (const form of all('[data-ampgen-search]')) {
    const field = /** @type {HTMLInputElement} */ (form.firstElementChild);
    field.value = wordsOf(visit.path);
    form.hidden = false;
    form.onsubmit = (event) => {
      event.preventDefault();
      location.assign(filledLink(form.dataset.ampgenSearch ?? '', { query: field.value }));
    };
  }
  return Promise.allSettled(all('[data-suggestions]').map(suggest));
};
