// The AMP games, on AMP's real runtime.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { AWKWARD, AWKWARD_MARKS, PHONE, ampIsReady, ampgen, awkwardConfig, buildSite, needsRuntime, newFolder, open, play, status, statusBecomes } from './support.js';

function onRuntime(name, address, options, run) {
  test(name, needsRuntime, async (t) => {
    const page = await open(t, address, options());
    await ampIsReady(page);
    await run(page);
    assert.deepEqual(page.errors, []);
  });
}

const standard = () => ({});
const squares = (page, selector) => page.$$eval('[data-cell]', (cells, selector) => cells.flatMap((cell, index) => (cell.matches(selector) ? [index] : [])), selector);
const marks = async (page) => (await page.locator('[data-cell]').allTextContents()).map((mark) => mark || '.').join('');

async function restart(page) {
  await page.click('[data-restart]');
  await page.locator('[data-cell]:not(:empty), [data-cell]:disabled, .win').first().waitFor({ state: 'detached' });
}

onRuntime('two players: a win for each side, then a draw', 'tictactoe.html', standard, async (page) => {
  await play(page, 0);
  await statusBecomes(page, 'O to move');
  await play(page, 1, 4, 2, 8);
  await statusBecomes(page, '⚡ wins');
  assert.deepEqual([await squares(page, '.win'), await squares(page, ':enabled')], [[0, 4, 8], []]);
  assert.equal(await page.locator('[data-cell]').nth(1).getAttribute('aria-label'), 'Row 1, column 2: O');
  await restart(page);
  await play(page, 0, 3, 1, 4, 8, 5);
  await statusBecomes(page, 'O wins');
  assert.deepEqual(await squares(page, '.win'), [3, 4, 5]);
  await restart(page);
  await play(page, 0, 1, 2, 4, 3, 5, 7, 6, 8);
  await statusBecomes(page, 'It is a draw');
});

onRuntime('two players: a second tap that beats [disabled] does nothing', 'tictactoe.html', standard, async (page) => {
  for (const delay of [0, 1, 2, 4, 8, 60]) {
    for (const square of [0, 3, 4, 1, 8]) {
      await page.locator('[data-cell]').nth(square).evaluate(async (cell, delay) => {
        cell.click();
        await new Promise((resolve) => setTimeout(resolve, delay));
        cell.disabled = false;
        cell.click();
      }, delay);
      await page.locator('[data-cell]').nth(square).and(page.locator(':not(:empty)')).waitFor();
      await page.waitForTimeout(50);
    }
    await statusBecomes(page, '⚡ wins');
    assert.equal(await marks(page), '⚡O.O⚡...⚡');
    await restart(page);
  }
});

onRuntime('two players: the keyboard alone plays a game', 'tictactoe.html', standard, async (page) => {
  await page.keyboard.press('Tab');
  for (let square = 0; square < 7; square++) {
    await page.keyboard.press('Tab');
    await page.keyboard.press(square % 2 ? 'Space' : 'Enter');
    await page.locator('[data-cell]').nth(square).and(page.locator(':disabled')).waitFor();
  }
  await statusBecomes(page, '⚡ wins');
});

onRuntime('solo: the hard level punishes a slip and draws good play', '404.html', () => PHONE, async (page) => {
  await play(page, 0, 1, 3);
  await statusBecomes(page, 'O wins');
  assert.equal(await marks(page), '⚡⚡O⚡O.O..');
  await restart(page);
  await play(page, 0, 1, 6, 5, 8);
  await statusBecomes(page, 'It is a draw');
});

onRuntime('solo: the easy level can be beaten', 'tictactoe-solo.html', standard, async (page) => {
  await page.click('[data-level=easy]');
  await page.waitForSelector('[data-level=easy][aria-pressed=true]');
  await play(page, 4, 0, 8);
  await statusBecomes(page, '⚡ wins');
  assert.deepEqual(await squares(page, '.win'), [0, 4, 8]);
});

const board = (keys) => () => ({ site: buildSite(`tictactoe = { ${keys} }`, '--only', 'tictactoe'), viewport: { width: 320, height: 640 } });

onRuntime('10×10: five in a row ends it for mouse and keyboard', 'tictactoe.html', board('width = 10, height = 10, in_a_row = 5'), async (page) => {
  // Four at the end of one row and one at the start of the next are no line.
  await play(page, 6, 59, 7, 68, 8, 77, 9, 86, 10);
  await statusBecomes(page, 'O to move');
  await play(page, 95);
  await statusBecomes(page, 'O wins');
  assert.deepEqual([await squares(page, '.win'), await squares(page, ':enabled')], [[59, 68, 77, 86, 95], []]);
  const { x, width } = await page.locator('[data-cell]').nth(9).boundingBox();
  assert.ok(width >= 24 && x + width <= 320);
  await restart(page);
  assert.equal(await status(page), '⚡ to move');
});

onRuntime('4×3: a full board is a draw', 'tictactoe.html', board('width = 4, height = 3, in_a_row = 4'), async (page) => {
  await play(page, ...Array(12).keys());
  await statusBecomes(page, 'It is a draw');
});

for (const game of ['tictactoe', 'tictactoe-solo']) {
  onRuntime(`${game}: awkward text stays text in state and bindings`, '404.html', () => ({ site: buildSite(awkwardConfig(game), '--only', '404') }), async (page) => {
    await play(page, ...(game === 'tictactoe' ? [0, 4] : [0]));
    await statusBecomes(page, `${AWKWARD_MARKS[0]} to move ${AWKWARD}`);
    const centre = page.locator('[data-cell]').nth(4);
    assert.equal(await centre.textContent(), AWKWARD_MARKS[1]);
    assert.equal(await centre.getAttribute('aria-label'), `Row 2, column 2: ${AWKWARD_MARKS[1]} ${AWKWARD}`);
  });
}

const pages = process.env.AMPGEN_PAGES;
test("AMP's own 2048 plays only after --fix", { skip: needsRuntime.skip || (!pages && 'AMPGEN_PAGES is not set') }, async (t) => {
  const site = newFolder();
  for (const name of ['broken.html', 'fixed.html']) fs.writeFileSync(path.join(site, name), fs.readFileSync(path.join(pages, 'amphtml/bind-game.amp.html')));
  ampgen(site, 'lint', '--fix', '--max-operands', '250', 'fixed.html');

  const broken = await open(t, 'broken.html', { site });
  await ampIsReady(broken);
  await Promise.all([broken.waitForEvent('console', (message) => message.text().includes('exceeds max')), broken.getByText('DOWN', { exact: true }).click()]);

  // With no new tiles, each move has one result.
  const file = path.join(site, 'fixed.html');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/"spawnChance": *[\d.]+/, '"spawnChance": 0'));
  const fixed = await open(t, 'fixed.html', { site });
  await ampIsReady(fixed);
  for (const [move, cells] of [['RIGHT', ',4,,2'], ['LEFT', '4,,2,']]) await slide(fixed, move, cells);
  await fixed.reload();
  await ampIsReady(fixed);
  for (const [move, cells] of [['DOWN', ',,4,2'], ['UP', '4,2,,']]) await slide(fixed, move, cells);
  assert.deepEqual(fixed.errors, []);
});

async function slide(page, move, cells) {
  await page.getByText(move, { exact: true }).click();
  await page.waitForFunction((cells) => [...document.querySelectorAll('.cell')].map((cell) => cell.textContent).join() === cells, cells);
}
