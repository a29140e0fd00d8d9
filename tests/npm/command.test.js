import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { newFolder } from '../browser/support.js';
import { binary, command, env, packed, project, root } from './installed.js';

function contents(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(files.sort().map((name) => [name, fs.readFileSync(path.join(folder, name), 'latin1')]));
}

/** Runs the binary and the package, each on its own copy of the cases, and compares all that they leave. */
function compare(line, status, { input, files = {}, variables } = {}) {
  const [native, packaged] = [binary, command].map((program) => {
    const cwd = newFolder();
    for (const name of ['lint', 'template', 'input', 'wiring', 'scenarios']) fs.cpSync(path.join(root, 'tests/cases', name), path.join(cwd, name), { recursive: true });
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
    const args = Array.isArray(line) ? line : line.split(' ');
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env: { ...env, ...variables }, input, encoding: 'latin1', maxBuffer: 1 << 28 });
    return { status, stdout, stderr, files: contents(cwd) };
  });
  assert.equal(native.status, status, native.stderr);
  assert.deepEqual(packaged, native);
}

for (const [line, status] of [
  ...['human', 'short', 'json', 'github', 'sarif'].map((format) => [`lint --warn all --format ${format} lint template wiring scenarios`, 1]),
  ['lint input', 1],
  ['lint --diff lint template', 1],
  ['lint --fix lint template input', 1],
  ['lint --whole-site --exclude *.php --include *.md template', 1],
  ['lint gone.html', 2],
  ['lint --no-such-flag', 2],
  ['test scenarios', 0],
  ['test --format json scenarios', 0],
  ['explore --format json scenarios/gallery.html', 0],
  ['build', 0],
  ['build --only email --out mail', 0],
  ['build --check', 1],
  ['init', 0],
  ['count --tree a.b[1]+2', 0],
  ['eval [pow(2,0.5),log(3),random(),(1.005).toFixed(2)]', 0],
  ['explain operand-limit', 0],
  ['hosting nginx', 0],
  ['completions zsh', 0],
  ['--help', 0],
  ['--version', 0],
]) {
  test(`as the binary: ${line}`, () => compare(line, status));
}

test('as the binary: embed', () => compare('embed 404.html', 0, { files: { '404.html': '<html><body><main>Lost</main></body></html>' } }));

test('as the binary: standard input, in colour', () => compare('lint -', 1, { input: '<p [text]="\'é\' === 1">', variables: { CLICOLOR_FORCE: '1' } }));

test('as the binary: input at and past each limit', () => {
  const expressions = [250, 100_000].flatMap((n) => [`${'('.repeat(n)}a${')'.repeat(n)}`, `${'['.repeat(n)}a${']'.repeat(n)}`, `${'!'.repeat(n)}a`, `${'a?b:'.repeat(n)}c`]);
  expressions.push(...[1999, 100_000].flatMap((n) => [`a${'+a'.repeat(n)}`, `a${'.b'.repeat(n)}`]));
  compare('lint --format json -', 1, { input: expressions.map((text) => `<p [text]="${text}"></p>`).join('\n') });
  compare('lint --dialect liquid -', 0, { input: `${'{% if a %}<div>'.repeat(20_000)}<p [text]="a === 1">` });
  compare('lint -', 2, { input: ' '.repeat(17 << 20) });
  compare(['eval', `1${'+1'.repeat(1999)}`], 0);
});

test('npx finds it, and `serve` points to the binary', () => {
  const { status, stderr } = spawnSync('npx', ['--no', 'ampgen', 'serve'], { cwd: project, env, encoding: 'utf8' });
  assert.equal(status, 2);
  assert.match(stderr, /binary/);
});

test('the package is small, and runs nothing as it installs', () => {
  assert.ok(fs.statSync(packed).size < 2.5 * 2 ** 20, `${fs.statSync(packed).size} bytes`);
  const { scripts, dependencies } = JSON.parse(fs.readFileSync(path.join(project, 'node_modules/ampgen/package.json')));
  assert.deepEqual([scripts, dependencies], [undefined, undefined]);
});
