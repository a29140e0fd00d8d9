import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { project, root } from './installed.js';

const write = (name, text) => fs.writeFileSync(path.join(project, name), text);
write('entry.mjs', "export * from 'ampgen';");
const imported = await import(path.join(project, 'entry.mjs'));
const required = createRequire(path.join(project, 'entry.cjs'))('ampgen');

const script = (kind, name, version) => `<script async ${kind}="${name}" src="https://cdn.ampproject.org/v0/${name}-${version}.js"></script>`;
const EMAIL = `<!doctype html><html ⚡4email><head><meta charset="utf-8">
<script async src="https://cdn.ampproject.org/v0.js"></script>
${script('custom-element', 'amp-bind', '0.1')}${script('custom-element', 'amp-form', '0.1')}${script('custom-template', 'amp-mustache', '0.2')}
<style amp4email-boilerplate>body{visibility:hidden}</style>
<style amp-custom>.amp-form-submit-success #fields { display: none } @media (max-width: 400px) { #wide { display: none } }</style>
</head><body>
<p id="wide">Wide</p>
<button id="more" on="tap:AMP.setState({order: {bags: (order.bags || 0) + 1}})">More</button>
<form id="form" method="post" action-xhr="https://shop.example/order">
  <div id="fields"><input id="name" name="name"><select id="size" name="size"><option>S<option>L</select><button id="send">Send</button></div>
  <div id="done" submit-success><template type="amp-mustache">Order {{ref}}</template></div>
</form></body></html>`;
const responses = [{ url: 'https://shop.example/order', json: { ref: 'A7' } }];

for (const [how, { open }] of Object.entries({ imported, required })) {
  test(`${how}: a page takes steps, and says what shows and what was sent`, async () => {
    const page = await open(EMAIL, { responses });
    page.tap('#more');
    page.tap('#more');
    page.fill('#name', 'Zoë');
    page.select('#size', 'L');
    assert.deepEqual([page.value('#name'), page.attribute('#form', 'method'), page.count('option'), page.requests()], ['Zoë', 'post', 2, []]);
    page.press('Enter', '#name');
    assert.deepEqual([page.text('#done'), page.visible('#fields'), page.state('order.bags'), page.state('0 / 0')], ['Order A7', false, 2, NaN]);
    assert.deepEqual(page.requests(), [{ method: 'POST', url: 'https://shop.example/order', fields: { name: 'Zoë', size: 'L' } }]);
  });
}

test('pages that are open together keep their own state and width', async () => {
  const [narrow, wide] = await Promise.all([imported.open(EMAIL, { width: 390 }), imported.open(new TextEncoder().encode(EMAIL))]);
  narrow.tap('#more');
  assert.deepEqual([narrow.visible('#wide'), wide.visible('#wide')], [false, true]);
  assert.deepEqual([narrow.state('order.bags'), wide.state('order.bags')], [1, null]);
});

test('a step that a scenario would fail throws, and says why', async () => {
  const page = await imported.open(EMAIL, { width: 390 });
  assert.throws(() => page.tap('#wide'), { kind: 'step', message: /display: none/ });
  assert.throws(() => page.text('#done'), { kind: 'step', message: /hidden/ });
  assert.throws(() => page.visible('#dnoe'), { kind: 'step', message: /done/ });
  assert.throws(() => page.tap('#send'), { kind: 'step', message: /shop\.example\/order/ });
  assert.throws(() => page.fill('#name', 5), TypeError);
});

test('what cannot be opened is refused with its cause', async () => {
  await assert.rejects(imported.open('<p>Plain'), { kind: 'input', message: /AMP/ });
  await assert.rejects(imported.open(EMAIL, { wdith: 1 }), { kind: 'input', message: /wdith/ });
  await assert.rejects(imported.open(EMAIL, { responses: [{ json: 1 }] }), { kind: 'input', message: /url/ });
});

test('the types of a page accept right use and refuse wrong use', () => {
  write(
    'page.mts',
    `import { open } from 'ampgen';
    const page = await open('', { responses: [{ url: 'https://a.example/', method: 'POST', json: { a: 1 } }], width: 390 });
    export const method: 'GET' | 'POST' = page.requests()[0].method;
    // @ts-expect-error
    page.press('Tab');`,
  );
  const flags = ['--noEmit', '--strict', '--module', 'node16', '--target', 'es2022'];
  const check = spawnSync(path.join(root, 'node_modules/.bin/tsc'), [...flags, 'page.mts'], { cwd: project, encoding: 'utf8' });
  assert.deepEqual([check.status, check.stdout], [0, '']);
});
