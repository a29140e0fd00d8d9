// The package's paths, with Windows's separators and drive letters.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../browser/sites.js';
import { command, env } from './installed.js';

const site = (folder) => ({
  [`${folder}/404.html`]: '<html><body>Lost</body></html>',
  [`${folder}/index.html`]: '<title>Home</title><a href="guide/">',
  [`${folder}/guide/index.html`]: '<title>Guide</title>',
});

function run(files, ...args) {
  const drives = fs.realpathSync(folderWith({ 'C/work/index.html': '<title>Unpublished</title>', ...files }));
  const options = { cwd: path.join(drives, 'C/work'), env: { ...env, DRIVES: drives }, encoding: 'utf8' };
  const result = spawnSync(process.execPath, ['--require', path.join(import.meta.dirname, 'windows.cjs'), command, ...args], options);
  return { ...result, read: (name) => fs.readFileSync(path.join(drives, name), 'utf8') };
}

for (const [folder, ...args] of [
  ['C/work/public', 'public\\404.html'],
  ['C/work/public', '.\\public\\404.html', '--root=public\\'],
  ['C/work/public', 'C:public\\404.html'],
  ['D/my site', 'd:\\my site\\404.html', '--root', 'D:/my site'],
  ['D/www', '\\\\?\\D:\\www\\404.html'],
  ['D', 'D:\\404.html'],
]) {
  test(`embed ${args.join(' ')}`, () => {
    const { status, stderr, read } = run(site(folder), 'embed', ...args);
    assert.equal(status, 0, stderr);
    assert.deepEqual(JSON.parse(read(`${folder}/404.ampgen.json`)).pages, [['', 'Home'], ['guide/', 'Guide']]);
    assert.match(read(`${folder}/404.html`), /src="\/404\.ampgen\.js/);
  });
}

test('a path in the config may have a drive', () => {
  const { status, stderr, read } = run({ ...site('D/www'), 'C/work/conf/a.toml': "not_found.sitemap = 'D:\\www'" }, 'build', '--only', '404', '--config', 'conf\\a.toml', '--out', 'a\\b');
  assert.equal(status, 0, stderr);
  assert.equal(JSON.parse(read('C/work/a/b/404.ampgen.json')).pages.length, 2);
});

test('lint names and fixes files, and passes over dependencies', () => {
  const broken = '<p [text]="Math.abs(a) + b.c(1)">';
  const { stdout, read } = run({ 'D/src/mail/a.liquid': broken, 'D/src/node_modules/b.html': broken }, 'lint', '--fix', '--format', 'short', '--force-exclude', 'D:\\src\\mail', 'D:\\src\\node_modules\\b.html');
  assert.match(stdout, /^D:\/src\/mail\/a\.liquid:1:\d+: .*\n$/);
  assert.deepEqual([read('D/src/mail/a.liquid'), read('D/src/node_modules/b.html')], [broken.replace('Math.', ''), broken]);
});
