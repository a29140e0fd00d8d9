// Sets a game up in an owner's page. A shadow tree keeps its styles and ids apart from the page's.

import { connectFrame, dressFrame } from './frame.js';
import { follow, themeOf } from './theme.js';

const block = /** @type {HTMLElement} */ (document.currentScript?.parentElement);
const frame = block.querySelector('iframe');
const tree = block.attachShadow({ mode: 'open' });

// Unlike a style element, a constructed sheet is allowed under `default-src 'self'`.
const sheet = new CSSStyleSheet();
// The build puts the game's styles here.
sheet.replaceSync('STYLES');
tree.adoptedStyleSheets = [sheet];

const column = tree.appendChild(Object.assign(document.createElement('div'), { className: 'column' }));
// Text and links stay in the page's own tree, so that its styles reach them.
column.append(document.createElement('slot'), block.querySelector('template')?.content ?? '');

/** Lines the game up with the page's heading, unless that is centred. */
const align = () => {
  const heading = [...document.querySelectorAll('h1')].findLast((found) => found.offsetWidth);
  if (!heading) return;
  const words = document.createRange();
  words.selectNodeContents(heading);
  const [own, theirs] = [block, words].map((part) => part.getBoundingClientRect());
  const [start, end] = getComputedStyle(block).direction === 'rtl'
    ? [own.right - theirs.right, theirs.left - own.left]
    : [theirs.left - own.left, own.right - theirs.right];
  const isCentred = getComputedStyle(heading).textAlign.includes('center') || (start > 40 && Math.abs(start - end) < 4);
  const indent = Math.max(0, Math.min(start, own.width / 2));
  column.style.marginInline = isCentred ? '' : indent + 'px ' + Math.min(indent, 16) + 'px';
};

const restyle = () => {
  const theme = themeOf(block);
  for (const [name, value] of Object.entries(theme)) column.style.setProperty(name, value);
  if (frame) dressFrame(frame, theme);
  align();
  tree.dispatchEvent(new Event('restyle'));
};

if (frame) connectFrame(frame, restyle);
follow(block, restyle);
