// Holds `lint` to the verdicts of AMP's validator, on seeded mutations of valid emails.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pick, seeded } from './mistakes.js';
import { MUTATIONS } from './mutations.js';
import { folderWith } from './sites.js';
import { ampgen } from './support.js';
import { isValidEmail } from './validator.js';

const COUNT = 4000;
const read = (folder, names) => names.map((name) => fs.readFileSync(path.join(import.meta.dirname, '../cases', folder, `${name}.html`), 'utf8'));
const EMAILS = [
  ...read('email/cases', ['feedback', 'newsletter', 'order']),
  ...read('scenarios', ['shoe-sale', 'tea-quiz', 'wish-list', 'table-booking', 'gift-finder', 'coffee-order']),
];

/** The rules of each email's errors. */
function errorsIn(emails, ...flags) {
  const folder = folderWith(Object.fromEntries(emails.map((html, index) => [`${index}.html`, html])));
  let json;
  try {
    json = ampgen(folder, 'lint', '--format', 'json', '--max-operands', '250', ...flags, '.');
  } catch (error) {
    json = error.stdout;
  }
  const errors = emails.map(() => []);
  for (const { path: name, diagnostics } of JSON.parse(json).files) {
    errors[parseInt(name)] = diagnostics.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
  }
  return errors;
}

const isValidators = (rule) => rule === 'email-markup' || rule === 'email-css';
const random = seeded(Number(process.env.AMPGEN_SEED ?? 2026));
const mutants = Array.from({ length: COUNT }, () => pick(Object.values(MUTATIONS), random)(pick(EMAILS, random), random));
const verdicts = mutants.map(isValidEmail);

test('the emails are valid, and draw no error, before they are mutated', () => {
  assert.ok(EMAILS.every(isValidEmail));
  assert.deepEqual(errorsIn(EMAILS).flat(), []);
});

test("a final email gets the validator's verdict", (t) => {
  const errors = errorsIn(mutants, '--dialect', 'none');
  assert.deepEqual(mutants.filter((_, index) => verdicts[index] && errors[index].some(isValidators)), []);
  const invalid = errors.filter((_, index) => !verdicts[index]);
  const found = invalid.filter((rules) => rules.length).length;
  t.diagnostic(`${found} of the ${invalid.length} that are invalid draw an error`);
  assert.ok(invalid.length > COUNT / 4 && invalid.length < (COUNT * 3) / 4);
  assert.ok(found >= 0.99 * invalid.length);
});

test('a valid email draws no error when it may be a template', () => {
  const valid = mutants.filter((_, index) => verdicts[index]);
  const errors = errorsIn(valid);
  assert.deepEqual(valid.filter((_, index) => errors[index].some(isValidators)), []);
});
