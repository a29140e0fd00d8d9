// Shuffles the gestures of scenario files into random walks, and writes what ampgen sees after each
// step as expectations. Playing the result on AMP's runtime shows where the two disagree.
// Usage: node benches/walks.js AMPGEN SCENARIOS OUT [SEED]

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pick, seeded } from '../tests/browser/mistakes.js';

const WALKS = 6;
const STEPS = 10;
const [ampgen, scenarios, out, seed = '1'] = process.argv.slice(2);
const random = seeded(Number(seed));
const unique = (text, pattern) => [...new Set(text.match(pattern))];

fs.cpSync(scenarios, out, { recursive: true });
for (const name of fs.readdirSync(out).filter((name) => name.endsWith('.amptest.toml'))) {
  const file = path.join(out, name);
  const original = fs.readFileSync(file, 'utf8');
  const gestures = unique(original, /\{ (?:tap|fill|select) = .*\}/g);
  const selectors = unique(original, /(?<=expect = )(?:"[^"]*"|'[^']*')/g);

  const write = (tests) => {
    const tables = tests.map((steps, index) => `[[test]]\nname = "walk ${index + 1}"\nallow_errors = true\nsteps = [\n${steps.join(',\n')}\n]\n`);
    fs.writeFileSync(file, [original.split('[[test]]')[0], ...tables].join('\n'));
  };
  const failures = (tests) => {
    write(tests);
    const { stdout } = spawnSync(ampgen, ['test', '--format', 'json', file], { encoding: 'utf8' });
    return JSON.parse(stdout).tests.map(({ failure }) => failure?.message);
  };
  // A wrong guess makes ampgen say what is there.
  const observe = (steps) => {
    const guesses = selectors.flatMap((selector) => [[selector, 'visible', 'true'], [selector, 'count', '0'], [selector, 'text', '""']]);
    const step = ([selector, key, value]) => `{ expect = ${selector}, ${key} = ${value} }`;
    return failures(guesses.map((guess) => [...steps, step(guess)])).flatMap((message, index) => {
      const [selector, key, guess] = guesses[index];
      const found = message ? message.match(/, found (false|\d+|"(?:[^"\\]|\\.)*")/)?.[1] : guess;
      return found ? [step([selector, key, found])] : [];
    });
  };
  const walk = () => {
    const steps = [];
    const withExpectations = observe(steps);
    while (steps.length < STEPS) {
      const refusals = failures(gestures.map((gesture) => [...steps, gesture, '{ state = "1", equals = 1 }']));
      const next = pick(gestures.filter((_, index) => !refusals[index]), random);
      if (!next) break;
      steps.push(next);
      withExpectations.push(next, ...observe(steps));
    }
    return withExpectations;
  };
  write(Array.from({ length: WALKS }, walk));
}
