// Shows the directions and the game by the owner's message, and keeps them there.

import { fillIn } from '../directions/fill.js';
import { given, startGame } from './given.js';
import { HEADROOM, align, barAt, keepClear, keepHeadroom, makeRoom, restoreLayout } from './layout.js';
import { boxOf, isReadable, placesBy } from './message.js';
import { hostOf, mount } from './mount.js';
import { newPart } from './part.js';
import { themeOf } from './theme.js';

/** The parts wait this long for the list of pages, so that the layout shifts only once. */
const PATIENCE_MILLISECONDS = 1000;

const game = given.game ? newPart('play', given.game) : undefined;
let isGameStarted = false;
let directions = newPart('directions', '');
/** The address that the directions are for. */
let directionsFor = '';
let areDirectionsReady = false;
/** @type {unknown[]} All that the parts' places were chosen by. */
let placedBy = [];

const parts = () => (game ? [directions, game] : [directions]);

export const hide = () => {
  for (const { element } of parts()) element.remove();
  restoreLayout();
  placedBy = [];
};

/** @param {() => void} update */
const loadDirections = (update) => {
  hide();
  const own = (directions = newPart('directions', given.directions));
  [directionsFor, areDirectionsReady] = [location.pathname + location.search, false];
  const ready = () => {
    if (own !== directions) return;
    [areDirectionsReady, placedBy] = [true, []];
    update();
  };
  const timer = setTimeout(ready, PATIENCE_MILLISECONDS);
  fillIn(own.tree).then(() => {
    clearTimeout(timer);
    ready();
  });
};

/** @param {Element | undefined} heading */
const restyle = (heading) => {
  for (const { element, column, tree } of parts()) {
    const before = column.style.cssText;
    Object.entries(themeOf(hostOf(element), heading)).forEach(([name, value]) => column.style.setProperty(name, value));
    makeRoom(element);
    align(element, column, heading);
    if (column.style.cssText !== before) tree.dispatchEvent(new Event('restyle'));
  }
};

/**
 * Puts the directions in the first place that shows them without scrolling, or else the last where they can be read, and the game at the end of the message.
 * @param {Element[]} places
 * @param {Element | undefined} heading
 */
const arrange = (places, heading) => {
  const top = () => (heading ? boxOf(heading).top + scrollY : 0);
  const scrolled = scrollY;
  hide();
  const before = top();
  const [menu, footer] = [barAt(HEADROOM), barAt(innerHeight - 4)];
  const highest = Math.min(before, (menu ? boxOf(menu).bottom : 0) + HEADROOM / 2);
  /** @param {Element} place */
  const isReadableAt = (place) => {
    restoreLayout();
    mount(place, directions.element);
    if (game) mount(places[0], game.element);
    restyle(heading);
    if (heading && top() < before - 1) keepHeadroom(directions.element, heading, highest);
    if (game && footer && !footer.contains(hostOf(game.element))) keepClear(game.element, footer);
    return isReadable(directions.element, hostOf(directions.element));
  };
  const isInFirstScreen = () => {
    const suggestions = directions.tree.querySelector('[data-suggestions]:not([hidden])');
    return !suggestions || boxOf(suggestions).bottom + scrollY <= innerHeight;
  };
  const isPlaced = places.some((place) => isReadableAt(place) && isInFirstScreen()) || places.findLast(isReadableAt);
  if (!isPlaced) isReadableAt(places[0]);
  // The page was shorter for a moment.
  if (scrollY < scrolled) scrollTo({ top: scrolled, behavior: 'instant' });
};

/**
 * @param {Element | null} marker Where the owner wants the parts.
 * @param {Element | undefined} heading
 * @param {() => void} update Is called when there is more to show.
 */
export const show = (marker, heading, update) => {
  if (directionsFor !== location.pathname + location.search) loadDirections(update);
  if (!areDirectionsReady) return;
  const now = [marker, heading, innerWidth];
  const isInPlace = now.every((item, index) => item === placedBy[index]) && parts().every(({ element }) => element.isConnected);
  if (isInPlace) restyle(heading);
  else arrange(marker ? [marker] : placesBy(heading), heading);
  placedBy = now;
  if (game && !isGameStarted) startGame(game.tree);
  isGameStarted = true;
};
