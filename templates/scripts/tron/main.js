// Connects tron to the clock and the buttons.

import { best } from '../best.js';
import { announce, canvas, find, keepSharp, phrase, root, show, stage } from '../stage.js';
import { easyHeading, hardHeading } from './computer.js';
import { listenToKeys, listenToPad, listenToPointers } from './controls.js';
import { draw } from './draw.js';
import { SIDE, newGame, steer, step } from './rules.js';
import { changeSettings, settings } from './settings.js';

/** A tap or a key this soon after a crash was still meant for the run. */
const REACTION_MILLISECONDS = 700;

let game = newGame(settings.versus);
/** @type {'ready' | 'running' | 'paused' | import('./rules.js').Game['result']} */
let phase;
let progress = 1;
let frame = 0;
let lastTime = 0;
let phaseStart = 0;
/** The best score before this run. */
let record = 0;

/**
 * @param {string} selector
 * @param {boolean} isPressed
 */
const showPressed = (selector, isPressed) => find(selector).setAttribute('aria-pressed', String(isPressed));

/** @returns {number} The best score with these settings. The run counts as it goes, since it may end in any way. */
const keepBest = () => {
  const score = best('ampgen.tron.' + (settings.versus ? 'versus' : 'solo') + (settings.slow ? '.slow' : ''), Math.max, game.score);
  show('#best', score);
  return score;
};

const paint = () => {
  show('#score', game.score);
  draw(game, Math.min(progress, 1), phase === 'ready' || phase === 'paused');
};

/** @param {typeof phase} next */
const enter = (next) => {
  phase = next;
  phaseStart = performance.now();
  cancelAnimationFrame(frame);
  lastTime = 0;
  if (phase === 'running') frame = requestAnimationFrame(ride);
  showPressed('#pause', phase === 'paused');
  find('#pause').toggleAttribute('disabled', phase === 'ready' || !!game.result);
  root.classList.toggle('running', phase === 'running');
  root.classList.remove('tapped');
  // Alone there is nobody to beat but oneself.
  root.classList.toggle('won', phase === 'won' || (phase === 'over' && record > 0 && game.score > record));
  // The notice goes in the half of the arena that the player's cycle is not in.
  stage.classList.toggle('low', game.cycles[0].trail[0] < (SIDE * (SIDE - 1)) / 2);
  announce(phrase(phase, { score: game.score }));
  paint();
};

/** @param {number} time */
const ride = (time) => {
  // Steps follow the clock, not the frames, but a stall does not turn into a leap.
  progress += Math.min(time - (lastTime || time), 200) / (settings.slow ? 150 : 85);
  lastTime = time;
  for (; progress >= 1 && !game.result; progress--) {
    if (settings.versus) game.cycles[1].heading = (settings.hard ? hardHeading : easyHeading)(game, Math.random);
    step(game);
    keepBest();
  }
  if (game.result) {
    progress = 0.5;
    return enter(game.result);
  }
  frame = requestAnimationFrame(ride);
  paint();
};

const restart = () => {
  game = newGame(settings.versus);
  record = keepBest();
  progress = 1;
  showPressed('#versus', settings.versus);
  showPressed('#slow', settings.slow);
  showPressed('[data-level=easy]', settings.versus && !settings.hard);
  showPressed('[data-level=hard]', settings.versus && settings.hard);
  enter('ready');
};

const pause = () => {
  if (phase === 'running') enter('paused');
};

const pauseOrResume = () => (phase === 'paused' ? enter('running') : pause());

/** @param {Partial<typeof settings>} change */
const choose = (change) => {
  changeSettings(change);
  restart();
};

/** @type {import('./controls.js').Player} */
const player = {
  phase: () => phase,
  turn: (heading) => {
    if (game.result) return;
    steer(game.cycles[0], heading);
    if (phase !== 'running') enter('running');
  },
  proceed: () => (game.result ? player.awaitsTap() && restart() : pauseOrResume()),
  awaitsTap: () => (game.result ? performance.now() - phaseStart > REACTION_MILLISECONDS : phase === 'paused'),
  isOver: () => !!game.result,
};
listenToKeys(player);
listenToPointers(player);
listenToPad(player);

find('#versus').onclick = () => choose({ versus: !settings.versus });
find('#slow').onclick = () => choose({ slow: !settings.slow });
for (const hard of [false, true]) {
  find('[data-level=' + (hard ? 'hard' : 'easy') + ']').onclick = () => (settings.versus && settings.hard === hard) || choose({ versus: true, hard });
}
find('#pause').onclick = pauseOrResume;
find('[data-restart]').onclick = restart;
root.addEventListener('focusout', (event) => {
  if (!root.contains(/** @type {Node | null} */ (event.relatedTarget))) pause();
});
document.addEventListener('visibilitychange', pause);
addEventListener('blur', pause);
canvas.oncontextmenu = pause;

restart();
keepSharp(paint);
