// Connects tron to the clock, the keys and the buttons.

import { best } from '../best.js';
import { announce, canvas, find, isShortcut, keepSharp, phrase, root, show } from '../stage.js';
import { chooseHeading } from './computer.js';
import { draw } from './draw.js';
import { newGame, steer, step } from './rules.js';

/** Three sets of keys, each in the order up, right, down, left. */
const KEYS = ['arrowup', 'arrowright', 'arrowdown', 'arrowleft', ...'wdsailkj'];
const settings = { versus: false, slow: false };

let game = newGame(false);
/** @type {'ready' | 'running' | 'paused' | import('./rules.js').Game['result']} */
let phase;
let progress = 1;
let frame = 0;
let lastTime = 0;
/** @type {PointerEvent | undefined} */
let swipe;

/** @param {typeof phase} next */
const enter = (next) => {
  phase = next;
  cancelAnimationFrame(frame);
  lastTime = 0;
  if (phase === 'running') frame = requestAnimationFrame(ride);
  const key = 'ampgen.tron.' + (settings.versus ? 'versus' : 'solo') + (settings.slow ? '.slow' : '');
  show('#best', best(key, Math.max, game.result ? game.score : 0));
  find('#pause').setAttribute('aria-pressed', String(phase === 'paused'));
  announce(phrase(phase, { score: game.score }), phase !== 'running');
};

const paint = () => {
  show('#score', game.score);
  draw(game, Math.min(progress, 1));
};

/** @param {number} time */
const ride = (time) => {
  // Steps follow the clock, not the frames, but a stall does not turn into a leap.
  progress += Math.min(time - (lastTime || time), 200) / (settings.slow ? 150 : 85);
  lastTime = time;
  for (; progress >= 1 && !game.result; progress--) {
    if (settings.versus) game.cycles[1].heading = chooseHeading(game);
    step(game);
  }
  if (game.result) {
    progress = 0.5;
    enter(game.result);
  } else {
    frame = requestAnimationFrame(ride);
  }
  paint();
};

const restart = () => {
  game = newGame(settings.versus);
  progress = 1;
  enter('ready');
  paint();
};

const pause = () => {
  if (phase === 'running') enter('paused');
};

const pauseOrResume = () => (phase === 'paused' ? enter('running') : pause());

/** @param {number} heading */
const turn = (heading) => {
  if (game.result) return;
  steer(game.cycles[0], heading);
  if (phase !== 'running') enter('running');
};

root.onkeydown = (event) => {
  // On a keyboard without Latin letters, go by where the key is.
  const key = (event.key > 'z' ? event.code.slice(3) : event.key).toLowerCase();
  const isAction = event.target === canvas && (key === ' ' || key === 'enter');
  if (isShortcut(event) || !(isAction || KEYS.includes(key))) return;
  event.preventDefault();
  if (event.repeat) return;
  if (!isAction) turn(KEYS.indexOf(key) % 4);
  else if (game.result) restart();
  else pauseOrResume();
};

// A press anywhere in the game leaves the keys with the arena.
root.onmousedown = (event) => event.preventDefault();
root.onpointerdown = (event) => {
  canvas.focus({ preventScroll: true });
  swipe = event.target === canvas ? event : undefined;
};
canvas.onpointerup = () => {
  // A swipe that came too late must not wipe the result away.
  if (swipe?.type !== 'pointerdown') return;
  if (game.result) restart();
  else if (phase === 'paused') pauseOrResume();
};
canvas.onpointermove = (event) => {
  if (!swipe || !event.buttons) return;
  const [right, down] = [event.x - swipe.x, event.y - swipe.y];
  if (Math.hypot(right, down) < 20) return;
  swipe = event;
  turn(Math.abs(right) > Math.abs(down) ? 2 - Math.sign(right) : 1 + Math.sign(down));
};

for (const heading of [0, 1, 2, 3]) {
  const button = find('[data-turn="' + heading + '"]');
  // A pointer steers as it lands. A click with no pointer behind it is a key or a screen reader.
  button.onpointerdown = () => turn(heading);
  button.onclick = (event) => event.detail || turn(heading);
}
for (const name of /** @type {const} */ (['versus', 'slow'])) {
  find('#' + name).onclick = () => {
    settings[name] = !settings[name];
    find('#' + name).setAttribute('aria-pressed', String(settings[name]));
    restart();
  };
}
find('#pause').onclick = pauseOrResume;
find('[data-restart]').onclick = restart;
root.addEventListener('focusout', (event) => {
  if (!root.contains(/** @type {Node | null} */ (event.relatedTarget))) pause();
});
document.addEventListener('visibilitychange', pause);
addEventListener('blur', pause);

restart();
keepSharp(paint);
