// Finds the owner's own "not found" message, and the elements at whose end ampgen's parts could stand.

import { given } from './given.js';

const CONTENT = 'main,[role=main],article';
const AROUND_CONTENT = 'nav,aside,footer,[role=navigation],[role=contentinfo],[class*=footer]';
const PARAGRAPH = 'p,h2,h3,h4';

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** @param {Element} element */
const showsText = (element) => boxOf(element).height > 1 && !!element.textContent?.trim();

/**
 * @param {string} text
 * @returns {boolean}
 */
export const saysNotFound = (text) => /\b404\b|not (be )?found/i.test(text) || text.toLowerCase().includes(given.notFound.toLowerCase());

/** @returns {Element | undefined} The heading that is likeliest to be the message's, and not the site's. */
export const findHeading = () => {
  /** @param {Element} heading */
  const score = (heading) => {
    const byPlace = heading.closest('nav,aside,footer') ? -3 : heading.closest(CONTENT) ? 2 : heading.closest('header') ? -2 : 0;
    return 4 * Number(saysNotFound(heading.textContent ?? '')) + byPlace + Number(heading.matches('h1'));
  };
  const [best] = [...document.querySelectorAll('h1,h2')].filter((heading) => showsText(heading) && score(heading) >= -1).sort((one, other) => score(other) - score(one));
  // A router's real page may well have a 404 somewhere in its text.
  if (best && (score(best) >= 0 || given.isShell)) return best;
  const standsIn = (/** @type {Element} */ element) => !element.firstElementChild && saysNotFound(element.textContent ?? '') && showsText(element) && score(element) > 1;
  return [...document.querySelectorAll('h3,h4,p,div,span')].find(standsIn) ?? best;
};

/**
 * @param {Element} element
 * @returns {Element[]} Its later siblings that show text.
 */
const followers = (element) => {
  const siblings = [...(element.parentElement?.children ?? [])];
  return siblings.slice(siblings.indexOf(element) + 1).filter(showsText);
};

/**
 * The heading, or the wrapper of it that the rest of the message follows.
 * @param {Element} heading
 * @returns {Element}
 */
const startOfMessage = (heading) => {
  for (let start = heading; start.parentElement && !start.matches(CONTENT + ',body'); start = start.parentElement) {
    const [next] = followers(start);
    if (!next) continue;
    const isMessage = next.matches(PARAGRAPH) || (start.closest(CONTENT) && !next.matches(AROUND_CONTENT) && boxOf(next).top >= boxOf(start).bottom);
    return isMessage ? start : heading;
  }
  return heading;
};

/**
 * @param {Element | undefined} heading
 * @returns {Element[]} The places for ampgen's parts: the end of the whole message, and then those nearer the heading.
 */
export const placesBy = (heading) => {
  if (!heading) return [document.querySelector(CONTENT) ?? document.body];
  const start = startOfMessage(heading);
  const later = followers(start);
  const hasFooter = later.some((element) => element.matches(AROUND_CONTENT) || element.querySelector('footer'));
  const paragraph = later.find((element, index) => index < 2 && element.matches('p,div') && !element.matches(AROUND_CONTENT));
  const places = [hasFooter ? undefined : start.parentElement, paragraph, start];
  return places.filter((place) => place instanceof Element);
};

/**
 * Whether a part at the end of `host` can be read: the page does not cut it off after some lines, or pull its own text up over it.
 * @param {Element} part
 * @param {Element} host
 * @returns {boolean}
 */
export const isReadable = (part, host) => {
  const own = boxOf(part);
  const covers = (/** @type {DOMRect} */ { top, bottom, left, right }) => top < own.bottom - 4 && bottom > own.top && left < own.right && right > own.left;
  return !parseInt(getComputedStyle(host).webkitLineClamp) && !followers(host).map(boxOf).some(covers);
};
