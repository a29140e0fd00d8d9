// "Did you mean", the search box, and the address in the owner's text.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { labelOf } from '../../templates/scripts/directions/labels.js';
import { match } from '../../templates/scripts/directions/match.js';
import { JUNK, MISTAKES, seeded } from './mistakes.js';
import { folderWith, host } from './sites.js';
import { ampIsReady, ampgen, needsRuntime, open, play } from './support.js';

const PATHS = `about/ faq/ login/ info/ env/ config/ admin/users/ guide/installation/ guide/getting-started.html de/guide/installation/
  blog/2024/how-to-brew-cold-coffee/ blog/page/2/ shop/café-crème/ docs/node.js/ 日本語/案内/
  wordpress-migration/ статьи/как-установить-программу/`.split(/\s+/);
const site = { base: '/site/', pages: [['', 'Home'], ['intro/', 'First steps'], ...PATHS.map((path) => [path, ''])] };
const offered = (address) => match(`/site/${address}`, site).guesses.map(([path]) => path);

test('each kind of mistake leads to the page that was meant', () => {
  const random = seeded(7);
  for (const [kind, make] of Object.entries(MISTAKES)) {
    for (const meant of ['guide/installation/', 'guide/getting-started.html', 'blog/2024/how-to-brew-cold-coffee/']) {
      for (let round = 0; round < 50; round++) {
        const address = make(meant, random);
        assert.ok(offered(address).includes(meant), `${kind}: ${address}`);
      }
    }
  }
  for (const [address, meant] of Object.entries({
    'fqa': 'faq/',
    'index.php': '',
    'about.php': 'about/',
    'about.pdf': 'about/',
    'about/&utm_source=mail': 'about/',
    'de/instalation': 'de/guide/installation/',
    'admin/usres': 'admin/users/',
    'Guide/Getting%20Started': 'guide/getting-started.html',
    'shop/cafe-creme': 'shop/café-crème/',
    'docs/Node.js': 'docs/node.js/',
    'brew-cold-coffee': 'blog/2024/how-to-brew-cold-coffee/',
    'first-steps': 'intro/',
    '%E6%A1%88%E5%86%85%E3%80%82': '日本語/案内/',
    [encodeURI('статьи/как-установить-программу').slice(0, -10)]: 'статьи/как-установить-программу/',
    'wordpress-migraton': 'wordpress-migration/',
    'old/node.js/': 'docs/node.js/',
    'guide/installation/amp/': 'guide/installation/',
  })) assert.equal(offered(address)[0], meant, address);
});

test('junk gets nothing', () => {
  const plain = { ...site, pages: site.pages.filter(([path]) => !['info/', 'config/'].includes(path)) };
  for (const address of [...JUNK, 'products/2', '%zz', '%00', ';;;', 'remote/login', 'a'.repeat(5000), 'about.png']) assert.deepEqual(match(`/site/${address}`, plain), { guesses: [], section: undefined }, address);
});

const siteOf = (paths) => ({ base: '/', pages: paths.split(' ').map((path) => [path, '']) });
const found = (address, pages, spoken) => {
  const { guesses, section } = match(address, pages, spoken);
  return `${guesses.map(([path]) => path)} in ${section?.[0]}`;
};

test('a renamed page is found by its words, and any other by its section', () => {
  const docs = siteOf(`about/ installation/ host/host-on-netlify/ host/host-on-render/ demo/ demo/cart/ demo/checkout/ größen/ functions/
    functions/collections/in/ functions/inflect/ functions/inflect/plural/ functions/inflect/single/`.replace(/\s+/g, ' '));
  for (const [address, wanted] of Object.entries({
    '/about-us': 'about/ in undefined',
    '/install': 'installation/ in undefined',
    '/hosting/hosting-on-netlify/': 'host/host-on-netlify/,host/host-on-render/ in undefined',
    '/demo/cartservice/': 'demo/cart/ in demo/',
    '/functions/in/': 'functions/collections/in/ in functions/',
    '/functions/inflect/old/other/': ' in functions/inflect/',
    '/gr%C3%B6ssen': 'größen/ in undefined',
  })) assert.equal(found(address, docs), wanted, address);
});

test("the visitor's language is offered, and another only where theirs lacks the page", () => {
  const shop = siteOf('ar/products/ de/products/ en/products/ ar/careers/ en/careers/ go/intro/ js/intro/');
  assert.equal(found('/de/shop/products/', shop), 'de/products/ in undefined');
  assert.equal(found('/de/careers/', shop, ['de-DE', 'en']), 'en/careers/ in undefined');
  assert.equal(found('/products', shop, ['ar-EG']), 'ar/products/ in undefined');
  assert.equal(found('/old/intro', shop), 'go/intro/,js/intro/ in undefined');
});

test('pages with one title are told apart', () => {
  const pages = [['docs/go/exporters/', 'Exporters'], ['docs/js/exporters/', 'Exporters'], ['docs/', 'Docs']];
  assert.deepEqual(pages.map((page) => labelOf(page, pages)), ['Exporters (go)', 'Exporters (js)', 'Docs']);
});

test('of the pages that two real sites have moved, 70 in 100 are offered', { skip: !process.env.AMPGEN_MOVES && 'AMPGEN_MOVES is not set' }, () => {
  for (const name of ['hugo-docs', 'uv']) {
    const { pages, moves } = JSON.parse(fs.readFileSync(`${process.env.AMPGEN_MOVES}/${name}.json`));
    const right = moves.filter(([old, present]) => match(`/${old}`, { base: '/', pages }).guesses.some(([path]) => path === present));
    assert.ok(right.length >= 0.7 * moves.length, `${name}: ${right.length} of ${moves.length}`);
  }
});

function generated(game) {
  const folder = folderWith({
    'ampgen.toml': `[site]
      links = [["Report {path}", "mailto:a@example.com?subject={path}&body={referrer}"], ["Archive", "/{path}"]]
      [not_found]
      game = "${game}"
      message = "Nothing at {path}."
      sitemap = "sitemap.xml"
      search = "/find/?q={query}"`,
    'sitemap.xml': '<urlset><url><loc>https://example.com/guide/cold-brew/</loc></url></urlset>',
  });
  ampgen(folder, 'build', '--only', '404', '--out', '.');
  return [folder, { policy: ampgen(folder, 'hosting', 'nginx').match(/^# +(default-src.*)/m)[1] }];
}

test('the generated page suggests, searches and reports under its printed policy', async (t) => {
  const address = await host(t, ...generated('tron'));
  const page = await open(t, `${address}Cold_Brew.html`);
  assert.equal(await page.locator('[data-suggestions] a').textContent(), 'Cold brew');
  assert.deepEqual([page.url(), page.errors], [`${address}Cold_Brew.html`, []]);
  await page.getByRole('searchbox').press('Enter');
  await page.waitForURL(`${address}find/?q=cold%20brew`);

  const awkward = '//evil.example/<img src=x onerror=alert(1)>&{referrer}';
  await page.goto(address.slice(0, -1) + awkward, { referer: 'https://from.example/' });
  const inUrl = new URL(page.url()).pathname;
  assert.equal(await page.textContent('.lead'), `Nothing at ${awkward}.`);
  assert.deepEqual(await page.$$eval('.links a', (links) => links.map((link) => link.href)), [
    `mailto:a@example.com?subject=${encodeURIComponent(inUrl.replaceAll('%20', ' '))}&body=https%3A%2F%2Ffrom.example%2F`,
    address + inUrl.slice(2),
  ]);
  assert.deepEqual([await page.locator('img').count(), page.errors], [0, []]);
});

test('a suggestion is linked as the sitemap writes it', async (t) => {
  const addresses = ['catalog?item=12&sort=name', 'a%2Fb/guide/', 'caf%E9/menu/'];
  const folder = folderWith({ 'ampgen.toml': 'not_found = { game = "tron", sitemap = "sitemap.txt" }', 'sitemap.txt': addresses.map((address) => `https://example.com/${address}\n`).join('') });
  ampgen(folder, 'build', '--only', '404', '--out', '.');
  const origin = await host(t, folder);
  for (const [index, lost] of ['catalgo', 'guide', 'menu'].entries()) {
    assert.equal(await (await open(t, origin + lost)).getAttribute('[data-suggestions] a', 'href'), `/${addresses[index]}`);
  }
});

test('with a script, the page is not marked as AMP, and its AMP game still runs', needsRuntime, async (t) => {
  const page = await open(t, `${await host(t, ...generated('tictactoe-solo'))}cold-brew`);
  await page.locator('[data-suggestions] a').waitFor();
  await ampIsReady(page);
  await play(page, 0);
  assert.deepEqual([await page.getAttribute('html', 'amp'), page.errors], [null, []]);
});
