// AMP's official validator, on every kind of AMP page that ampgen can write.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folderWith } from './sites.js';
import { awkwardConfig, buildSite, defaultSite } from './support.js';
import { problems } from './validator.js';

const sites = {
  'the default site': () => defaultSite,
  'a site full of awkward text': () => buildSite(awkwardConfig('tictactoe-solo')),
  'the largest board': () => buildSite('not_found.game = "tictactoe"\ntictactoe = { width = 10, height = 10, in_a_row = 5 }'),
  'a site with a logo and an icon': () => buildSite('site = { lang = "ar", logo = "/logo.svg", icon = "/icon.png", color_scheme = "dark" }'),
  'a narrow board': () => buildSite('tictactoe = { width = 3, height = 10, in_a_row = 4 }'),
};
for (const [name, build] of Object.entries(sites)) {
  test(`${name} is valid AMP`, () => {
    const site = build();
    for (const page of ['404.html', 'tictactoe.html', 'tictactoe-solo.html']) assert.deepEqual(problems(site, page), [], page);
  });
}

test('the email is valid AMP4EMAIL, with awkward text too', () => {
  for (const config of ['', awkwardConfig('tron')]) assert.deepEqual(problems(buildSite(config, '--only', 'email'), 'email.html', 'AMP4EMAIL'), []);
});

test('the validator does refuse a page with a script of its own', () => {
  const html = fs.readFileSync(path.join(defaultSite, '404.html'), 'utf8').replace('</body>', '<script>1</script></body>');
  assert.notDeepEqual(problems(folderWith({ 'page.html': html }), 'page.html'), []);
});
