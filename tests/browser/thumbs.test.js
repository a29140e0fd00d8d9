// The games on small phones: what fits the screen, and what a tap that misses can hit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, buildSite, open, status } from './support.js';

const GAMES = ['tictactoe-solo', 'tictactoe', 'tron', 'memory'];
const SMALL = { width: 320, height: 568 };
const SIDEWAYS = { width: 568, height: 260 };
/** Browsers move a tap to a target up to 16 pixels away, and a thumb misses by up to about as much. */
const SAFE_GAP = 28;

const boxes = (page, selector) => page.$$eval(selector, (all) => all.map((element) => element.getBoundingClientRect().toJSON()));
const gap = (one, other) => Math.max(one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom);
const outside = async (page, selector, { width, height }) => (await boxes(page, selector)).filter((box) => box.bottom > height || box.right > width || box.left < 0);

for (const game of GAMES) {
  test(`${game}: all that is played with fits a small phone either way, far from the buttons and links that end a game`, async (t) => {
    const site = buildSite(`not_found.game = "${game}"`, '--only', '404', '--only', game);
    for (const [address, viewport, fitting] of [
      [`${game}.html`, SMALL, '.stage, .game button'],
      [`${game}.html`, SIDEWAYS, '.stage, .stage button, .pad'],
      [`${game}.html`, { width: 844, height: 340 }, '.stage, .game button'],
      ['404.html', SMALL, game === 'tron' ? '.home, .stage' : '.home, .stage, .game button'],
      ['404.html', SIDEWAYS, '.home, .stage, .stage button, .pad'],
    ]) {
      const page = await open(t, address, { ...PHONE, site, viewport, blockAmp: true });
      const where = `${address} at ${viewport.width}`;
      assert.deepEqual(await outside(page, fitting, viewport), [], where);
      const [played, options] = [await boxes(page, '.stage, .pad'), await boxes(page, '.controls button, a')];
      assert.ok(Math.min(...played.flatMap((one) => options.map((other) => gap(one, other)))) >= SAFE_GAP, where);
      await page.close();
    }
  });
}

test('a large board is as far from its button and the link', async (t) => {
  const site = buildSite('tictactoe = { width = 10, height = 10, in_a_row = 5 }', '--only', 'tictactoe');
  for (const viewport of [SMALL, SIDEWAYS]) {
    const page = await open(t, 'tictactoe.html', { ...PHONE, site, viewport, blockAmp: true });
    assert.ok(gap(...(await boxes(page, '.stage, [data-restart]'))) >= SAFE_GAP);
    assert.ok(gap(...(await boxes(page, '.stage, a'))) >= SAFE_GAP);
  }
});

test('a long title leaves the board on a screen that is held sideways', async (t) => {
  for (const lang of ['ru', 'fr', 'de']) {
    const site = buildSite(`site.lang = "${lang}"`, '--only', 'tictactoe-solo');
    const page = await open(t, 'tictactoe-solo.html', { ...PHONE, site, viewport: SIDEWAYS, blockAmp: true });
    assert.deepEqual(await outside(page, '.stage', SIDEWAYS), [], lang);
  }
});

test('during a run of tron, only the pad and Pause can be tapped, and the status is written once', async (t) => {
  const page = await open(t, 'tron.html', { ...PHONE, clock: true });
  assert.equal(await page.getByText('Steer to start').count(), 1);
  const before = await boxes(page, '.pad');
  await page.getByLabel('Up').tap();
  assert.deepEqual([await status(page), await page.locator('.controls button:visible').allTextContents(), await boxes(page, '.pad')], ['Riding', ['Pause'], before]);
});

test('a thumb that lands below the pad resumes a paused run, and does not wipe it', async (t) => {
  const page = await open(t, 'tron.html', { ...PHONE, clock: true });
  await page.getByLabel('Up').tap();
  await page.tap('#pause');
  const [{ x, width, bottom }] = await boxes(page, '.pad');
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + width / 2, y: bottom + 20, radiusX: 16, radiusY: 16 }] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.getByText('Riding').waitFor();
});
