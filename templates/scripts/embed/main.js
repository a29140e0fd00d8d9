// Decides when the visitor is on the 404 page. A router may leave it, and come back, without loading a document.

import { given } from './given.js';
import { findHeading, saysNotFound } from './message.js';
import { ELEMENT_NAME } from './mount.js';
import { hide, show } from './view.js';

/** The address that was not found. None in a page that only loads the element. */
const lostPath = document.currentScript?.dataset.ampgenEmbed === '' ? location.pathname : undefined;
/** @type {Set<unknown>} The headings that the page had at that address, before the visitor first left it. */
const lostHeadings = new Set();
let hasLeft = false;

/** @param {string} path */
const withoutEnding = (path) => path.replace(/(\/index)?\.html$|\/$/, '');

/**
 * @param {Element | undefined} heading
 * @returns {boolean}
 */
const isLost = (heading) => {
  const text = heading?.textContent;
  // A router may tidy the address as it starts, and an address that is only spelt otherwise may be a real page.
  const isTidied = () => withoutEnding(location.pathname) === withoutEnding(lostPath ?? '') && saysNotFound(text ?? '');
  if (location.pathname !== lostPath && !isTidied()) {
    hasLeft ||= lostHeadings.size > 0;
    return false;
  }
  // After Back, the address changes before the page does.
  if (hasLeft) return lostHeadings.has(text);
  // An empty page is often the fallback for real pages too, which only the router knows of.
  if (given.isShell && !document.querySelector('[data-ampgen]') && !saysNotFound(document.title + ' ' + (text ?? document.body.innerText))) return false;
  lostHeadings.add(text);
  return true;
};

const observer = new MutationObserver(() => soon());
let frame = 0;

const update = () => {
  frame = 0;
  const element = document.querySelector(ELEMENT_NAME);
  const mayBeLost = lostPath && withoutEnding(location.pathname) === withoutEnding(lostPath);
  const heading = element || mayBeLost ? findHeading() : undefined;
  if (element || (lostPath && isLost(heading))) show(element ?? document.querySelector('[data-ampgen]'), heading, update);
  else hide();
  // Reading the page's colours adds a link for a moment.
  observer.takeRecords();
};

const soon = () => (frame ||= requestAnimationFrame(update));

// A router that swaps whole documents may run this script again.
if (!customElements.get(ELEMENT_NAME)) {
  customElements.define(ELEMENT_NAME, class extends HTMLElement {});
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  // A theme's switch may be only a checkbox, a style sheet that loads, or a transition. An animation may move the heading.
  for (const type of ['change', 'load', 'transitionend', 'animationend']) document.addEventListener(type, soon, true);
  for (const type of ['popstate', 'resize']) addEventListener(type, soon);
  matchMedia('(prefers-color-scheme:dark)').addEventListener('change', soon);
  update();
}
