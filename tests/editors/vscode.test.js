// The packed extension, installed in code-server and used in Chromium.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../browser/sites.js';
import { findProgram, open } from '../browser/support.js';
import { binary } from '../npm/installed.js';

const codeServer = findProgram('code-server');
const SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'workbench.enableExperiments': false,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'breadcrumbs.enabled': false,
  'editor.stickyScroll.enabled': false,
  'files.autoSave': 'off',
  'files.associations': { '*.njk': 'html' },
  'html.validate.scripts': false,
};

/** Starts code-server with the extension, and gives its address. */
async function serve(t) {
  const home = folderWith({ 'data/User/settings.json': JSON.stringify(SETTINGS) });
  const built = path.join(binary, '../../vscode');
  const flags = ['--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`];
  // It needs the Node.js that it came with, and an empty gallery keeps it from asking a marketplace.
  const env = { PATH: [path.dirname(codeServer), process.env.PATH].join(path.delimiter), HOME: home, EXTENSIONS_GALLERY: '{}' };
  execFileSync(codeServer, [...flags, '--install-extension', path.join(built, fs.readdirSync(built).find((name) => name.endsWith('.vsix')))], { env });
  const offline = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
  const server = spawn(codeServer, [...flags, ...offline], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => process.kill(-server.pid));
  for await (const [data] of on(server.stdout, 'data')) {
    const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(data);
    if (address) return address[0];
  }
}

test('VS Code shows, fixes, completes, and follows the config', { skip: !codeServer && 'code-server is not installed' }, async (t) => {
  const folder = folderWith({ 'my mail/order.njk': fs.readFileSync(path.join(import.meta.dirname, 'page.njk')) });
  const page = await open(t, `${await serve(t)}?${new URLSearchParams({ folder })}`, { viewport: { width: 1000, height: 500 } });
  page.setDefaultTimeout(60_000);
  const lines = page.locator('.view-lines').first();
  const goTo = async (place) => {
    await page.keyboard.press('Control+g');
    await page.keyboard.type(`${place}\n`, { delay: 50 });
  };
  await page.getByRole('treeitem', { name: 'my mail' }).click();
  await page.getByRole('treeitem', { name: 'order.njk' }).dblclick();
  await lines.getByText('7/50').waitFor();
  await page.locator('.squiggly-error').waitFor();
  await page.keyboard.press('Control+b');

  await goTo('17:999');
  await page.keyboard.type('\n<p [text]="order.', { delay: 50 });
  await page.locator('.suggest-widget').getByText('sizes').waitFor();
  assert.deepEqual(await page.locator('.suggest-widget .label-name').allTextContents(), ['cups', 'price', 'sizes']);
  await page.keyboard.type('si', { delay: 200 });
  await page.keyboard.press('Tab');
  await lines.getByText('"order.sizes"').waitFor();
  await lines.getByText('3/50', { exact: true }).waitFor();
  await page.keyboard.press('End');
  await page.keyboard.type('>', { delay: 200 });

  await goTo('14:21');
  if (process.env.SCREENSHOTS) {
    await page.keyboard.press('Control+k');
    await page.keyboard.press('Control+i');
    await page.locator('.monaco-hover').getByText('did you mean').waitFor();
    await page.waitForTimeout(1500);
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, 'editor.png') });
    await page.keyboard.press('Escape');
  }
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget').getByText('Change to').waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.squiggly-error').waitFor({ state: 'detached' });

  fs.writeFileSync(path.join(folder, 'ampgen.toml'), 'max_operands = 10');
  await lines.getByText('7/10').waitFor();
  await page.locator('.squiggly-error').first().waitFor();
});
