// Each game, played in Firefox. Playwright needs a patched build, so Puppeteer drives this one.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { embeddedSite } from './sites.js';
import { careless, defaultSite, findProgram, needsRuntime, runtimeFile } from './support.js';

const executablePath = process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox');
const needsFirefox = { skip: !executablePath && 'Firefox is not installed' };
const needsBoth = { skip: needsFirefox.skip || needsRuntime.skip };

// Whatever is not answered below, such as the browser's own calls home, goes to a closed port on loopback.
const OFFLINE = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': 9,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': 9,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.disabled': true,
};

let browser;
after(async () => (await browser)?.close());

async function open(t, name, { blockAmp } = {}) {
  browser ??= puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox: OFFLINE });
  const page = await (await browser).newPage();
  const errors = [];
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  // The tiny tron waits by throwing, and Firefox reports an optional script of AMP's that was refused below.
  page.on('pageerror', ({ message }) => name === 'tiny/tron.html' || message.startsWith('Cross-Origin Request Blocked') || errors.push(message));
  await page.setViewport({ width: 1100, height: 800 });
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const url = new URL(request.url());
    if (url.hostname === '127.0.0.1') return void request.continue();
    const file = url.hostname === 'localhost' ? path.join(defaultSite, url.pathname) : !blockAmp && runtimeFile(url);
    const contentType = url.hostname === 'localhost' ? 'text/html' : 'text/javascript';
    const answer = file && fs.existsSync(file) ? request.respond({ contentType, body: fs.readFileSync(file), headers: { 'access-control-allow-origin': '*' } }) : request.abort();
    // The page may have closed meanwhile.
    answer.catch(() => {});
  });
  await page.goto(new URL(name, 'http://localhost/').href);
  return page;
}

const statusMatches = (page, pattern) => page.waitForFunction((pattern) => new RegExp(pattern).test(document.querySelector('[role=status]').textContent), {}, pattern);
const board = (page) => page.$$eval('[data-cell]', (cells) => cells.map((cell) => cell.textContent || '.').join(''));

async function play(page, square) {
  await page.waitForSelector('amp-state.i-amphtml-built');
  await page.waitForFunction(() => getComputedStyle(document.querySelector('[role=status]')).visibility === 'visible');
  await (await page.$$('[data-cell]'))[square].click();
  await page.waitForSelector(`[data-cell]:nth-child(${square + 1}):not(:empty)`);
}

test('Firefox: tic-tac-toe for two', needsBoth, async (t) => {
  const page = await open(t, 'tictactoe.html');
  for (const square of [0, 1, 4, 2, 8]) await play(page, square);
  await statusMatches(page, '⚡ wins');
  assert.equal(await page.$eval('.win', (cell) => getComputedStyle(cell).color), 'rgb(255, 255, 255)');
});

test('Firefox: tic-tac-toe against the computer', needsBoth, async (t) => {
  const page = await open(t, '404.html');
  while (await page.$('[data-cell][aria-disabled=false]')) await play(page, careless(await board(page)));
  assert.match(await page.$eval('[role=status]', (status) => status.textContent), /^You lose$|draw$/);
});

test('Firefox: the notice shows when AMP does not load', needsFirefox, async (t) => {
  const page = await open(t, '404.html', { blockAmp: true });
  assert.ok(await page.waitForSelector('[data-unavailable]', { visible: true }));
});

test('Firefox: tron', needsFirefox, async (t) => {
  const page = await open(t, 'tron.html');
  await page.click('#versus');
  await page.keyboard.press('ArrowLeft');
  await statusMatches(page, 'Game over. Score 20');
  await page.reload();
  assert.equal(await page.$eval('#best', (best) => best.textContent), '20');
});

test('Firefox: memory', needsFirefox, async (t) => {
  const page = await open(t, 'memory.html');
  const cards = await page.$$('.cards button');
  const face = (card) => card.evaluate((card) => card.getAttribute('aria-label').split(': ')[1]);
  const seen = [];
  for (const card of cards) {
    await card.click();
    seen.push((await face(card)).split(',')[0]);
  }
  await page.waitForFunction(() => [...document.querySelectorAll('.cards button')].every((card) => /face down|matched/.test(card.getAttribute('aria-label'))));
  for (const animal of new Set(seen)) for (const index of [seen.indexOf(animal), seen.lastIndexOf(animal)]) await cards[index].click();
  assert.match(await page.$eval('[role=status]', (status) => status.textContent), /^You win in/);
});

test('Firefox: an embedded page suggests and plays', needsFirefox, async (t) => {
  const page = await open(t, `${await embeddedSite(t, 'tictactoe-solo')}cofee/`);
  assert.equal(await (await page.waitForSelector('>>> [data-suggestions] a')).evaluate((link) => link.pathname), '/coffee/');
  await page.click('>>> [data-cell]');
  await page.waitForSelector('>>> .reply');
});

test('Firefox: the tiny editions', needsFirefox, async (t) => {
  const tron = await open(t, 'tiny/tron.html');
  await tron.keyboard.press('l');
  await tron.waitForFunction(() => document.body.innerText.includes('game over 74'));
  const memory = await open(t, 'tiny/memory.html');
  await memory.waitForFunction(() => window.b[15].x);
  const cards = await memory.evaluate(() => window.b.map(({ f, x, y }) => ({ f, x, y })).sort((a, b) => a.f - b.f));
  for (const { x, y } of cards) await memory.mouse.click(x, y);
  assert.equal(await memory.evaluate(() => document.body.innerText.trim()), 'You win in 8 moves');
});
