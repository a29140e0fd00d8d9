#!/usr/bin/env node
// The `ampgen` command.

const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const { instantiate } = require('./engine.cjs');
const system = require('./system.cjs');

async function main() {
  // By default V8 optimises so many functions that a run of a few seconds is slower for it.
  v8.setFlagsFromString('--wasm-tiering-budget=100000000');
  const module = new WebAssembly.Module(fs.readFileSync(path.join(__dirname, 'ampgen.wasm')));
  const { command } = await instantiate(module, { ...system, arguments: () => ['ampgen', ...process.argv.slice(2)].join('\0') });
  return command();
}

main()
  .catch((error) => {
    console.error(`error: ampgen stopped (${error.message}); the native binary has more memory and stack`);
    return 2;
  })
  // All output is written by now, and Node.js would wait for code that is still being optimised.
  .then((status) => process.exit(status));
