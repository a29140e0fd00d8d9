// The canvas games' rules, which need no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ANIMALS, deal } from '../../templates/scripts/memory/rules.js';
import { easyHeading, hardHeading } from '../../templates/scripts/tron/computer.js';
import { SIDE, STEPS, newGame, steer, step } from '../../templates/scripts/tron/rules.js';

const [UP, RIGHT, DOWN, LEFT] = STEPS.keys();

function seeded(seed) {
  let state = BigInt(seed);
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

function ride(game, ...headings) {
  headings.forEach((heading, rider) => steer(game.cycles[rider], heading));
  while (!game.result) step(game);
  return [game.result, game.score];
}

test('tron: every edge is as far from the start, and deadly', () => {
  for (const heading of STEPS.keys()) assert.deepEqual(ride(newGame(false), heading), ['over', (SIDE - 3) / 2]);
});

test('tron: quick turns are queued, a reversal is ignored, and the trail is deadly', () => {
  const game = newGame(false);
  steer(game.cycles[0], UP);
  step(game);
  for (const heading of [DOWN, RIGHT, LEFT, DOWN, LEFT]) steer(game.cycles[0], heading);
  assert.deepEqual(game.cycles[0].turns, [RIGHT, DOWN, LEFT]);
  assert.deepEqual(ride(game), ['over', 3]);
});

test('tron: the first to crash loses, and a head-on crash is a draw', () => {
  assert.equal(ride(newGame(true), DOWN, RIGHT)[0], 'won');
  assert.equal(ride(newGame(true), LEFT, DOWN)[0], 'lost');
  assert.deepEqual(ride(newGame(true), RIGHT, LEFT), ['draw', 9]);
});

const safeHeadings = ({ solid, cycles: [player] }) => [...STEPS.keys()].filter((heading) => !solid[player.trail[0] + STEPS[heading]]);

const avoiding = (restlessness) => (game, random) => {
  const [safe, { heading }] = [safeHeadings(game), game.cycles[0]];
  return safe.includes(heading) && random() >= restlessness ? heading : (safe[Math.floor(random() * safe.length)] ?? UP);
};

/** Plans as the hard level does, but at a person's pace: four times a second, and before a wall. */
const planning = (game) => {
  const [player, computer] = game.cycles;
  return game.score % 3 && safeHeadings(game).includes(player.heading) ? player.heading : hardHeading({ ...game, cycles: [computer, player] }, () => 1);
};

function playerWins(steerPlayer, chooseHeading, rounds) {
  const random = seeded(219);
  let wins = 0;
  for (let round = 0; round < rounds; round++) {
    const game = newGame(true);
    const [player, computer] = game.cycles;
    while (!game.result) {
      [player.heading, computer.heading] = [steerPlayer(game, random), chooseHeading(game, random)];
      step(game);
    }
    wins += game.result === 'won';
  }
  return wins;
}

for (const [style, restlessness] of [['turns only when it must', 0], ['now and then turns at random', 0.1], ['often turns at random', 0.2]]) {
  test(`tron: a player who avoids walls and ${style} wins about half on easy, and rarely on hard`, (t) => {
    const [easy, hard] = [playerWins(avoiding(restlessness), easyHeading, 1000), playerWins(avoiding(restlessness), hardHeading, 60)];
    t.diagnostic(`the player won ${easy} of 1000 on easy, and ${hard} of 60 on hard`);
    assert.ok(easy >= 350 && easy <= 650 && hard <= 6, `${easy}, ${hard}`);
  });
}

test('tron: a player who plans wins now and then on hard', (t) => {
  const wins = playerWins(planning, hardHeading, 60);
  t.diagnostic(`the player won ${wins} of 60`);
  assert.ok(wins >= 6 && wins <= 36, `${wins}`);
});

function chiSquared(counts) {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

test('memory: animals, their places and their twins are evenly spread', () => {
  const random = seeded(1024);
  const [chosen, places, twins] = [16, 16 * 16, 15].map((length) => Array(length).fill(0));
  for (let round = 0; round < 40_000; round++) {
    const animals = deal(random).cards.map((card) => card.animal);
    assert.ok(animals.length === 16 && animals.every((animal) => animals.filter((other) => other === animal).length === 2));
    for (const animal of new Set(animals)) chosen[animal]++;
    animals.forEach((animal, place) => places[animal * 16 + place]++);
    twins[animals.lastIndexOf(animals[0]) - 1]++;
  }
  // The 99.9th percentiles for 15, 255 and 14 degrees of freedom.
  assert.ok(chiSquared(chosen) < 37.7 && chiSquared(places) < 330.5 && chiSquared(twins) < 36.1, `${[chosen, places, twins].map(chiSquared)}`);
  assert.equal(ANIMALS.join(''), '🐍🐌🐙🐝🐢🐧🐫🐘🐸🐷🐼🐵🐞🐳🐤🐯');
});
