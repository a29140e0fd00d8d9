// The AMP games, on AMP's real runtime.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { AWKWARD, AWKWARD_MARKS, PHONE, ampIsReady, ampgen, awkwardConfig, buildSite, careless, forking, marks, needsRuntime, newFolder, open, play, playOut, restart, status, statusBecomes } from './support.js';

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

onRuntime('two players: a win for each side, then a draw', 'tictactoe.html', standard, async (page) => {
  await play(page, 0);
  await statusBecomes(page, 'O to move');
  await play(page, 1, 4, 2, 8);
  await statusBecomes(page, '⚡ wins');
  assert.deepEqual([await squares(page, '.win'), await squares(page, '[aria-disabled=false]')], [[0, 4, 8], []]);
  assert.equal(await page.locator('[data-cell]').nth(1).getAttribute('aria-label'), 'Row 1, column 2: O');
  await restart(page);
  await play(page, 0, 3, 1, 4, 8, 5);
  await statusBecomes(page, 'O wins');
  assert.deepEqual(await squares(page, '.win'), [3, 4, 5]);
  await restart(page);
  await play(page, 0, 1, 2, 4, 3, 5, 7, 6, 8);
  await statusBecomes(page, 'It is a draw');
});

onRuntime('two players: the keyboard alone plays a game, and the focus stays in sight', 'tictactoe.html', standard, async (page) => {
  await page.keyboard.press('Tab');
  for (let square = 0; square < 7; square++) {
    await page.keyboard.press('Tab');
    await page.keyboard.press(square % 2 ? 'Space' : 'Enter');
    await page.locator('[data-cell]').nth(square).and(page.locator(':not(:empty)')).waitFor();
    assert.deepEqual(await squares(page, ':focus-visible'), [square]);
  }
  await statusBecomes(page, '⚡ wins');
});

const animations = (page) => page.evaluate(() => document.getAnimations().map((animation) => animation.animationName));

onRuntime('solo: it opens on a level that can be beaten, and a win is celebrated', '404.html', () => PHONE, async (page) => {
  assert.equal(await status(page), 'Your move against the computer');
  for (let round = 0; (await playOut(page, forking)) !== 'You win'; round++) {
    assert.ok(round < 25);
    await restart(page);
  }
  assert.ok((await squares(page, '.win')).length >= 3 && (await animations(page)).includes('ampgen-confetti'));
});

onRuntime('solo: the hard level draws good play and punishes careless play', 'tictactoe-solo.html', standard, async (page) => {
  await page.click('[data-level=hard]');
  await page.waitForSelector('[data-level=hard][aria-pressed=true]');
  assert.equal(await playOut(page, forking), 'It is a draw');
  await restart(page);
  assert.equal(await playOut(page, careless), 'You lose');
  assert.ok(!(await animations(page)).includes('ampgen-confetti'));
});

onRuntime('solo: replies vary, and show after a beat even with motion reduced', 'tictactoe-solo.html', () => ({ reducedMotion: 'reduce' }), async (page) => {
  const boards = new Set();
  for (let round = 0; round < 14; round++) {
    await restart(page);
    await play(page, 4);
    boards.add(await marks(page));
  }
  assert.ok(boards.size > 1);
  const colours = await page.$eval('.o', (cell) => {
    cell.replaceWith(cell);
    const [beat] = cell.getAnimations();
    return [0, 350, 450].map((time) => ((beat.currentTime = time), getComputedStyle(cell).color === 'rgba(0, 0, 0, 0)'));
  });
  assert.deepEqual(colours, [true, true, false]);
});

onRuntime('solo: until each reply shows, the status is blank and the board takes no tap', 'tictactoe-solo.html', () => PHONE, async (page) => {
  await page.addStyleTag({ content: '.game { --beat: 1000s }' });
  for (let round = 0; round < 2; round++) {
    await play(page, careless(await marks(page)));
    const before = await marks(page);
    const { x, y } = await page.locator('[data-cell]').nth(careless(before)).boundingBox();
    await page.touchscreen.tap(x + 30, y + 30);
    await page.waitForTimeout(300);
    assert.deepEqual([await marks(page), await page.isVisible('[role=status]')], [before, false]);
    await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
    assert.ok(await page.isVisible('[role=status]'));
  }
});

onRuntime('solo: for the keyboard the reply shows at once', 'tictactoe-solo.html', standard, async (page) => {
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  assert.equal(await page.locator('.reply').evaluate((cell) => getComputedStyle(cell).color === 'rgba(0, 0, 0, 0)'), false);
});

onRuntime('solo: choosing the current level keeps the game, and another starts again', 'tictactoe-solo.html', standard, async (page) => {
  await play(page, 4);
  await page.click('[data-level=easy]');
  await page.waitForTimeout(300);
  assert.equal((await marks(page))[4], '⚡');
  await page.click('[data-level=hard]');
  await page.waitForSelector('[data-level=hard][aria-pressed=true]');
  assert.equal(await marks(page), '.........');
});

onRuntime('no celebration moves when motion is reduced', 'tictactoe.html', () => ({ reducedMotion: 'reduce' }), async (page) => {
  await play(page, 0, 1, 4, 2, 8);
  await page.waitForSelector('.won');
  assert.deepEqual(await animations(page), []);
});

onRuntime('forced colours show the winning line', 'tictactoe.html', () => ({ forcedColors: 'active' }), async (page) => {
  await play(page, 0, 1, 4, 2, 8);
  const [winning, other] = await page.$$eval('[data-cell]', (cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor));
  assert.notEqual(winning, other);
});

for (const words of [['Katze', 'I ❤️ Berlin'], ['WWWWWWWWWWWWWWWWWWWWWWWW', '猫と犬'], ['Шшшш мяу', '👨‍👩‍👧🐶🐱']]) {
  onRuntime(`the marks ${words.join(' and ')} fit their squares`, 'tictactoe.html', () => ({ ...PHONE, site: buildSite(`tictactoe.marks = ${JSON.stringify(words)}`, '--only', 'tictactoe'), reducedMotion: 'reduce' }), async (page) => {
    await play(page, 0, 1);
    const fits = await page.$$eval('[data-cell]:not(:empty)', (cells) => cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      const [text, square] = [range, cell].map((part) => part.getBoundingClientRect());
      return text.left >= square.left && text.right <= square.right && text.top >= square.top && text.bottom <= square.bottom;
    }));
    assert.deepEqual(fits, [true, true]);
  });
}

test('without AMP the status says that it is loading, and then a notice says that it has not come yet', async (t) => {
  const page = await open(t, '404.html', { blockAmp: true });
  const shown = await page.$eval('[role=status]', (status) => [getComputedStyle(status).visibility, getComputedStyle(status, '::before').visibility, status.dataset.loading]);
  assert.deepEqual([shown, await page.isVisible('[data-unavailable]')], [['hidden', 'visible', 'Loading…'], false]);
  await page.locator('[data-unavailable]').getByText('not loaded yet').waitFor();
});

for (const script of ['amp-bind-0.1.js', 'ww.js']) {
  test(`the notice shows while ${script} is late, and goes when it comes`, needsRuntime, async (t) => {
    let release;
    const arrival = new Promise((resolve) => (release = resolve));
    const page = await open(t, 'tictactoe.html', { waitUntil: 'domcontentloaded', delay: (url) => url.pathname.endsWith(script) && arrival });
    await page.waitForTimeout(500);
    await page.locator('[data-cell]').first().click();
    await page.locator('[data-unavailable]').waitFor();
    release();
    await page.locator('[data-unavailable]').waitFor({ state: 'hidden' });
  });
}

onRuntime('the notice never shows on a page that works', 'tictactoe.html', standard, async (page) => {
  for (const square of [0, 1]) {
    assert.equal(await page.$eval('[data-unavailable]', (notice) => getComputedStyle(notice).display), 'none');
    await play(page, square);
  }
});

onRuntime('the email plays', 'email.html', () => ({ ...PHONE, site: buildSite('', '--only', 'email') }), async (page) => {
  await page.click('[data-level=hard]');
  await page.waitForSelector('[data-level=hard].chosen');
  assert.equal(await playOut(page, careless), 'You lose');
});

const board = (keys) => () => ({ site: buildSite(`tictactoe = { ${keys} }`, '--only', 'tictactoe'), viewport: { width: 320, height: 640 } });

onRuntime('10×10: five in a row ends it for mouse and keyboard', 'tictactoe.html', board('width = 10, height = 10, in_a_row = 5'), async (page) => {
  // Four at the end of one row and one at the start of the next are no line.
  await play(page, 6, 59, 7, 68, 8, 77, 9, 86, 10);
  await statusBecomes(page, 'O to move');
  await play(page, 95);
  await statusBecomes(page, 'O wins');
  assert.deepEqual([await squares(page, '.win'), await squares(page, '[aria-disabled=false]')], [[59, 68, 77, 86, 95], []]);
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
    if (game === 'tictactoe-solo') await page.click('[data-level=hard]').then(() => page.waitForSelector('[data-level=hard][aria-pressed=true]'));
    await play(page, ...(game === 'tictactoe' ? [0, 4] : [0]));
    await statusBecomes(page, `${game === 'tictactoe' ? `${AWKWARD_MARKS[0]} to move` : 'Your move against the computer'} ${AWKWARD}`);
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
