// Makes room for ampgen's parts in the owner's layout, and lines them up with the heading.

import { boxOf } from './message.js';
import { hostOf } from './mount.js';

/** The least room between a part and the window's side. With less, it gets twice that. */
const LEAST_MARGIN = 8;
/** The width that styles/mounted.css gives a game at least. */
const LEAST_GAME_WIDTH = 296;
/** The room above a message that its parts have pushed up from the middle of the window. */
export const HEADROOM = 32;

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
  boxesAround(part).forEach((box, depth, boxes) => {
    const { display, flexDirection, flexWrap, alignItems, height, overflowY, position } = getComputedStyle(box);
    if (!depth && display.endsWith('flex') && flexDirection.startsWith('row') && flexWrap === 'nowrap') {
      override(box, { flexWrap: 'wrap', alignContent: alignItems });
    }
    const spills = [part, boxes[depth - 1] ?? part].some((inner) => boxOf(inner).bottom > boxOf(box).bottom + 1) && !/auto|scroll/.test(overflowY);
    if (spills && height.endsWith('px')) override(box, { height: 'auto', maxHeight: 'none', minHeight: height, bottom: 'auto' });
    if (boxOf(part).bottom + scrollY <= innerHeight) return;
    if (position === 'fixed' && !/auto|scroll/.test(overflowY)) override(box, { position: 'absolute' });
    if (box.matches('html,body') && overflowY === 'hidden') override(box, { overflowY: 'auto' });
  });
};

/**
 * @param {number} y
 * @returns {Element | undefined} A bar, such as a menu or a footer, that floats over the page at this height of the window.
 */
export const barAt = (y) =>
  document.elementsFromPoint(innerWidth / 2, y).find((element) => /fixed|sticky|absolute/.test(getComputedStyle(element).position) && boxOf(element).height < innerHeight / 3);

/**
 * Keeps a centred message from rising against, or past, what is above it.
 * @param {Element} part
 * @param {Element} heading
 * @param {number} highest How near the top of the page the heading may come.
 */
export const keepHeadroom = (part, heading, highest) => {
  const boxes = boxesAround(part);
  const holder = boxes.find((box) => box !== heading && box.contains(heading)) ?? boxes[0];
  const floating = boxes.find((box) => getComputedStyle(box).position === 'absolute');
  /** @type {(box: Element, name: 'paddingTop' | 'marginTop', pixels: number) => void} */
  const add = (box, name, pixels) => pixels > 0 && override(box, { [name]: parseFloat(getComputedStyle(box)[name]) + pixels + 'px' });
  add(holder, 'paddingTop', HEADROOM);
  // In a box that centres it, the message moves by only half of what is added, until that box grows.
  for (let tries = 0; tries < 4; tries++) {
    makeRoom(part);
    if (floating) add(floating, 'marginTop', -boxOf(floating).top - scrollY);
    add(holder, 'paddingTop', highest - boxOf(heading).top - scrollY);
  }
};

/**
 * Lets the visitor scroll the end of a part clear of a bar at the window's foot.
 * @param {Element} part
 * @param {Element} bar
 */
export const keepClear = (part, bar) => {
  const overlap = boxOf(part).bottom - boxOf(bar).top;
  if (getComputedStyle(bar).position !== 'absolute') override(part, { paddingBottom: boxOf(bar).height + 'px' });
  else if (overlap > 0 && boxOf(bar).bottom > boxOf(part).top) override(bar, { translate: '0 ' + overlap + 'px' });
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
  // Unlike a box, these widths hold while an animation scales the message.
  const spare = part.offsetWidth - column.offsetWidth;
  const wanted = Math.min(isCentred ? spare / 2 : Math.max(0, Math.min(start, spare)), spare + after - 2 * LEAST_MARGIN);
  column.style.textAlign = isCentred ? 'center' : 'start';
  const indent = before + wanted < LEAST_MARGIN ? 2 * LEAST_MARGIN - before : wanted;
  // The two margins add up to nothing, so that they cannot widen a box that fits its content.
  column.style.marginInline = indent + 'px ' + -indent + 'px';
};
