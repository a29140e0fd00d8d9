// Times the first test of coffee-order.amptest.toml in Chromium, on AMP's real runtime.
// Usage: node benches/scenario.js RUNTIME_DIR, which holds v0.js, ww.js and the extensions in v0/.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const RUNS = 10;
const html = fs.readFileSync(path.join(import.meta.dirname, '../tests/cases/scenarios/coffee-order.html'));
const headers = { 'access-control-allow-origin': 'https://scenario.test', 'access-control-allow-credentials': 'true' };

function answer(route) {
  const url = new URL(route.request().url());
  const script = path.join(process.argv[2], url.pathname.replace(/^\/(dist|rtv\/\d+)\//, '/').replace('.max.js', '.js'));
  if (url.pathname === '/') return route.fulfill({ contentType: 'text/html', body: html });
  if (url.pathname === '/order') return route.fulfill({ headers, json: { ref: 'A7', ships: { day: 'Monday' } } });
  return fs.existsSync(script) ? route.fulfill({ headers, path: script }) : route.abort();
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
const start = performance.now();
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.route('**', answer);
  await page.goto('https://scenario.test/');
  await page.click('[option=peru][role=option]');
  await page.click('#next');
  await page.selectOption('#bags', '2');
  await page.getByText('$22.00').waitFor();
  await page.click('#gift');
  await page.click('#send');
  assert.equal(await page.textContent('#thanks p'), 'Order A7 ships on Monday.');
  await page.close();
}
console.log(`Chromium: ${((performance.now() - start) / RUNS).toFixed(0)} ms for one run`);
await browser.close();
