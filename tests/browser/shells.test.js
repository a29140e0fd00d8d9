// The completion scripts, in the real shells.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ampgen, findProgram, newFolder } from './support.js';

const PROBES = {
  bash: ['source ./_ampgen; COMP_WORDS=(ampgen lint --max); COMP_CWORD=2; _ampgen ampgen --max lint; echo "$COMPREPLY"', /^--max-operands/],
  fish: ['source ./_ampgen; complete -C "ampgen lint --max"', /^--max-operands/],
  // zsh completes only at a prompt, so this checks that it parses and registers the script.
  zsh: ['zsh -n ./_ampgen && fpath=($PWD $fpath) && autoload compinit && compinit -u -D && echo $_comps[ampgen]', /^_ampgen/],
};

for (const [shell, [probe, expected]] of Object.entries(PROBES)) {
  test(`completions work in ${shell}`, { skip: !findProgram(shell) && `${shell} is not installed` }, () => {
    const folder = newFolder();
    fs.writeFileSync(path.join(folder, '_ampgen'), ampgen(folder, 'completions', shell));
    assert.match(execFileSync(shell, ['-c', probe], { cwd: folder, env: { HOME: folder, PATH: process.env.PATH }, encoding: 'utf8' }), expected);
  });
}
