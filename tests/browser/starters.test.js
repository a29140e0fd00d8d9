// `ampgen embed` on the starter sites of real generators. AMPGEN_SITES names them, or is `all`.
// SCREENSHOTS names a folder for a picture of each.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { host } from './sites.js';
import { STARTERS, starter } from './starters.js';
import { ampgen, open } from './support.js';

const FEW = process.env.CI ? 'next vitepress centred react-router vue-router' : 'centred';
const wanted = process.env.AMPGEN_SITES ?? FEW;
const SCREENS = { phone: { width: 390, height: 664 }, desktop: { width: 1280, height: 720 } };

const foreign = (page) => new Set(page.requests.filter((url) => /^http/.test(url) && !url.includes('//127.0.0.1')));
const unseen = (after, before) => [...after].filter((item) => ![...before].includes(item));

async function settled(t, address, options) {
  const page = await open(t, address, { waitUntil: 'networkidle', ...options });
  await page.waitForTimeout(300);
  return page;
}

/** Whether all of the element's text is in the first screen, with nothing over it. */
const isInView = (locator) => locator.evaluate((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const { left, right, top, bottom } = range.getBoundingClientRect();
  const onTop = element.getRootNode().elementFromPoint(left + 4, (top + bottom) / 2);
  return scrollY === 0 && left >= 8 && right <= innerWidth - 8 && top >= 0 && bottom <= innerHeight && element.contains(onTop);
});

async function leaveAndReturn(page, link) {
  const suggestions = page.locator('[data-suggestions] a');
  const lost = page.url();
  await link.click();
  await page.waitForURL((url) => url.href !== lost);
  await page.waitForTimeout(500);
  assert.deepEqual([await suggestions.count(), await page.locator('[data-cell]').count()], [0, 0]);
  await page.goBack();
  await suggestions.first().waitFor();
}

for (const name of wanted === 'all' ? Object.keys(STARTERS) : wanted.split(' ')) {
  test(`${name}: the meant page is in the first screen, and the game plays and leaves`, async (t) => {
    const { base, mistyped, meant, heading, router_link: routerLink, page: file = '404.html', flags = [] } = STARTERS[name];
    const site = starter(name);
    const address = new URL(mistyped, await host(t, site, { base, fallback: file })).href;
    const before = await settled(t, address);
    ampgen(site, 'embed', file, ...flags);

    for (const [screen, viewport] of Object.entries(SCREENS)) {
      const page = await settled(t, address, { viewport });
      const suggestion = page.locator(`[data-suggestions] a[href="${meant}"]`);
      await suggestion.waitFor();
      for (const colorScheme of process.env.SCREENSHOTS ? ['light', 'dark'] : []) {
        const pictured = await settled(t, address, { viewport, colorScheme });
        await pictured.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}-${screen}-${colorScheme}.png`), fullPage: true });
        await pictured.close();
      }
      assert.ok(await isInView(suggestion), `${screen}: the suggestion`);
      assert.ok(await isInView(page.locator('h1', { hasText: heading }).last()), `${screen}: the heading`);
      assert.ok((await suggestion.boundingBox()).height >= 44);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${screen}: it scrolls sideways`);
      await page.locator('[data-cell]').nth(4).click();
      assert.equal(await page.locator('[data-cell]').nth(4).textContent(), '⚡');
      assert.deepEqual([unseen(page.errors, before.errors), unseen(foreign(page), foreign(before))], [[], []]);

      await leaveAndReturn(page, suggestion);
      if (routerLink) await leaveAndReturn(page, page.locator(routerLink).first());
      await page.close();
    }
  });
}
