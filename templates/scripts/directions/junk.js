// Tells the addresses that no visitor meant as a page.

import { tidied } from './address.js';

const HIDDEN = /(^|\/)\.[a-z]/;
/** What a sentence leaves after the address of the front page. */
const STOP = /^[.,!)]{1,3}$/;
/** Kinds of file that no page stands in for. */
const ASSET = /\.(png|jpe?g|gif|webp|avif|svg|ico|css|m?js|map|json|xml|woff2?|ttf|mp[34]|zip|gz|tar|rar|sql|bak|log|ini|ya?ml|env)$/;
/** Where scanners look. They also try short names on scripts, such as /info.php. */
const PROBE = new RegExp(
  '^(wordpress|cgi-bin|phpmyadmin|actuator|vendor|admin|administrator|remote|owa|solr|manager|server-(status|info)|undefined|null)([./]|$)' +
  '|(^|/)wp-(admin|login|content|includes|config|json|cron)|^[^/]+/admin/|^[a-z0-9]{1,7}[.](php[0-9]?|aspx?|jsp|cgi|txt)$',
);

/**
 * @param {string} path Decoded, and without the site's base path.
 * @returns {'nothing' | 'file' | 'probe' | undefined} None for an address that may well be a page's.
 */
export const junkKind = (path) => {
  const tidy = tidied(path);
  if (HIDDEN.test(tidy) || (path && !tidy && !STOP.test(path))) return 'nothing';
  if (ASSET.test(tidy) && !path.endsWith('/')) return 'file';
  return PROBE.test(tidy) ? 'probe' : undefined;
};
