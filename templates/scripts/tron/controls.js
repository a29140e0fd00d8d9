// Turns keys, swipes and the pad into what the player means.

import { shadow } from '../shadow.js';
import { canvas, find, isShortcut, root } from '../stage.js';

/** Three sets of keys, each in the order up, right, down, left. */
const KEYS = ['arrowup', 'arrowright', 'arrowdown', 'arrowleft', ...'wdsailkj'];
const SWIPE_PIXELS = 20;

/**
 * @typedef {object} Player
 * @property {() => string} phase
 * @property {(heading: number) => void} turn
 * @property {() => void} proceed Pauses, resumes, or starts again after the end.
 * @property {() => boolean} awaitsTap Whether a tap that begins now means to go on.
 */

const takeFocus = () => canvas.focus({ preventScroll: true });

/** @param {Player} player */
export const listenToKeys = (player) => {
  // In an owner's page, only keys that are pressed inside the game are the game's.
  (shadow ? root : document.documentElement).addEventListener('keydown', (event) => {
    // On a keyboard without Latin letters, go by where the key is.
    const key = (event.key > 'z' ? event.code.slice(3) : event.key).toLowerCase();
    const target = /** @type {Element} */ (event.target);
    const index = KEYS.indexOf(key);
    const isProceed = target === canvas && (key === ' ' || key === 'enter');
    // Before the game has the focus, a steering key can start it, but only while the arena is in view.
    const { top, bottom } = canvas.getBoundingClientRect();
    const canStart = player.phase() === 'ready' && top < innerHeight && bottom > 0 && target.matches('body,a');
    if (isShortcut(event) || !(isProceed || (index >= 0 && (root.contains(target) || canStart)))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    // Otherwise Space would press the last button again, and might wipe the run.
    takeFocus();
    if (isProceed) player.proceed();
    else player.turn(index % 4);
  });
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
    if (finger.mayScroll && !isSideways) return void fingers.delete(pointerId);
    Object.assign(finger, { x, y, isTap: false, mayScroll: false });
    takeFocus();
    player.turn(heading);
  };
  // Chromium drops the click of a tap that closely follows a swipe, so a tap counts as the finger lifts.
  canvas.onpointerup = ({ pointerId }) => {
    if (fingers.get(pointerId)?.isTap && player.awaitsTap()) player.proceed();
    fingers.delete(pointerId);
  };
  canvas.onpointercancel = canvas.onpointerleave = ({ pointerId }) => fingers.delete(pointerId);

  for (const heading of [0, 1, 2, 3]) {
    const button = find('[data-turn="' + heading + '"]');
    let hasSteered = false;
    // In a run, a finger steers as it lands. Before one, it may be about to scroll, so wait for the click.
    button.onpointerdown = (event) => {
      hasSteered = !event.button && player.phase() === 'running';
      if (hasSteered) player.turn(heading);
    };
    button.onclick = (event) => (hasSteered && event.detail) || player.turn(heading);
  }
};
