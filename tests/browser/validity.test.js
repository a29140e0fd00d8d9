// AMP's official validator, on every kind of AMP page that ampgen can write.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import amphtml from 'amphtml-validator';
import { awkwardConfig, buildSite, defaultSite } from './support.js';

const validator = await amphtml.getInstance(path.resolve(import.meta.dirname, '../../node_modules/.cache/validator_wasm.js'));
const problems = (html, format) => validator.validateString(html, format).errors.map((error) => `${error.line}: ${error.message}`);
const read = (site, name) => fs.readFileSync(path.join(site, name), 'utf8');

const sites = {
  'the default site': () => defaultSite,
  'a site full of awkward text': () => buildSite(awkwardConfig('tictactoe-solo')),
  'the largest board': () => buildSite('not_found.game = "tictactoe"\ntictactoe = { width = 10, height = 10, in_a_row = 5 }'),
  'a narrow board': () => buildSite('tictactoe = { width = 3, height = 10, in_a_row = 4 }'),
};
for (const [name, build] of Object.entries(sites)) {
  test(`${name} is valid AMP`, () => {
    const site = build();
    for (const page of ['404.html', 'tictactoe.html', 'tictactoe-solo.html']) assert.deepEqual(problems(read(site, page)), [], page);
  });
}

test('the email is valid AMP4EMAIL, with awkward text too', () => {
  for (const config of ['', awkwardConfig('tron')]) assert.deepEqual(problems(read(buildSite(config, '--only', 'email'), 'email.html'), 'AMP4EMAIL'), []);
});

test('the validator does refuse a page with a script of its own', () => {
  assert.notDeepEqual(problems(read(defaultSite, '404.html').replace('</body>', '<script>1</script></body>')), []);
});
