// Sets a game up in an owner's page. A shadow tree keeps its styles and ids apart from the page's.

import { connectFrame, dressFrame } from './frame.js';
import { align, makeRoom } from './layout.js';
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

const restyle = () => {
  makeRoom(block);
  const theme = themeOf(block);
  for (const [name, value] of Object.entries(theme)) column.style.setProperty(name, value);
  if (frame) dressFrame(frame, theme);
  align(block, column);
  tree.dispatchEvent(new Event('restyle'));
};

if (frame) connectFrame(frame, restyle);
follow(block, restyle);
// The suggestions come later, and make it taller.
new ResizeObserver(() => requestAnimationFrame(restyle)).observe(column);
