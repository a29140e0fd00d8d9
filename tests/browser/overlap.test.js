// Taps that AMP evaluates against the same state, on its real runtime.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ampIsReady, buildSite, marks, needsRuntime, open, play, restart, status } from './support.js';

/** Clicks controls by their number, squares first, `gap` milliseconds apart or else in one task. */
const burst = (page, controls, gap) =>
  page.$$eval('[data-cell], [data-restart], [data-level]', async (all, [controls, gap]) => {
    for (const control of controls) {
      all[control].click();
      if (gap) await new Promise((resolve) => setTimeout(resolve, gap));
    }
  }, [controls, gap]);

function winningSquares(board, width, length, mark) {
  const lines = [...board].flatMap((_, start) => [[1, 0], [0, 1], [1, 1], [-1, 1]].map(([right, down]) =>
    Array.from({ length }, (_, step) => [(start % width) + right * step, Math.floor(start / width) + down * step])));
  const isHeld = ([column, row]) => column >= 0 && column < width && board[row * width + column] === mark;
  return [...new Set(lines.filter((line) => line.every(isHeld)).flat().map(([column, row]) => row * width + column))].sort((a, b) => a - b);
}

/** Fails unless the page shows a position that play can reach, with its true status and highlight. */
async function assertLegal(page, { width, length, isSolo }) {
  await page.waitForTimeout(120);
  const [board, shown, highlighted] = await page.$$eval('[data-cell]', (cells) => [
    cells.map((cell) => cell.textContent || '.').join(''),
    document.querySelector('[role=status]').textContent,
    cells.flatMap((cell, square) => (cell.matches('.win') ? [square] : [])),
  ]);
  const lead = board.split('⚡').length - board.split('O').length;
  const [first, second] = ['⚡', 'O'].map((mark) => winningSquares(board, width, length, mark));
  const expected = [
    [first.length, [1], isSolo ? 'You win' : '⚡ wins'],
    [second.length, [0], isSolo ? 'You lose' : 'O wins'],
    [!board.includes('.'), [board.length % 2], 'It is a draw'],
    [isSolo, [0], 'Your move against the computer'],
    [true, [0, 1], lead ? 'O to move' : '⚡ to move'],
  ].find(([applies]) => applies);
  assert.ok(expected[1].includes(lead) && !(first.length && second.length), board);
  assert.deepEqual([shown, highlighted], [expected[2], [...first, ...second]], board);
}

const CLASSIC = { width: 3, length: 3 };
const GAMES = [
  ['two players', 'tictactoe.html', CLASSIC, 10],
  ['solo', '404.html', { ...CLASSIC, isSolo: true }, 12],
  ['4×4', 'tictactoe.html', { width: 4, length: 3 }, 17],
];

for (const [name, address, rules, controls] of GAMES) {
  const options = () => (rules.width === 3 ? {} : { site: buildSite('tictactoe = { width = 4, height = 4 }', '--only', 'tictactoe') });

  test(`${name}: bursts of any controls leave a legal position, on a slow processor`, needsRuntime, async (t) => {
    const page = await open(t, address, options());
    await ampIsReady(page);
    await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
    let seed = 404;
    const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const boards = new Set();
    for (let round = 0; round < 50; round++) {
      await burst(page, Array.from({ length: 2 + random(3) }, () => random(controls)), [0, 0, 1, 15][random(4)]);
      await assertLegal(page, rules);
      boards.add(await marks(page));
    }
    assert.ok(boards.size > 10, `only ${boards.size} boards were seen`);
    assert.deepEqual(page.errors, []);
  });

  test(`${name}: taps before AMP's worker has come leave a legal position`, needsRuntime, async (t) => {
    let release;
    const arrival = new Promise((resolve) => (release = resolve));
    const page = await open(t, address, { ...options(), delay: (url) => url.pathname.endsWith('ww.js') && arrival });
    await ampIsReady(page);
    await burst(page, [controls - 1, 4, 0], 100);
    release();
    await page.locator('[data-cell]:not(:empty)').first().waitFor();
    await assertLegal(page, rules);
    await play(page, (await marks(page)).indexOf('.'));
    await assertLegal(page, rules);
  });
}

test('a tap together with the winning one never gives O the game', needsRuntime, async (t) => {
  const page = await open(t, 'tictactoe.html');
  await ampIsReady(page);
  for (const [together, expected] of [[[5, 2], '⚡ wins'], [[2, 5], 'O to move'], [[2, 2], '⚡ wins']]) {
    await play(page, 0, 3, 1, 4);
    await burst(page, together);
    await assertLegal(page, CLASSIC);
    assert.equal(await status(page), expected);
    await restart(page);
  }
});
