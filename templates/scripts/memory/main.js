// Connects memory to the clock, the pointer and the keys.

import { best } from '../best.js';
import { announce, canvas, find, indexAt, isShortcut, keepSharp, phrase, root, show } from '../stage.js';
import { draw, forgetSprites } from './draw.js';
import { faces, loadPicture } from './faces.js';
import { deal, open, settle } from './rules.js';

const DOUBLE_TAP_MILLISECONDS = 350;

const names = faces.map(({ name }) => name);
const stillness = matchMedia('(prefers-reduced-motion:reduce)');

let game = deal(Math.random, faces.length);
let frame = 0;
let lastTime = 0;
let startTime = 0;
let turnTime = 0;
let clock = 0;
let wait = 0;
const turns = game.cards.map(() => 0);

const places = game.cards.map((_, index) => {
  const place = find('.cards').appendChild(document.createElement('button'));
  place.tabIndex = index ? -1 : 0;
  place.onclick = () => choose(index);
  // The board is one stop for Tab, at the card that was last in focus.
  place.onfocus = () => places.forEach((other) => (other.tabIndex = other === place ? 0 : -1));
  place.onkeydown = (event) => {
    const step = [-1, -4, 1, 4][['ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown'].indexOf(event.key)];
    if (!step || isShortcut(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (step % 4 === 0 || (index + step) >> 2 === index >> 2) places[index + step]?.focus();
  };
  return place;
});

/** @param {number} time */
const animate = (time) => {
  const reach = stillness.matches ? 1 : (time - (lastTime || time)) / 380;
  lastTime = time;
  const resting = game.cards.filter(({ isOpen }, index) => {
    turns[index] = Math.min(1, Math.max(0, turns[index] + (isOpen ? reach : -reach)));
    return turns[index] === Number(isOpen);
  });
  draw(game.cards, turns, places);
  frame = resting.length < turns.length ? requestAnimationFrame(animate) : (lastTime = 0);
};

const refresh = () => {
  game.cards.forEach(({ animal, isOpen, isMatched }, index) => {
    const name = names[animal];
    const content = isMatched ? phrase('matched', { animal: name }) : isOpen ? name : phrase('down');
    places[index].setAttribute('aria-label', phrase('square', { row: (index >> 2) + 1, column: (index % 4) + 1, content }));
  });
  show('#moves', game.moves);
  frame ||= requestAnimationFrame(animate);
};

/** @returns {string} */
const tick = () => {
  const seconds = clock && Math.floor((performance.now() - startTime) / 1000);
  const time = Math.floor(seconds / 60) + ':' + String(seconds % 60).padStart(2, '0');
  show('#time', time);
  return time;
};

/** @param {number} [moves] Those of a game just won. */
const stopClock = (moves) => {
  clearInterval(clock);
  clock = 0;
  show('#best', best('ampgen.memory', Math.min, moves) || '-');
};

const turnBack = () => {
  clearTimeout(wait);
  settle(game);
  refresh();
};

/** @param {number} index */
const choose = (index) => {
  const card = game.cards[index];
  // The second half of a double tap must not cut short the look at a mismatch.
  const isDoubleTap = card === game.turned[1] && performance.now() - turnTime < DOUBLE_TAP_MILLISECONDS;
  const outcome = !isDoubleTap && open(game, card);
  if (!outcome) return;
  turnTime = performance.now();
  clearTimeout(wait);
  const animal = names[card.animal];
  if (!clock) {
    startTime = performance.now();
    clock = setInterval(tick, 250);
  }
  if (outcome === 'first') announce(animal);
  if (outcome === 'pair') announce(phrase('pair', { animal }));
  if (outcome === 'miss') {
    announce(phrase('miss', { first: names[game.turned[0].animal], second: animal }));
    wait = setTimeout(turnBack, 1300);
  }
  if (outcome === 'won') {
    announce(phrase('won', { moves: game.moves, time: tick() }));
    stopClock(game.moves);
    root.classList.add('won');
  }
  refresh();
};

const redraw = () => {
  forgetSprites();
  draw(game.cards, turns, places);
};

const restart = () => {
  game = deal(Math.random, faces.length);
  for (const card of game.cards) loadPicture(faces[card.animal], redraw);
  turns.fill(0);
  root.classList.remove('won');
  stopClock();
  tick();
  announce(phrase('ready'));
  turnBack();
};

canvas.onclick = (event) => {
  const index = indexAt(places, event);
  if (index < 0) return;
  places[index].focus({ preventScroll: true, focusVisible: false });
  choose(index);
};
find('[data-restart]').onclick = restart;

restart();
keepSharp(redraw);
