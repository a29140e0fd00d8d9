// The entry for `require`.

const { readFile } = require('node:fs/promises');
const path = require('node:path');
const { createFunctions } = require('./engine.cjs');

module.exports = createFunctions(() => readFile(path.join(__dirname, 'ampgen.wasm')));
