// Plays the walks that `benches/walks.js` has recorded, prints each difference from the browser, and counts them.
// A walk is not playable if ampgen names a gap. It is played on without the checks that were refused,
// since a wrong answer could hide behind them.
// Usage: node benches/agreement.js AMPGEN FOLDER

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const GAP = /ampgen does not model|ampgen cannot judge/;
const CHECK = /^\{ (expect|request) /;
const [ampgen, folder] = process.argv.slice(2);

/** Plays the lines of a scenario that has one test. @param {string[]} lines @returns {{line: number, message: string} | undefined} */
function failureOf(lines) {
  const file = path.join(folder, 'one-walk.toml');
  fs.writeFileSync(file, lines.join('\n'));
  const { stdout, stderr } = spawnSync(ampgen, ['test', '--format', 'json', file], { encoding: 'utf8' });
  fs.rmSync(file);
  return stdout ? JSON.parse(stdout).tests[0].failure : { line: 1, message: stderr };
}

/** The first gap and the first difference in a walk. @param {string} scenario */
function judge(scenario) {
  let lines = scenario.split('\n');
  let gap;
  for (let failure; (failure = failureOf(lines)); ) {
    const step = lines[failure.line - 1];
    const message = failure.message.replace(/; the state is .*/s, '');
    const before = lines.slice(0, failure.line).findLast((line) => line.startsWith('{') && !CHECK.test(line));
    if (!GAP.test(message)) return { gap, difference: `${message}\n    after ${before ?? 'loading'}` };
    gap ??= message;
    if (!CHECK.test(step)) return { gap };
    lines = lines.filter((line) => line !== step);
  }
  const error = scenario.match(/^allow_errors = true # (.*)/m);
  const isMissed = error && !failureOf(lines.filter((line) => line !== error[0]));
  return { gap, difference: isMissed ? `only the browser logs an error: ${error[1]}` : undefined };
}

const total = { pages: 0, walks: 0, gestures: 0, idleGestures: 0, checks: 0, playable: 0, agreeing: 0, differingBesideAGap: 0 };
for (const name of fs.readdirSync(folder).filter((it) => it.endsWith('.amptest.toml'))) {
  const [head, ...walks] = fs.readFileSync(path.join(folder, name), 'utf8').split(/^(?=\[\[test\]\])/m);
  total.pages++;
  for (const [index, walk] of walks.entries()) {
    const { gap, difference } = judge(head + walk);
    if (gap) console.log(`gap ${name}, walk ${index + 1}: ${gap}`);
    if (difference) console.log(`DIFFERS ${name}, walk ${index + 1}: ${difference}`);
    const steps = walk.split('\n').filter((line) => line.startsWith('{'));
    total.walks++;
    for (const step of steps) total[CHECK.test(step) ? 'checks' : 'gestures']++;
    total.idleGestures += steps.filter((step) => step.endsWith('# changes nothing')).length;
    total.playable += Number(!gap);
    total.agreeing += Number(!gap && !difference);
    total.differingBesideAGap += Number(Boolean(gap && difference));
  }
}
console.log(total);
