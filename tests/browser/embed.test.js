// `ampgen embed`, in the pages of real site generators and in pages made to clash with it.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { seeded } from './mistakes.js';
import { GENERATORS, folderWith, generate, host } from './sites.js';
import { ampIsReady, ampgen, buildSite, careless, defaultSite, needsRuntime, open, play, playOut } from './support.js';
import { problems } from './validator.js';

const STRICT = "default-src 'self'";
const suggestions = async (page) => {
  await page.locator('[data-suggestions] a').first().waitFor();
  return page.$$eval('[data-suggestions] a', (links) => links.map((link) => [link.textContent, link.pathname]));
};

const nextFrames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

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
const ownersPart = (page) => page.evaluate(() => [...document.querySelectorAll('html, body, body *')].map((element) => {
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
  const status = page.locator('.stage [role=status]');
  await page.keyboard.press('s');
  assert.equal(await status.textContent(), 'Steer to start');
  await page.locator('.stage canvas').press('w');
  await status.filter({ hasNotText: 'Steer to start' }).waitFor();
  assert.equal(await page.evaluate(() => window.heard), 's');
  assert.deepEqual([await ownersPart(page), page.errors], [before, []]);

  const look = () => page.locator('[data-restart]').evaluate((button) => ['fontFamily', 'color', 'backgroundColor'].map((name) => getComputedStyle(button)[name]));
  assert.deepEqual(await look(), ['Georgia, serif', 'rgb(17, 34, 51)', 'rgb(241, 242, 227)']);
  await page.evaluate(() => document.body.classList.add('dark'));
  await nextFrames(page);
  assert.deepEqual(await look(), ['Georgia, serif', 'rgb(238, 238, 238)', 'rgb(29, 37, 44)']);
});

test(`tic-tac-toe runs under ${STRICT}, calls nobody and leaves the page alone`, async (t) => {
  const [before, page] = await beforeAndAfter(t, clashingSite(), 'tictactoe-solo', { policy: STRICT });
  await page.click('[data-level=hard]');
  assert.match(await playOut(page.locator('.play'), careless), /^You lose$|draw$/);
  assert.deepEqual([await ownersPart(page), page.errors, page.requests.filter((url) => !url.includes('127.0.0.1'))], [before, [], []]);
});

/** All that the game shows, and says to a screen reader. */
const gameState = (page) => page.$eval('.game:has([data-cell])', (game) => [game, ...game.querySelectorAll('[role=status], button')].map((element) =>
  [element.matches('.game') || element.textContent, ...['class', 'aria-label', 'aria-disabled', 'aria-pressed'].map((name) => element.getAttribute(name) || '')].join()));

const BOARDS = [['tictactoe', ''], ['tictactoe', 'tictactoe = { width = 5, height = 4, in_a_row = 3, marks = ["\'}", "</b>"] }'], ['tictactoe-solo', '']];
for (const [game, config] of BOARDS) {
  test(`${game} ${config} plays as the AMP page does`, needsRuntime, async (t) => {
    const site = clashingSite({ 'ampgen.toml': config });
    ampgen(site, 'embed', '404.html', '--game', game);
    // AMP's worker draws the computer's replies too, so both get the same number each time.
    const fixed = 'Math.random = () => 0.3;';
    const plain = await open(t, `${await host(t, site)}gone`, { before: fixed });
    const amp = await open(t, `${game}.html`, { site: buildSite(config, '--only', game), beforeWorker: fixed });
    await ampIsReady(amp);
    const random = seeded(7);
    const buttons = (page) => page.locator('.game:has([data-cell]) button');
    const count = await buttons(amp).count();
    for (let tap = 0; tap < 60; tap++) {
      const index = Math.floor(random() * count);
      for (const page of [plain, amp]) await buttons(page).nth(index).dispatchEvent('click');
      const wanted = await gameState(plain);
      for (let tries = 0; tries < 100 && `${await gameState(amp)}` !== `${wanted}`; tries++) await amp.waitForTimeout(20);
      assert.deepEqual(await gameState(amp), wanted);
    }
  });
}

const ampHead = fs.readFileSync(path.join(defaultSite, '404.html'), 'utf8').split('<style amp-custom>')[0].replace(/<meta name="generator".*/, '');
const ampPage = (head, body) => `${head}</head><body>${body}</body></html>`;
const BOUND = '<amp-state id="board"><script type="application/json">"mine"</script></amp-state><main><p id="own" class="status x" [text]="board">mine</p></main>';

test('an AMP page stays valid, whatever its head has', () => {
  const bare = ampHead.replace(/<script async custom-element.*/, '');
  const optimized = bare.replace('<html amp', '<html amp transformed="self;v=1" i-amphtml-layout i-amphtml-binding').replace('<title>', '<style amp-runtime i-amphtml-version="012110290545003"></style><title>');
  const modules = optimized.replace(/<script async src.*/, '<script async type="module" crossorigin="anonymous" src="https://cdn.ampproject.org/lts/v0.mjs"></script><script async nomodule crossorigin="anonymous" src="https://cdn.ampproject.org/lts/v0.js"></script>');
  for (const html of [ampPage(bare, '<h1>Lost</h1>'), ampPage(modules, '<main></main>'), ampPage(`${ampHead}<style amp-custom>${STYLE}</style>`, BOUND)]) {
    for (const game of ['tictactoe', 'tictactoe-solo', 'none']) {
      const site = clashingSite({ '404.html': html, 'ampgen.toml': 'site.lang = "ar"\nsite.accent = "#c33"\nnot_found = { search = "/s?q={query}", message = "No {path}" }' });
      ampgen(site, 'embed', '404.html', '--game', game);
      assert.deepEqual(problems(site, '404.html'), []);
    }
  }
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

const CENTRED = 'height: 100vh; margin: 0; place-content: center; align-items: center; text-align: center';
const LAYOUTS = {
  'a row': [`body { display: flex; ${CENTRED} }`, '<h1>Lost</h1>'],
  'a column above a footer': [`main { display: flex; flex-direction: column; ${CENTRED} }`, '<main><h1>Lost</h1><p>Sorry</p></main><footer>End</footer>'],
  'a grid that hides what spills': [`body { display: grid; overflow: hidden; ${CENTRED} }`, '<h1>Lost</h1>'],
  'a box in the middle': ['div { position: fixed; top: 50%; left: 50%; transform: translate(-50%, -50%) }', '<div><h1>Lost</h1></div>'],
  'a long page with no margin': ['* { all: unset } body, h1, p, div, footer { display: block } div { height: 2000px }', '<h1>Lost</h1><p>Sorry</p><div>More</div><footer>End</footer>'],
  'a message of at most two lines': ['p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden } div { height: 900px }', '<h1>Lost</h1><p>Sorry</p><div>More</div><footer>End</footer>'],
  'a narrow card that clips': ['main { margin: auto; width: 270px; overflow: hidden }', '<main><h1>Lost</h1></main>'],
  'a message below a fixed menu': [`nav { position: fixed; inset: 0 0 auto; height: 90px; background: red } main { display: grid; ${CENTRED} }`, '<nav>Menu</nav><main><h1>Lost</h1></main>'],
  'a card in a window that hides what spills': [`body { display: flex; overflow: hidden; ${CENTRED} } div { padding: 80px 0 }`, '<div><h1>Lost</h1></div>'],
  'a box in the middle above a footer': ['div { position: absolute; top: 50%; left: 50%; transform: translate(-50%, -50%) } footer { position: absolute; inset: auto 0 0; padding: 9px }', '<div><h1>Lost</h1></div><footer>End</footer>'],
  'a page with a fixed bar at its foot': ['aside { position: fixed; inset: auto 0 0; height: 120px; background: red }', '<main><h1>Lost</h1></main><aside>Cookies</aside>'],
  'a message before a placed picture': ['div { position: fixed; inset: 0; background: #def } h1 { position: relative }', '<div></div><h1>Lost</h1>'],
  'a table': ['table { width: 100%; height: 100vh }', '<table><td align=center><h1>Lost</h1></table>'],
};
for (const [name, [style, body]] of Object.entries(LAYOUTS)) {
  test(`in ${name}, the suggestion is by the heading, and the game covers nothing`, async (t) => {
    const site = clashingSite({ 'site.css': style, '404.html': `<!doctype html><head><link rel="stylesheet" href="/site.css"></head><body>${body}</body>` });
    ampgen(site, 'embed', '404.html');
    const page = await open(t, `${await host(t, site)}abuot`, { viewport: { width: 320, height: 568 } });
    await suggestions(page);
    const box = (selector) => page.locator(selector).boundingBox();
    const heading = await page.$eval('h1', (h1) => {
      const words = document.createRange();
      words.selectNodeContents(h1);
      return words.getBoundingClientRect().toJSON();
    });
    const [link, board] = [await box('[data-suggestions] a'), await box('.board')];
    assert.ok(heading.y >= 0 && link.y >= heading.y + heading.height && board.y >= link.y + link.height);
    assert.ok(link.y + link.height <= 568);
    assert.equal(await page.evaluate(({ x, y }) => document.elementFromPoint(x + 4, y + 4).localName, heading), 'h1');
    await page.locator('[data-suggestions] a').click({ trial: true });
    await page.locator('[data-cell]').first().click({ trial: true, position: { x: 2, y: 30 } });
    assert.ok(board.x >= 8 && board.x + board.width <= 312 && board.width > 250);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const footer of await page.locator('footer').all()) assert.ok((await footer.boundingBox()).y > board.y + board.height);
    await page.mouse.wheel(0, 3000);
    await page.click('[data-restart]');
  });
}

const lostPage = async (t, style, body) => {
  const site = clashingSite({ '404.html': `<!doctype html><style>${style}</style><body>${body}</body>` });
  ampgen(site, 'embed', '404.html');
  const page = await open(t, `${await host(t, site)}abuot`, { viewport: { width: 390, height: 664 } });
  await suggestions(page);
  return page;
};

test("the suggestion follows the message, and not the site's own heading", async (t) => {
  for (const message of ['<h2 id=own>Hoppla</h2>', '<main><h3 id=own>404</h3></main>', '<div><div id=own>Not found</div></div>']) {
    const page = await lostPage(t, 'footer { margin-top: 100vh }', `<header><h1>Acme</h1><p>Since 1920</p></header>${message}<footer>End</footer>`);
    const [own, link] = [await page.locator('#own').boundingBox(), await page.locator('[data-suggestions] a').boundingBox()];
    assert.ok(link.y > own.y && link.y < 400, message);
  }
});

test('on a dark page that colours only the lines of its message, the text is light too', async (t) => {
  for (const [style, expected] of [
    ['body { background: #111 } h1, p { color: #eee }', 'rgb(238, 238, 238)'],
    ['main { background: linear-gradient(#012, #234) } h1, p { color: #fff }', 'rgb(255, 255, 255)'],
    ['h1 { color: #f4f4f4 } p { color: #999 }', 'rgb(0, 0, 0)'],
  ]) {
    const page = await lostPage(t, style, '<main><h1>Lost</h1><p>Sorry</p></main>');
    assert.equal(await page.$eval('.status', (status) => getComputedStyle(status).color), expected, style);
  }
});

test('a game that comes while the message zooms in ends up in line with it', async (t) => {
  const page = await lostPage(t, 'main { text-align: center; animation: zoom 99s paused } @keyframes zoom { from { scale: 0.3 } }', '<main><h1>Lost</h1></main>');
  await page.$eval('main', (main) => main.getAnimations()[0].finish());
  await nextFrames(page);
  const { x, width } = await page.locator('.board').boundingBox();
  assert.equal(Math.round(x + width / 2), 195);
});

test('in centred text, a canvas lies on its stage', async (t) => {
  const site = clashingSite({ '404.html': '<!doctype html><body><main style="text-align: center"><h1>404</h1></main></body>' });
  ampgen(site, 'embed', '404.html', '--game', 'memory');
  const page = await open(t, `${await host(t, site)}abuot`);
  assert.deepEqual(await page.locator('canvas').boundingBox(), await page.locator('.stage').boundingBox());
});

test('a game survives a new rendering of the page, leaves with the address, and is back after Back', async (t) => {
  const [, page] = await beforeAndAfter(t, clashingSite(), 'tictactoe');
  const render = (heading) => page.evaluate((html) => (document.body.innerHTML = html), `<main><h1>${heading}</h1></main>`);
  await page.locator('[data-cell]').first().click();
  await render('Lost');
  assert.equal(await page.locator('[data-cell]').first().textContent(), '⚡');
  await page.evaluate(() => history.pushState(0, '', '/about/'));
  await render('About');
  await nextFrames(page);
  assert.equal(await page.locator('.board').count(), 0);
  await page.goBack();
  await nextFrames(page);
  assert.equal(await page.locator('.board').count(), 0);
  await render('Lost');
  assert.equal(await page.locator('[data-cell]').first().textContent(), '⚡');
});

test("an empty page that is also the fallback for the router's own pages shows nothing on those", async (t) => {
  const site = clashingSite({
    '404.html': '<!doctype html><head><script defer src="/app.js"></script></head><body></body>',
    'app.js': "document.body.innerHTML = location.pathname.startsWith('/user/') ? '<h1>Ada</h1>' : '<h1>Error 404</h1>';",
  });
  ampgen(site, 'embed', '404.html');
  const origin = await host(t, site);
  await suggestions(await open(t, `${origin}abuot`));
  assert.equal(await (await open(t, `${origin}user/ada`, { waitUntil: 'networkidle' })).locator('.column').count(), 0);
});

test("a long address wraps, a report has it as it read, and the search box keeps its keys from the page's shortcuts", async (t) => {
  const config = '[site]\nlinks = [["Report", "mailto:a@b.example?body={path}"]]\n[not_found]\nsearch = "/s?q={query}"\nmessage = "Nothing at {path}"';
  const site = clashingSite({ 'ampgen.toml': config });
  ampgen(site, 'embed', '404.html', '--game', 'none');
  const address = `/größe/${'a'.repeat(200)}?b=c%26d&e=é`;
  const page = await open(t, new URL(address, await host(t, site)).href, { viewport: { width: 320, height: 568 } });
  assert.equal(new URL(await page.getByText('Report').getAttribute('href')).searchParams.get('body'), address);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  for (const control of await page.locator('.column :is(a, input, button)').all()) assert.ok((await control.boundingBox()).height >= 44);
  await page.evaluate(() => addEventListener('keydown', (event) => event.preventDefault()));
  await page.getByRole('searchbox').clear();
  await page.keyboard.type('s/');
  assert.equal(await page.getByRole('searchbox').inputValue(), 's/');
});

test('without JavaScript, neither kind of page shows a board or half a sentence', async (t) => {
  for (const html of [`<body>${BODY}</body>`, ampPage(ampHead, BODY)]) {
    const site = clashingSite({ '404.html': html, 'ampgen.toml': 'not_found.message = "Nothing at {path}."' });
    const shown = async () => (await open(t, `${await host(t, site)}gone`, { javaScriptEnabled: false })).locator('body').innerText();
    const before = await shown();
    ampgen(site, 'embed', '404.html');
    assert.equal(await shown(), before);
  }
});
