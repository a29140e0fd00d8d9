// AMP's official validator, with the engine that `tests/setup` fetches.

import fs from 'node:fs';
import path from 'node:path';
import amphtml from 'amphtml-validator';

const validator = await amphtml.getInstance(path.resolve(import.meta.dirname, '../../node_modules/.cache/validator_wasm.js'));

export const problems = (site, name, format) =>
  validator.validateString(fs.readFileSync(path.join(site, name), 'utf8'), format).errors.map((error) => `${error.line}: ${error.message}`);

export const isValidEmail = (html) => validator.validateString(html, 'AMP4EMAIL').status === 'PASS';
