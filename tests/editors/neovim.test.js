// Headless Neovim, set up with the manual's own lines.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../browser/sites.js';
import { findProgram } from '../browser/support.js';
import { binary, command, env, root } from '../npm/installed.js';

const neovim = findProgram('nvim');
const read = (file) => fs.readFileSync(path.join(root, file), 'utf8');

for (const [name, program] of Object.entries({ binary, package: command })) {
  test(`Neovim shows, fixes, follows and completes, with the ${name}`, { skip: !neovim && 'Neovim is not installed' }, () => {
    const cwd = folderWith({
      'init.lua': read('docs/editors.md').match(/```lua\n(.*?)```/s)[1],
      'ampgen.toml': 'max_operands = 250',
      'my mail/order.njk': read('tests/editors/page.njk'),
    });
    const script = path.join(import.meta.dirname, 'neovim.lua');
    const PATH = [path.dirname(program), env.PATH].join(path.delimiter);
    const shown = execFileSync(neovim, ['--headless', '-u', 'init.lua', 'my mail/order.njk', '-l', script], { cwd, env: { ...env, PATH }, encoding: 'utf8' });
    assert.deepEqual(JSON.parse(shown), {
      findings: ['unknown-target'],
      hints: ['12/250', '13/250', '7/250'],
      fixed: '<button on="tap:receipt.show">🧾 Check out</button>',
      choices: ['cups', 'price', 'sizes'],
    });
  });
}
