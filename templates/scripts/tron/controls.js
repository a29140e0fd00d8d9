// Turns keys, swipes and the pad into what the player means.

import { shadow } from '../shadow.js';
import { canvas, find, indexAt, isShortcut, root } from '../stage.js';

/** Three sets of keys, each in the order up, right, down, left. */
const KEYS = ['arrowup', 'arrowright', 'arrowdown', 'arrowleft', ...'wdsailkj'];
const SWIPE_PIXELS = 20;

/**
 * @typedef {object} Player
 * @property {() => string} phase
 * @property {(heading: number) => void} turn
 * @property {() => void} proceed Pauses, resumes, or starts again after the end.
 * @property {() => boolean} awaitsTap Whether a tap that begins now means to go on.
 * @property {() => boolean} isOver
 */

const takeFocus = () => canvas.focus({ preventScroll: true });

/**
 * Whether a key that is pressed while nothing has the focus is meant for the game, and not for scrolling.
 * @param {string} key
 * @param {string} phase
 * @returns {boolean}
 */
const isForGame = (key, phase) => {
  const { top, bottom } = canvas.getBoundingClientRect();
  const scrolls = key === ' ' || (/up|down/.test(key) && document.documentElement.scrollHeight > innerHeight);
  const mayStart = phase === 'ready' && !shadow && !scrolls;
  const mayGoOn = phase === 'paused' || (phase !== 'ready' && key === ' ');
  return top < innerHeight && bottom > 0 && (mayStart || mayGoOn || root.matches('.alone'));
};

/** @param {Player} player */
export const listenToKeys = (player) => {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    // On a keyboard without Latin letters, go by where the key is.
    const key = (event.key > 'z' ? event.code.slice(3) : event.key).toLowerCase();
    const target = /** @type {Element} */ (event.target);
    const index = KEYS.indexOf(key);
    const isAtArena = target === canvas || (target === document.body && isForGame(key, player.phase()));
    const isProceed = isAtArena && (key === ' ' || key === 'enter');
    if (isShortcut(event) || !(isProceed || (index >= 0 && (isAtArena || root.contains(target))))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    // Otherwise Space would press the last button again, and might wipe the run.
    takeFocus();
    if (isProceed) player.proceed();
    else player.turn(index % 4);
  };
  for (const area of [root, document.documentElement]) area.addEventListener('keydown', onKey);
};

/** @param {Player} player */
export const listenToPointers = (player) => {
  /** @type {Map<number, {x: number, y: number, isTap: boolean, mayScroll: boolean}>} Where each finger last steered. */
  const fingers = new Map();

  // A press on a button leaves the keys with the arena.
  root.onmousedown = (event) => {
    event.preventDefault();
    takeFocus();
  };
  canvas.onpointerdown = ({ pointerId, pointerType, button, x, y }) => {
    const mayScroll = pointerType !== 'mouse' && getComputedStyle(canvas).touchAction !== 'none';
    if (!button) fingers.set(pointerId, { x, y, isTap: player.awaitsTap(), mayScroll });
  };
  canvas.onpointermove = ({ pointerId, x, y }) => {
    const finger = fingers.get(pointerId);
    if (!finger || Math.hypot(x - finger.x, y - finger.y) < SWIPE_PIXELS) return;
    const isSideways = Math.abs(x - finger.x) > Math.abs(y - finger.y);
    const heading = isSideways ? 2 - Math.sign(x - finger.x) : 1 + Math.sign(y - finger.y);
    // A thumb that scrolls often begins at a slant.
    if (finger.mayScroll && Math.abs(x - finger.x) < 3 * Math.abs(y - finger.y)) return void fingers.delete(pointerId);
    Object.assign(finger, { x, y, isTap: false, mayScroll: false });
    takeFocus();
    player.turn(heading);
  };
  // Chromium drops the click of a tap that closely follows a swipe, so a tap counts as the finger lifts.
  canvas.onpointerup = ({ pointerId }) => {
    if (fingers.get(pointerId)?.isTap && player.awaitsTap()) player.proceed();
    // After a tap on the arena, the first swipe may go up or down too.
    if (fingers.delete(pointerId) && player.phase() === 'ready') root.classList.add('tapped');
  };
  canvas.onpointercancel = canvas.onpointerleave = ({ pointerId }) => fingers.delete(pointerId);
};

/** @param {Player} player */
export const listenToPad = (player) => {
  const buttons = [0, 1, 2, 3].map((heading) => find('[data-turn="' + heading + '"]'));
  /** Whether the click that ends this press is to do nothing. */
  let isSpent = false;
  buttons.forEach((button, heading) => {
    // In a run, a finger steers as it lands. Before one, it may be about to scroll, so wait for the click.
    button.onpointerdown = (event) => {
      isSpent = player.phase() === 'running' || (player.isOver() && !player.awaitsTap());
      if (isSpent && !event.button) player.turn(heading);
    };
    button.onclick = (event) => (isSpent && event.detail) || (player.isOver() ? player.proceed() : player.turn(heading));
    // A thumb may slide from one arrow to the next.
    button.onpointermove = (event) => {
      const under = indexAt(buttons, event);
      if (under >= 0 && event.buttons === 1 && player.phase() === 'running') player.turn(under);
    };
  });
};
