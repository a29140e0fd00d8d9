import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { open } from '../browser/support.js';
import { binary, project, root } from './installed.js';

const write = (name, text) => fs.writeFileSync(path.join(project, name), text);
write('entry.mjs', "export * from 'ampgen';");
const imported = await import(path.join(project, 'entry.mjs'));
const required = createRequire(path.join(project, 'entry.cjs'))('ampgen');

for (const [how, { lint, fix, count, evaluate }] of Object.entries({ imported, required })) {
  test(`${how}: each function answers`, async () => {
    assert.equal((await lint('<p [text]="a === 1">')).diagnostics[0].rule, 'expression-syntax');
    assert.equal(await fix('<p [text]="a + .5">é'), '<p [text]="a + 0.5">é');
    assert.equal(await count('cart.items.length > 0'), 7);
    assert.deepEqual(await evaluate('[n.toFixed(2), 0 / 0, {a: null}]', { n: 5 }), ['5.00', NaN, { a: null }]);
  });
}

test("`lint` gives the binary's entry for every case", async () => {
  for (const folder of ['lint', 'template']) {
    const cwd = path.join(root, 'tests/cases', folder);
    const { files } = JSON.parse(spawnSync(binary, ['lint', '--format', 'json', '--max-operands', '250', '.'], { cwd, maxBuffer: 1 << 28 }).stdout);
    assert.ok(files.length > 50);
    const reports = files.map((entry) => imported.lint(fs.readFileSync(path.join(cwd, entry.path)), { filename: entry.path, maxOperands: 250 }));
    assert.deepEqual(await Promise.all(reports), files);
  }
});

test('a string is not decoded again by the charset that it declares', async () => {
  const source = '<meta charset="windows-1252"><p [text]="\'é\' + .5">';
  assert.equal(await imported.fix(source), source.replace('.5', '0.5'));
});

test('what cannot be used is refused with its cause, and the next call works', async () => {
  const { lint, count, evaluate } = imported;
  for (const [call, kind, message] of [
    [() => count('('.repeat(1e6)), 'syntax', /nest/],
    [() => evaluate('a', '['.repeat(1e6)), 'input', /invalid JSON/],
    [() => evaluate('a.foo()', { a: 1 }), 'evaluation', /foo/],
    [() => lint(' '.repeat(17 << 20)), 'input', /16 MiB/],
    [() => lint('', { maxOperand: 1 }), 'input', /maxOperand/],
    [() => lint('', { maxOperands: Infinity }), 'input', /"Infinity", not a whole number/],
    [() => lint('', { maxOperands: 0 }), 'input', /0, not a whole number/],
    [() => lint('', 'a.liquid'), 'input', /expected an object/],
    [() => count(5), 'input', /expected a string/],
    [() => evaluate('a', { a: 1n }), 'input', /not JSON/],
    [() => lint('', { allow: ['operand-limt'] }), 'input', /operand-limit/],
  ]) {
    await assert.rejects(call, { kind, message });
    assert.equal(await count('a + 1'), 3);
  }
  await assert.rejects(() => lint(undefined), TypeError);
});

test('the types accept right use and refuse wrong use, in both kinds of module', () => {
  const source = `import { lint, count } from 'ampgen';
    export const line: Promise<number> = lint('', { maxOperands: 250 }).then((report) => report.diagnostics[0].line);
    // @ts-expect-error
    count(1);`;
  ['use.mts', 'use.cts'].forEach((name) => write(name, source));
  const check = spawnSync(path.join(root, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', '--module', 'node16', 'use.mts', 'use.cts'], { cwd: project, encoding: 'utf8' });
  assert.deepEqual([check.status, check.stdout], [0, '']);
});

test('the functions work in a browser', async (t) => {
  const server = http.createServer(({ url }, response) => {
    const file = path.join(project, 'node_modules/ampgen', path.basename(url));
    response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(/\.(js|wasm)$/.test(url) ? fs.readFileSync(file) : '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  const page = await open(t, `http://127.0.0.1:${server.address().port}/`);
  const answers = await page.evaluate(async () => {
    const { lint, count } = await import('/index.js');
    const { diagnostics } = await lint(`<p [text]="a${'+a'.repeat(1999)}">`);
    return [diagnostics[0].rule, await count('a + 1')];
  });
  assert.deepEqual(answers, ['operand-limit', 3]);
});
