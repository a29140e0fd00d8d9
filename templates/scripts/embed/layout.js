// Makes room for ampgen's parts in the owner's layout, and lines them up with the heading.

import { boxOf } from './message.js';
import { hostOf } from './mount.js';

/** The least room between a part and the window's side. With less, it gets twice that. */
const LEAST_MARGIN = 8;
/** The width that styles/mounted.css gives a game at least. */
const LEAST_GAME_WIDTH = 296;
/** The room above a message that its parts have pushed up from the middle of the window. */
const HEADROOM = 32;

/** @type {Animation[]} */
const overrides = [];

/**
 * A finished animation outweighs even a `style` attribute, and changes nothing that a framework compares.
 * @param {Element} element
 * @param {Keyframe} styles
 */
const override = (element, styles) => overrides.push(element.animate([styles, styles], { fill: 'both' }));

export const restoreLayout = () => overrides.splice(0).forEach((animation) => animation.cancel());

/**
 * @param {Element} part
 * @returns {Element[]} The page's boxes around it, from the innermost.
 */
const boxesAround = (part) => {
  const boxes = [];
  for (let box = /** @type {Element | null} */ (hostOf(part)); box; box = box.parentElement) boxes.push(box);
  return boxes.filter((box) => getComputedStyle(box).display !== 'contents');
};

/**
 * Gives a part a row of its own, and lets each box of fixed height around it grow.
 * @param {Element} part
 */
export const makeRoom = (part) => {
  boxesAround(part).forEach((box, depth) => {
    const { display, flexDirection, flexWrap, alignItems, height, overflowY, position } = getComputedStyle(box);
    if (!depth && display.endsWith('flex') && flexDirection.startsWith('row') && flexWrap === 'nowrap') {
      override(box, { flexWrap: 'wrap', alignContent: alignItems });
    }
    const spills = boxOf(part).bottom > boxOf(box).bottom + 1 && !/auto|scroll/.test(overflowY);
    if (spills && height.endsWith('px')) override(box, { height: 'auto', maxHeight: 'none', minHeight: height, bottom: 'auto' });
    if (boxOf(part).bottom + scrollY <= innerHeight) return;
    if (position === 'fixed' && !/auto|scroll/.test(overflowY)) override(box, { position: 'absolute' });
    if (box.matches('html,body') && overflowY === 'hidden') override(box, { overflowY: 'auto' });
  });
};

/**
 * Keeps a centred message from rising against, or past, what is above it.
 * @param {Element} part
 */
export const keepHeadroom = (part) => {
  const boxes = boxesAround(part);
  override(boxes[0], { paddingTop: parseFloat(getComputedStyle(boxes[0]).paddingTop) + HEADROOM + 'px' });
  const floating = boxes.find((box) => getComputedStyle(box).position === 'absolute');
  const past = floating ? -boxOf(floating).top - scrollY : 0;
  if (floating && past > 0) override(floating, { marginTop: parseFloat(getComputedStyle(floating).marginTop) + past + 'px' });
};

/**
 * Starts a part's column where the heading's text starts, or centres it if that is centred.
 * @param {HTMLElement} part
 * @param {HTMLElement} column
 * @param {Element | undefined} heading
 */
export const align = (part, column, heading) => {
  const words = document.createRange();
  words.selectNodeContents(heading ?? part);
  const [own, theirs] = [boxOf(part), heading ? words.getBoundingClientRect() : boxOf(part)];
  const sides = [[theirs.left - own.left, own.left], [own.right - theirs.right, document.documentElement.clientWidth - own.right]];
  const [[start, before], [end, after]] = getComputedStyle(part).direction === 'rtl' ? sides.reverse() : sides;
  const isCentred = getComputedStyle(heading ?? hostOf(part)).textAlign.includes('center') || (start > 40 && Math.abs(start - end) < 4);
  // A game may be wider than its place, unless a box would then cut it off.
  const clips = (/** @type {Element} */ box) => !box.matches('html,body') && getComputedStyle(box).overflowX !== 'visible';
  column.style.minWidth = Math.min(...boxesAround(part).filter(clips).map((box) => box.clientWidth)) < LEAST_GAME_WIDTH ? '0' : '';
  const spare = own.width - column.offsetWidth;
  const wanted = Math.min(isCentred ? spare / 2 : Math.max(0, Math.min(start, spare)), spare + after - 2 * LEAST_MARGIN);
  column.style.textAlign = isCentred ? 'center' : 'start';
  const indent = before + wanted < LEAST_MARGIN ? 2 * LEAST_MARGIN - before : wanted;
  // The two margins add up to nothing, so that they cannot widen a box that fits its content.
  column.style.marginInline = indent + 'px ' + -indent + 'px';
};
