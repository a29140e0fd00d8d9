// `ampgen embed`, in the pages of real site generators and in pages made to clash with it.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { GENERATORS, folderWith, generate, host } from './sites.js';
import { ampIsReady, ampgen, defaultSite, needsRuntime, open, play } from './support.js';
import { problems } from './validator.js';

const STRICT = "default-src 'self'";
const suggestions = async (page) => {
  await page.locator('[data-suggestions] a').first().waitFor();
  return page.$$eval('[data-suggestions] a', (links) => links.map((link) => [link.textContent, link.pathname]));
};

for (const [name, generator] of Object.entries(GENERATORS)) {
  for (const base of ['/', '/docs/v2/']) {
    test(`${name} at ${base}: the meant page is offered and memory runs`, { skip: !generator.program && `${name} is not installed` }, async (t) => {
      const site = generate(generator, base);
      ampgen(site, 'embed', '404.html', '--game', 'memory');
      const page = await open(t, `${await host(t, site, { base })}old/deep/instalation/`);
      assert.deepEqual(await suggestions(page), [['Installation', `${base}guide/installation/`]]);
      await page.locator('.cards button').first().press('Enter');
      assert.equal(await page.getByLabel('face down').count(), 15);
    });
  }
}

const STYLE = `html { font-size: 10px } body { font: 18px Georgia, serif; color: #123; background: #ffe } a { color: #a00 }
  .dark { color: #eee; background: #101820 } .dark a { color: #fc0 }
  button, .game, .stage, .board, .status, .x, canvas { color: red; width: 13px; opacity: 0.9 }`;
const BODY = `<main><h1>Lost</h1><p role="status" id="help">Ours</p><b id="best">1</b><b id="board" class="game x">2</b>
  <button>Mine</button><a href="/about/">About</a><canvas></canvas></main><footer>End</footer>`;

const clashingSite = (extra = {}) => folderWith({
  '404.html': `<!doctype html><html lang="en"><head><title>Lost</title><link rel="stylesheet" href="/site.css"></head><body>${BODY}</body></html>`,
  'site.css': STYLE,
  'index.html': '<!doctype html><title>Home</title><a href="/about/">About</a>',
  'about/index.html': '<!doctype html><title>About &lt;b&gt;us</title>',
  ...extra,
});

/** The markup and styles of the owner's elements, less the sizes that more content changes. */
const ownersPart = (page) => page.evaluate(() => [...document.querySelectorAll('html, body, body *:not([data-ampgen-embed], [data-ampgen-embed] *)')].map((element) => {
  const style = getComputedStyle(element);
  const kept = [...style].filter((name) => !/height|block-size|origin/.test(name));
  return [element.children.length ? element.tagName : element.outerHTML, ...kept.map((name) => `${name}:${style.getPropertyValue(name)}`)];
}));

async function beforeAndAfter(t, site, game, options) {
  const address = `${await host(t, site, options)}abuot`;
  const before = await ownersPart(await open(t, address));
  ampgen(site, 'embed', '404.html', '--game', game);
  return [before, await open(t, address)];
}

test(`tron runs under ${STRICT}, leaves the page and its keys alone, and follows its dark mode`, async (t) => {
  const [before, page] = await beforeAndAfter(t, clashingSite(), 'tron', { policy: STRICT });
  assert.deepEqual(await suggestions(page), [['About <b>us', '/about/']]);
  await page.evaluate(() => addEventListener('keydown', (event) => (window.heard = `${window.heard ?? ''}${event.key}${event.defaultPrevented ? '!' : ''}`)));
  const status = page.locator('.bar [role=status]');
  await page.keyboard.press('s');
  assert.equal(await status.textContent(), 'Steer to start');
  await page.locator('.stage canvas').press('w');
  await status.filter({ hasNotText: 'Steer to start' }).waitFor();
  assert.equal(await page.evaluate(() => window.heard), 's');
  assert.deepEqual([await ownersPart(page), page.errors], [before, []]);

  const look = () => page.locator('[data-restart]').evaluate((button) => ['fontFamily', 'color', 'backgroundColor'].map((name) => getComputedStyle(button)[name]));
  assert.deepEqual(await look(), ['Georgia, serif', 'rgb(17, 34, 51)', 'rgb(241, 242, 227)']);
  await page.evaluate(() => document.body.classList.add('dark'));
  assert.deepEqual(await look(), ['Georgia, serif', 'rgb(238, 238, 238)', 'rgb(29, 37, 44)']);
});

test('in a page that is not AMP, tic-tac-toe plays in a frame that fits it and looks like the page', needsRuntime, async (t) => {
  const [before, page] = await beforeAndAfter(t, clashingSite(), 'tictactoe-solo');
  const frame = page.frames()[1];
  await ampIsReady(frame);
  await play(frame, 4);
  await page.evaluate(() => document.body.classList.add('dark'));
  const look = await frame.$eval('.status', (status) => ['fontFamily', 'color'].map((name) => getComputedStyle(status)[name]));
  assert.deepEqual(look, ['Georgia, serif', 'rgb(238, 238, 238)']);
  assert.ok(await frame.$eval('.controls', (controls) => innerHeight - controls.getBoundingClientRect().bottom).then((gap) => gap >= 0 && gap < 10));
  await page.evaluate(() => document.body.removeAttribute('class'));
  assert.deepEqual([await ownersPart(page), page.errors], [before, []]);
});

const ampHead = fs.readFileSync(path.join(defaultSite, '404.html'), 'utf8').split('<style amp-custom>')[0].replace(/<meta name="generator".*/, '');
const ampPage = (head, body) => `${head}</head><body>${body}</body></html>`;
const BOUND = '<amp-state id="board"><script type="application/json">"mine"</script></amp-state><main><p id="own" class="status x" [text]="board">mine</p></main>';

test('an AMP page stays valid, whatever its head has', () => {
  const bare = ampHead.replace(/<script async custom-element.*/, '');
  const optimized = bare.replace('<html amp', '<html amp transformed="self;v=1" i-amphtml-layout i-amphtml-binding').replace('<title>', '<style amp-runtime i-amphtml-version="012110290545003"></style><title>');
  const modules = optimized.replace(/<script async src.*/, '<script async type="module" crossorigin="anonymous" src="https://cdn.ampproject.org/lts/v0.mjs"></script><script async nomodule crossorigin="anonymous" src="https://cdn.ampproject.org/lts/v0.js"></script>');
  for (const html of [ampPage(bare, '<h1>Lost</h1>'), ampPage(modules, '<main></main>'), ampPage(`${ampHead}<style amp-custom>${STYLE}</style>`, BOUND)]) {
    for (const game of ['tictactoe', 'tictactoe-solo']) {
      const site = clashingSite({ '404.html': html, 'ampgen.toml': 'site.lang = "ar"\nsite.accent = "#c33"\nnot_found = { search = "/s?q={query}", message = "No {path}" }' });
      ampgen(site, 'embed', '404.html', '--game', game);
      assert.deepEqual(problems(site, '404.html'), []);
    }
  }
  const site = clashingSite();
  ampgen(site, 'embed', '404.html');
  assert.deepEqual(problems(site, '404.ampgen.html'), []);
});

test("in an AMP page, the game shares no state or style with the page's own", needsRuntime, async (t) => {
  const site = clashingSite({ '404.html': ampPage(`${ampHead}<style amp-custom>${STYLE}</style>`, BOUND) });
  ampgen(site, 'embed', '404.html');
  const page = await open(t, `${await host(t, site)}gone`);
  await ampIsReady(page);
  await play(page, 4);
  const style = (selector) => page.$eval(selector, (element) => ['color', 'opacity', 'fontWeight'].map((name) => getComputedStyle(element)[name]));
  assert.deepEqual(await style('#own'), ['rgb(255, 0, 0)', '0.9', '400']);
  assert.deepEqual(await style('[data-cell].x'), ['rgb(17, 34, 51)', '1', '700']);
  assert.deepEqual([await page.textContent('#own'), page.errors], ['mine', []]);
});

test('a message that is centred in the window stays where it is, with the game below it', async (t) => {
  for (const style of ['body { display: flex }', 'main { display: flex; flex-direction: column }', 'body { display: grid }']) {
    const site = clashingSite({ 'site.css': `${style.replace('}', '; place-content: center; align-items: center; height: 100vh; margin: 0 }')}`, '404.html':
      `<!doctype html><link rel="stylesheet" href="/site.css"><body>${style.startsWith('main') ? '<main><h1>Lost</h1></main>' : '<h1>Lost</h1>'}</body>` });
    const address = `${await host(t, site)}abuot`;
    const box = async (page, selector) => page.locator(selector).boundingBox();
    const viewport = { width: 375, height: 500 };
    const before = await box(await open(t, address, { viewport }), 'h1');
    ampgen(site, 'embed', '404.html', '--game', 'tron');
    const page = await open(t, address, { viewport });
    await suggestions(page);
    const [heading, link, stage] = [await box(page, 'h1'), await box(page, '[data-suggestions] a'), await box(page, '.stage')];
    assert.deepEqual(heading, before, style);
    assert.ok(link.y > heading.y + heading.height && stage.width > 300, style);
  }
});

test(`under ${STRICT}, the frame goes and the suggestions stay`, async (t) => {
  const [, page] = await beforeAndAfter(t, clashingSite(), 'tictactoe', { policy: STRICT });
  await page.locator('iframe').waitFor({ state: 'detached' });
  assert.deepEqual([await suggestions(page), await page.getByText('have a game').count()], [[['About <b>us', '/about/']], 0]);
});
