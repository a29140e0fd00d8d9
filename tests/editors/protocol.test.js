// The language server, from the binary and from the npm package.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { folderWith } from '../browser/sites.js';
import { binary, command, env, root } from '../npm/installed.js';
import { Client } from './client.js';

const at = (line, character) => ({ line, character });
const range = (line, start, end) => ({ start: at(line, start), end: at(line, end) });
const rules = (findings) => findings.map(({ code }) => code);

for (const [name, program] of Object.entries({ binary, package: command })) {
  /** A started server, and the address of a file in a folder with these files. */
  const start = async (t, files = {}, capabilities = {}) => {
    const folder = folderWith(files);
    const client = new Client(program, { env });
    t.after(() => client.process.kill());
    return { client, folder, offered: await client.start(capabilities), uri: (file) => pathToFileURL(path.join(folder, file)).href };
  };

  test(`${name}: each case file has the findings that lint gives it`, async (t) => {
    const { client } = await start(t);
    let compared = 0;
    for (const folder of ['lint', 'lint-faults', 'template', 'wiring', 'email', 'scenarios', 'traces'].map((name) => path.join(root, 'tests/cases', name))) {
      const { files } = JSON.parse(spawnSync(binary, ['lint', '--format', 'json', '.'], { cwd: folder, maxBuffer: Infinity }).stdout);
      for (const file of files) {
        const [uri, text] = [pathToFileURL(path.join(folder, file.path)).href, fs.readFileSync(path.join(folder, file.path), 'utf8')];
        client.open(uri, text);
        const found = (await client.findings(uri)).map(({ code, range, message }) => [code, range.start.line + 1, message]);
        // Only `lint` goes on to say what `--fix` would do.
        assert.deepEqual(found, file.diagnostics.map(({ rule, line, message }, index) => [rule, line, message.slice(0, found[index]?.[2].length)]), file.path);
        client.notify('textDocument/didClose', { textDocument: { uri } });
        assert.deepEqual(await client.findings(uri), []);
        compared += found.length;
      }
    }
    assert.ok(compared > 150, `${compared}`);
    assert.deepEqual(await client.stop(), { status: 0, unread: '' });
  });

  test(`${name}: positions hold with emoji, CRLF, a declared charset and an awkward path`, async (t) => {
    const { client, uri: uriOf } = await start(t, { 'my site [é]/ampgen.toml': 'max_operands = 7' });
    const uri = uriOf('my site [é]/a #1.html');
    const textDocument = { uri };
    client.open(uri, '<meta charset="shift_jis">\r\n😀<p id="a" [text]="\'😀\' == b">\r\n😀<p id="a" on="tap:a.hide">');
    const [duplicate] = await client.findings(uri);
    assert.deepEqual([duplicate.code, duplicate.relatedInformation[0].location.uri], ['duplicate-id', uri]);
    assert.match(fs.readFileSync(fileURLToPath(duplicate.codeDescription.href), 'utf8'), /^## duplicate-id/);

    client.change(uri, { range: range(2, 9, 10), text: 'c' }, { range: range(1, 28, 29), text: '.5' });
    assert.deepEqual((await client.findings(uri)).map((found) => found.range), [range(1, 28, 30)]);
    const actions = await client.request('textDocument/codeAction', { textDocument, range: range(1, 28, 28), context: { diagnostics: [] } });
    assert.deepEqual(actions.map(({ kind }) => kind), ['quickfix', 'quickfix', 'source.fixAll.ampgen']);
    client.change(uri, ...actions[2].edit.changes[uri].map(({ range, newText }) => ({ range, text: newText })));
    assert.deepEqual(await client.findings(uri), []);

    const hints = await client.request('textDocument/inlayHint', { textDocument, range: { start: at(0, 0), end: at(9, 0) } });
    assert.deepEqual(hints.map(({ position, label }) => [position, label]), [[at(1, 32), '3/7']]);
    assert.deepEqual(await client.request('textDocument/definition', { textDocument, position: at(2, 20) }), [{ uri, range: range(1, 9, 10) }]);
    assert.match((await client.request('textDocument/hover', { textDocument, position: at(2, 23) })).contents.value, /a\.hide\(\)/);
    const [first] = await client.request('textDocument/completion', { textDocument, position: at(2, 24) });
    assert.deepEqual(first.textEdit, { range: range(2, 22, 26), newText: 'show' });
  });

  test(`${name}: the config is read again, and a bad one is reported`, async (t) => {
    const { client, folder, uri } = await start(t, { 'ampgen.toml': 'max_operands = 2\nlint.exclude = ["dist"]' });
    const rewrite = (text, awaited) => {
      fs.writeFileSync(path.join(folder, 'ampgen.toml'), text);
      client.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uri('ampgen.toml'), type: 2 }] });
      return Promise.all(awaited.map(async (file) => rules(await client.findings(uri(file)))));
    };
    for (const [file, expected] of Object.entries({ 'a/b.liquid': ['operand-limit'], 'dist/c.html': [], 'node_modules/d.html': [], 'notes.txt': [] })) {
      client.open(uri(file), '<p [text]="a + b">');
      assert.deepEqual(rules(await client.findings(uri(file))), expected, file);
    }
    assert.deepEqual(await rewrite('max_operands = "many"', ['ampgen.toml', 'a/b.liquid']), [['invalid-config'], ['operand-limit']]);
    assert.match(client.received.find(({ method }) => method === 'window/showMessage').params.message, /ampgen\.toml: wrong type: found a string/);
    assert.deepEqual(await rewrite('', ['ampgen.toml', 'a/b.liquid']), [[], []]);
  });

  test(`${name}: a client that pulls its findings is pushed none`, async (t) => {
    const { client, offered } = await start(t, {}, { textDocument: { diagnostic: {} } });
    client.open('untitled:Untitled-1', '<p [text]="a === b">');
    const { items } = await client.request('textDocument/diagnostic', { textDocument: { uri: 'untitled:Untitled-1' } });
    assert.deepEqual([!!offered.diagnosticProvider, rules(items), client.received.filter(({ method }) => method)], [true, ['expression-syntax'], []]);
  });

  test(`${name}: a malformed message gets an answer, and the server goes on`, async (t) => {
    const { client } = await start(t);
    const raw = (text) => () => client.process.stdin.write(text);
    for (const [send, code] of [
      [() => client.write('{"id": 1,'), -32700],
      [() => client.write('[]'), -32600],
      [() => client.write('{"id": 1.5, "method": "shutdown"}'), -32600],
      [() => client.write('{"id": "a", "method": "nothing"}'), -32601],
      [() => client.write('{"id": "b", "method": "textDocument/hover", "params": {"position": 1}}'), -32602],
      [raw('Content-Length: 999999999999\r\n\r\n'), -32700],
      [raw('Content-Length: 2\r\n\r\n{"too": "long"}'), -32700],
    ]) {
      send();
      assert.equal((await client.next(({ error }) => error)).error.code, code, `${send}`);
    }
    client.open('untitled:half', '\ud83d<p [text]="===">');
    assert.deepEqual((await client.findings('untitled:half'))[0].range, range(0, 12, 15));
    client.notify('textDocument/didChange', { textDocument: { uri: 'file:///never-opened' }, contentChanges: [] });
    assert.equal(await client.request('textDocument/hover', { textDocument: { uri: 'no address' }, position: at(0, 0) }), null);
    assert.deepEqual(await client.stop(), { status: 0, unread: '' });
  });
}
