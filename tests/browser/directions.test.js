// "Did you mean", the search box, and the address in the owner's text.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { match } from '../../templates/scripts/directions/match.js';
import { JUNK, MISTAKES, seeded } from './mistakes.js';
import { folderWith, host } from './sites.js';
import { ampIsReady, ampgen, needsRuntime, open, play } from './support.js';

const PATHS = `about/ faq/ login/ info/ env/ config/ admin/users/ guide/installation/ guide/getting-started.html de/guide/installation/
  blog/2024/how-to-brew-cold-coffee/ blog/page/2/ shop/café-crème/ docs/node.js/ 日本語/案内/
  wordpress-migration/ статьи/как-установить-программу/`.split(/\s+/);
const site = { base: '/site/', pages: [['', 'Home'], ['intro/', 'First steps'], ...PATHS.map((path) => [path, ''])] };
const offered = (address) => match(`/site/${address}`, site).map(([path]) => path);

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
  for (const address of [...JUNK, 'products/2', '%zz', '%00', ';;;', 'remote/login', 'a'.repeat(5000), 'about.png']) assert.deepEqual(match(`/site/${address}`, plain), [], address);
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
    `mailto:a@example.com?subject=${encodeURIComponent(inUrl)}&body=https%3A%2F%2Ffrom.example%2F`,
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
