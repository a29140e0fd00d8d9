// Each game and an embedded page in WebKit, which every browser on an iPhone runs on.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { embeddedSite, host } from './sites.js';
import { careless, defaultSite, needsRuntime } from './support.js';
import { launch, needsWebKit } from './webkit.js';

const statusMatches = (page, pattern) => page.waitFor((all, pattern) => {
  const [status] = all('[role=status]');
  return status && getComputedStyle(status).visibility === 'visible' && new RegExp(pattern).test(status.textContent);
}, pattern);
const board = (page) => page.evaluate((all) => all('[data-cell]').map((cell) => cell.textContent || '.').join(''));

async function play(page, square) {
  await statusMatches(page, '');
  await page.click('[data-cell]', square);
  await page.waitFor((all, square) => all('[data-cell]')[square].textContent, square);
}

const GAMES = {
  async 'tictactoe'(page) {
    for (const square of [0, 1, 4, 2, 8]) await play(page, square);
    await statusMatches(page, '⚡ wins');
  },
  async 'tictactoe-solo'(page) {
    while (await page.evaluate((all) => all('[data-cell][aria-disabled=false]').length)) await play(page, careless(await board(page)));
    await statusMatches(page, 'You lose|draw');
  },
  async tron(page) {
    await page.click('#versus');
    await page.click('[data-turn="3"]');
    await statusMatches(page, 'Game over. Score 20');
    await page.click('[data-restart]');
    await page.press('w');
    await statusMatches(page, 'Riding');
    await statusMatches(page, 'Game over. Score 20');
    assert.equal(await page.evaluate(() => localStorage.getItem('ampgen.tron.solo')), '20');
  },
  async memory(page) {
    const faces = () => page.evaluate((all) => all('.cards button').map((card) => card.getAttribute('aria-label').split(': ')[1]));
    const seen = [];
    for (let index = 0; index < 16; index++) {
      await page.click('.cards button', index);
      seen.push((await faces())[index].split(',')[0]);
    }
    await page.waitFor((all) => all('.cards button').every((card) => /face down|matched/.test(card.getAttribute('aria-label'))));
    for (const animal of new Set(seen)) for (const index of [seen.indexOf(animal), seen.lastIndexOf(animal)]) await page.click('.cards button', index);
    await statusMatches(page, '^You win in');
    // Cards are grey and blue, and only an animal has red to spare.
    await page.waitFor((all) => {
      const [canvas] = all('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((red, at) => at % 4 === 0 && red > data[at + 2] + 50);
    });
  },
};

/** The stage is square, nothing is wider than the window, and a canvas has been drawn on. */
async function checkLooks(page, name) {
  if (process.env.SCREENSHOTS) fs.writeFileSync(path.join(process.env.SCREENSHOTS, `webkit-${name}.png`), await page.screenshot());
  assert.deepEqual(await page.evaluate((all) => {
    const [[canvas], { width, height }] = [all('canvas'), all('.stage')[0].getBoundingClientRect()];
    const isDrawn = !canvas || canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
    return [width > 200 && Math.abs(width - height) < 2, document.documentElement.scrollWidth <= innerWidth, isDrawn];
  }), [true, true, true]);
}

test('WebKit', needsWebKit, async (t) => {
  const page = await launch(t);
  await page.resize(450, 800);
  const site = await host(t, defaultSite);

  for (const [game, playThrough] of Object.entries(GAMES)) {
    await t.test(game, game.startsWith('tictactoe') ? needsRuntime : {}, async () => {
      await page.goto(`${site}${game}.html`);
      await playThrough(page);
      await checkLooks(page, game);
    });

    await t.test(`${game}, embedded beside a suggestion`, async (t) => {
      await page.goto(`${await embeddedSite(t, game)}cofee/`);
      assert.equal(await page.waitFor((all) => all('[data-suggestions] a')[0]?.pathname), '/coffee/');
      await playThrough(page);
      await checkLooks(page, `embedded-${game}`);
    });
  }

  await t.test('the tiny editions', async () => {
    await page.goto(`${site}tiny/tron.html`);
    await page.press('l');
    await page.waitFor(() => document.body.innerText.includes('game over 74'));
    await page.goto(`${site}tiny/memory.html`);
    await page.waitFor(() => window.b[15].x);
    for (const { x, y } of await page.evaluate(() => window.b.map(({ f, x, y }) => ({ f, x, y })).sort((a, b) => a.f - b.f))) await page.clickAt([x, y]);
    assert.equal(await page.evaluate(() => document.body.innerText.trim()), 'You win in 8 moves');
  });
});
