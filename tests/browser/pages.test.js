// What every page of the shared design must do.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import axe from 'axe-core';
import { folderWith, host } from './sites.js';
import { AWKWARD, AWKWARD_MARKS, PHONE, ampIsReady, ampgen, awkwardConfig, buildSite, careless, defaultSite, needsRuntime, open, playOut, status } from './support.js';

const PAGES = ['index', '404', 'tictactoe', 'tictactoe-solo', 'tron', 'memory'];
const GAMES = ['tictactoe-solo', 'tictactoe', 'tron', 'memory'];
const NARROW = { width: 320, height: 640 };

async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), tags);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

const overflow = (page) => page.$$eval('main *', (all) => all.map((element) => element.getBoundingClientRect()).filter((box) => box.left < 0 || box.right > innerWidth).length);

/** The words of buttons that run over two lines. */
const brokenWords = (page) => page.$$eval('.controls button', (buttons) => buttons.flatMap(({ firstChild: text }) => [...text.data.matchAll(/\S+/g)].flatMap((word) => {
  const range = new Range();
  range.setStart(text, word.index);
  range.setEnd(text, word.index + word[0].length);
  return range.getClientRects().length > 1 ? [word[0]] : [];
})));

for (const name of PAGES) {
  test(`${name}: axe finds nothing, and nothing overflows, in either scheme or size`, async (t) => {
    for (const [colorScheme, viewport] of [['light', NARROW], ['dark', NARROW], ['light', { width: 1600, height: 900 }], ['dark', { width: 740, height: 360 }]]) {
      const page = await open(t, `${name}.html`, { colorScheme, viewport, blockAmp: true });
      assert.deepEqual([await accessibilityFaults(page), await overflow(page), page.errors], [[], 0, []], `${colorScheme} ${viewport.width}`);
    }
  });
}

test('a finished game is accessible too, and its marks do not fade', needsRuntime, async (t) => {
  for (const colorScheme of ['light', 'dark']) {
    const page = await open(t, '404.html', { colorScheme, reducedMotion: 'reduce' });
    await ampIsReady(page);
    await playOut(page, careless);
    await page.waitForTimeout(600);
    assert.deepEqual(await accessibilityFaults(page), []);
    const style = await page.$eval('.x:not(.win)', (cell) => {
      const { opacity, color, animationName } = getComputedStyle(cell);
      return [opacity, color === getComputedStyle(document.body).color, animationName];
    });
    assert.deepEqual(style, ['1', true, 'none']);
  }
});

test("the owner's colours are used, and stay readable however they clash", async (t) => {
  const site = buildSite('site = { accent = "#ff0", background = "#888", links = [{ text = "Blog", url = "/blog" }] }', '--only', '404');
  const page = await open(t, '404.html', { site, blockAmp: true });
  const backgrounds = await page.$$eval('body, .home', (all) => all.map((element) => getComputedStyle(element).backgroundColor));
  assert.deepEqual([backgrounds, await accessibilityFaults(page)], [['rgb(136, 136, 136)', 'rgb(255, 255, 0)'], []]);
});

for (const game of ['tron', 'memory']) {
  test(`${game} asks for nothing, and starts under default-src 'none' with two hashes`, async (t) => {
    const html = fs.readFileSync(path.join(defaultSite, `${game}.html`), 'utf8');
    const hashes = ['script', 'style'].map((tag) => `${tag}-src 'sha256-${createHash('sha256').update(html.split(new RegExp(`</?${tag}>`))[1]).digest('base64')}'`);
    const page = await open(t, `${game}.html`, { headers: { 'content-security-policy': `default-src 'none'; ${hashes.join('; ')}` } });
    assert.ok(await page.$eval('canvas', (canvas) => canvas.width > 400 && canvas.width === canvas.clientWidth));
    assert.deepEqual([page.requests, page.errors], [[page.url()], []]);
  });
}

test('in a short or landscape window, the way home and the whole stage are in view', async (t) => {
  const sites = ['tron', 'memory', 'tictactoe-solo'].map((game) => buildSite(`not_found.game = "${game}"`, '--only', '404'));
  for (const [width, height] of [[568, 320], [667, 375], [844, 340], [780, 600], [375, 667]]) {
    for (const site of sites) {
      const page = await open(t, '404.html', { site, viewport: { width, height }, blockAmp: true });
      const bottoms = await page.$$eval('.home, .stage', (all) => all.map((element) => element.getBoundingClientRect().bottom));
      assert.ok(Math.max(...bottoms) <= height, `${width}×${height}: ${bottoms}`);
      await page.close();
    }
  }
});

for (const game of GAMES) {
  test(`404 with ${game}: all that matters fits a small phone's first screen, in sizes for a finger`, async (t) => {
    const site = buildSite(`not_found.game = "${game}"\nsite.links = []`, '--only', '404', '--only', game);
    for (const address of ['404.html', `${game}.html`]) {
      const page = await open(t, address, { site, viewport: { width: 390, height: 664 }, hasTouch: true, blockAmp: true });
      const boxes = (selector) => page.$$eval(selector, (all) => all.map((element) => ({ ...element.getBoundingClientRect().toJSON(), html: element.outerHTML.slice(0, 60) })));
      assert.deepEqual((await boxes('.lead, .home, .stage, .pad, [data-restart]')).filter((box) => box.bottom > 664), []);
      assert.deepEqual((await boxes('a, button')).filter((box) => Math.min(box.width, box.height) < 43.99), []);
    }
  });
}

test('the index leads to every game', async (t) => {
  const page = await open(t, 'index.html');
  assert.deepEqual(await page.$$eval('a:has(svg)', (links) => links.map((link) => link.pathname)), GAMES.map((game) => `/${game}.html`));
  assert.match(await page.textContent('.tiny'), /i, j, k and l/);
});

for (const game of GAMES) {
  test(`404 with ${game}: the way home shows at once, and the owner's text stays text`, async (t) => {
    const site = buildSite(awkwardConfig(game), '--only', '404');
    const page = await open(t, '404.html', { site, blockAmp: true, viewport: NARROW, headers: { 'content-type': 'text/html; charset=shift_jis' } });
    assert.equal(await page.$eval('h1', (heading) => getComputedStyle(heading).visibility), 'visible');
    assert.equal(await page.title(), `Page not found ${AWKWARD} | T ${AWKWARD}`);
    assert.equal(await page.textContent('.lead'), `M ${AWKWARD}`);
    assert.equal(await status(page), `${{ tron: 'Steer to start', memory: 'Turn a card', 'tictactoe-solo': 'Your move against the computer' }[game] ?? `${AWKWARD_MARKS[0]} to move`} ${AWKWARD}`);
    await page.keyboard.press('Tab');
    assert.equal(await page.evaluate(() => document.activeElement.textContent), `Back to the home page ${AWKWARD}`);
    const addresses = await page.$$eval('[href], [src]', (all) => all.map((element) => element.getAttribute('href') ?? element.getAttribute('src')));
    assert.deepEqual(addresses.filter((address) => !address.startsWith('https://cdn.ampproject.org/')), ['data:,', '/404.html', '/', '/a?b="c"&d=<e>']);
    assert.deepEqual(page.requests.filter((address) => !address.startsWith('https://cdn.ampproject.org/')), [page.url()]);
    assert.deepEqual([await page.getAttribute('[name=robots]', 'content'), await page.getAttribute('html', 'dir'), await overflow(page), page.errors], ['noindex', 'rtl', 0, []]);
  });
}

test('a long message in a short window pushes nothing above the top', async (t) => {
  const site = buildSite(`not_found.message = "${'A long message. '.repeat(40)}"`, '--only', '404');
  const page = await open(t, '404.html', { site, viewport: { width: 667, height: 320 }, blockAmp: true });
  assert.ok(await page.$eval('.kicker', (kicker) => kicker.getBoundingClientRect().top >= 0));
});

test('on a right-to-left page, a phone number and C++ read left to right', async (t) => {
  const site = buildSite('site = { lang = "ar", title = "C++" }\nnot_found.message = "اتصل على +971 4 123 4567."', '--only', '404');
  const page = await open(t, '404.html', { site, blockAmp: true });
  for (const text of ['C++', '+971 4 123 4567']) {
    const lefts = await page.getByText(text).last().evaluate(({ firstChild: node }) => [...node.data].map((_, at) => {
      const range = document.createRange();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      return range.getBoundingClientRect().left;
    }));
    assert.deepEqual(lefts, lefts.toSorted((a, b) => a - b));
  }
});

test("the owner's logo, style sheet, scheme and pictures show under the printed policy", async (t) => {
  const cards = [...'12345678'].map((name) => `{ name = "Tea, no. ${name}", image = "/dot.svg?${name}" }`);
  const folder = folderWith({
    'ampgen.toml': `site = { logo = "/dot.svg", icon = "/dot.svg", stylesheet = "/own.css", color_scheme = "light", accent_text = "#ffc" }
      not_found.game = "memory"\nmemory.cards = [${cards}]`,
    'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="#0f0"/></svg>',
    'own.css': 'h1 { font-family: serif }',
  });
  ampgen(folder, 'build', '--only', '404', '--out', '.');
  const policy = ampgen(folder, 'hosting', 'nginx').match(/^# +(default-src.*)/m)[1];
  const page = await open(t, `${await host(t, folder, { policy })}a/b`, { colorScheme: 'dark', reducedMotion: 'reduce' });
  const style = (selector, name) => page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  assert.deepEqual([await style('h1', 'fontFamily'), await style('body', 'backgroundColor'), await style('.home', 'color')], ['serif', 'rgb(247, 246, 242)', 'rgb(255, 255, 204)']);
  assert.equal(await page.$eval('.logo img', (logo) => logo.naturalWidth), 9);
  await page.locator('.cards button').first().press('Enter');
  assert.match(await status(page), /^Tea, no\. \d$/);
  await page.waitForFunction(() => {
    const canvas = document.querySelector('canvas');
    return canvas.getContext('2d').getImageData(canvas.width / 8, canvas.height / 8, 1, 1).data.join() === '0,255,0,255';
  });
  assert.deepEqual([await accessibilityFaults(page), page.errors], [[], []]);
});

test("a logo shows without AMP, in the scheme's variant, and its link is no wider", async (t) => {
  const picture = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="48"/>`;
  const folder = folderWith({ 'ampgen.toml': 'site = { logo = "/a.svg", dark_logo = "/b.svg" }', 'a.svg': picture(90), 'b.svg': picture(120) });
  ampgen(folder, 'build', '--only', '404', '--out', '.');
  for (const [colorScheme, width] of [['light', 90], ['dark', 120]]) {
    const page = await open(t, `${await host(t, folder)}a/b`, { colorScheme, blockAmp: true });
    await page.waitForFunction((width) => document.querySelector('.logo').offsetWidth === width, width);
    assert.equal(await page.locator('.logo img:visible').count(), 1);
  }
});

test('on the index, words as marks stay in their tiles, and a phone is not offered the tiny tron', async (t) => {
  const page = await open(t, 'index.html', { site: buildSite('tictactoe.marks = ["Katze", "WWW Hund"]', '--only', 'index'), ...PHONE, isMobile: true });
  assert.ok((await page.$$eval('svg text', (all) => Math.max(...all.map((text) => text.getBBox().width)))) <= 36);
  assert.deepEqual(await page.locator('.tiny a:visible').allTextContents(), ['Memory']);
});

test('every bundled language fits a narrow phone', async (t) => {
  const languages = ['de', 'es', 'fr', 'it', 'pt', 'nl', 'ru', 'ja', 'zh', 'ar'];
  for (const game of ['tictactoe-solo', 'tron', 'memory']) {
    const site = buildSite(`not_found.game = "${game}"\n${languages.map((lang) => `[languages.${lang}]`).join('\n')}`, '--only', '404');
    const page = await open(t, '404.html', { site, viewport: NARROW, blockAmp: true });
    for (const lang of languages) {
      await page.goto(`http://localhost/${lang}/404.html`);
      assert.deepEqual([await page.getAttribute('html', 'lang'), await overflow(page), await brokenWords(page), page.errors], [lang, 0, [], []]);
    }
  }
});
