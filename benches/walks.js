// Takes random walks on pages in Chromium, on AMP's real runtime, and writes what a reader saw as
// scenario files. It never asks ampgen: `benches/agreement.js` compares the two.
// Usage: AMP_RUNTIME_DIR=DIR node benches/walks.js --out DIR [--seed N] [--walks N] [--gestures N] [--sample N] PAGE...
// `--sample` keeps about so many of the facts that a gesture changed, and of those that it did not.

import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { madeUp } from './walks/answers.js';
import { look } from './walks/look.js';
import { Tab } from './walks/tab.js';

/** @typedef {{gesture?: string, facts: string[], isIdle: boolean}} Moment What held after a gesture, or as the page loaded, in TOML. */
/** @typedef {() => number} Random */

const WIDTHS = [1200, 390];
const PAGES_AT_ONCE = 3;
const option = (/** @type {string} */ value) => /** @type {const} */ ({ type: 'string', default: value });
const { values: flags, positionals: pages } = parseArgs({
  allowPositionals: true,
  options: { out: option('.'), seed: option('1'), walks: option('2'), gestures: option('8'), sample: option('Infinity') },
});

/** @param {string} text @returns {Random} */
function seededBy(text) {
  let state = [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1e9, 1) + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** @param {unknown} value @returns {string} */
function toml(value) {
  if (!value || typeof value !== 'object' || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${/^\w+$/.test(key) ? key : toml(key)} = ${toml(inner)}`);
  return `{ ${pairs.join(', ')} }`;
}

/** @param {string} where @param {unknown} fault */
const complain = (where, fault) => console.error(`a walk ends at ${where}: ${String(fault).split('\n')[0]}`);

/**
 * A walk ends early if no gesture is left, after three that change nothing, or before one that leaves the page.
 * @param {Tab} tab
 * @param {Random} random
 * @param {Map<string, number>} appeal The page's gestures so far. One that did nothing is seldom made again.
 */
async function walk(tab, random, appeal) {
  /** @type {Moment[]} */
  const moments = [];
  /** @type {import('./walks/look.js').Gesture | undefined} */
  let gesture;
  let error;
  try {
    while (!tab.hasLeft) {
      const last = gesture?.tap ?? gesture?.fill ?? gesture?.select ?? gesture?.in ?? 'body';
      const seen = await tab.page.evaluate(look, { html: tab.html, last });
      const facts = [...seen.facts, ...tab.sent.values()].map(toml);
      const isIdle = String(facts) === String(moments.at(-1)?.facts);
      if (gesture && !isIdle) appeal.set(toml(gesture), 0.3);
      moments.push({ gesture: gesture && toml(gesture), facts, isIdle });
      error = tab.errors[0];
      if (moments.length > Number(flags.gestures) || !seen.choices.length || moments.slice(-3).every((it) => it.isIdle)) break;
      const weights = seen.choices.map((choice) => choice.weight * (appeal.get(toml(choice.gesture)) ?? 1));
      let left = random() * weights.reduce((sum, weight) => sum + weight);
      ({ gesture } = seen.choices[Math.max(0, weights.findIndex((weight) => (left -= weight) <= 0))]);
      appeal.set(toml(gesture), 0.02);
      await tab.perform(gesture);
    }
  } catch (fault) {
    if (!tab.hasLeft) complain(toml(gesture ?? 'its start'), fault);
  }
  return { moments, error };
}

/**
 * After a gesture come the facts that it changed, and then those that it could have changed.
 * @param {Moment[]} moments
 * @param {Set<string>} constant The facts that no walk has changed, which are said only at the start and the end.
 * @param {Random} random
 */
function steps(moments, constant, random) {
  const sample = (/** @type {string[]} */ facts) => facts.filter(() => random() * facts.length < Number(flags.sample));
  return moments.flatMap(({ gesture, facts, isIdle }, index) => {
    if (!gesture) return sample(facts);
    const before = new Set(moments[index - 1].facts);
    const changed = facts.filter((fact) => !before.has(fact));
    const kept = facts.filter((fact) => before.has(fact) && (index === moments.length - 1 || !constant.has(fact)));
    return [`${gesture},${isIdle ? ' # changes nothing' : ''}`, ...sample(changed), ...sample(kept)];
  }).map((step) => (step.endsWith('}') ? `${step},` : step));
}

/** @param {Tab} tab @param {string} file */
async function record(tab, file) {
  const [name, html] = [path.basename(file, '.html'), fs.readFileSync(file, 'utf8')];
  const random = seededBy(flags.seed + name);
  /** @type {Map<string, {status: number, json: string}>} */
  const responses = new Map();
  /** @type {import('./walks/tab.js').Server} One form in six is refused. */
  const server = (address, method) => {
    const status = method === 'POST' && seededBy(flags.seed + name + address)() < 1 / 6 ? 400 : 200;
    const response = responses.get(address) ?? { status, json: madeUp(html, address) };
    responses.set(address, response);
    return response;
  };
  const walks = [];
  const appeal = new Map();
  for (let index = 0; index < Number(flags.walks); index++) {
    const width = WIDTHS[index % WIDTHS.length];
    const isLoaded = await tab.load(html, server, width).then(() => true, (fault) => complain(`loading ${name}`, fault));
    if (!isLoaded) continue;
    const { moments, error } = await walk(tab, random, appeal);
    if (moments.some(({ gesture, isIdle }) => gesture && !isIdle)) walks.push({ width, moments, error });
  }
  if (!walks.length) return;

  const everyMoment = walks.flatMap(({ moments }) => moments);
  for (const { facts } of everyMoment) {
    const unasked = [...responses.keys()].filter((address) => !facts.some((fact) => fact.startsWith(`{ request = ${toml(address)}`)));
    facts.push(...unasked.map((request) => toml({ request, count: 0 })));
  }
  const constant = everyMoment.map(({ facts }) => new Set(facts)).reduce((both, next) => new Set([...both].filter((fact) => next.has(fact))));
  const tables = [
    `# Recorded by benches/walks.js, with seed ${flags.seed}.\npage = ${toml(path.relative(flags.out, file))}`,
    ...[...responses].map(([url, { status, json }]) => `[[response]]\nurl = ${toml(url)}\nstatus = ${status}\njson = ${toml(json)}`),
    ...walks.map(({ width, moments, error }, index) => {
      const errors = error ? `allow_errors = true # ${error.replace(/[^ -~]+/g, ' ').slice(0, 120).trim()}\n` : '';
      return `[[test]]\nname = "walk ${index + 1}"\nwidth = ${width}\n${errors}steps = [\n${steps(moments, constant, random).join('\n')}\n]`;
    }),
  ];
  fs.writeFileSync(path.join(flags.out, `${name}.amptest.toml`), `${tables.join('\n\n')}\n`);
}

if (!process.env.AMP_RUNTIME_DIR) throw new Error('set AMP_RUNTIME_DIR, as docs/testing.md describes');
fs.mkdirSync(flags.out, { recursive: true });
// No name resolves, so a request that gets past the routes goes nowhere.
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--host-resolver-rules=MAP * ~NOTFOUND', '--no-proxy-server', '--disable-background-networking', '--disable-gpu'],
});
const work = async () => {
  const tab = await Tab.in(browser);
  for (let file; (file = pages.shift()); ) await record(tab, file);
};
await Promise.all(Array.from({ length: PAGES_AT_ONCE }, work)).finally(() => browser.close());
