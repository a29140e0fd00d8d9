// Compares linting a template with linting what its real engine prints, for all data.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ENGINES } from './engines/syntaxes.js';
import { ampgen, newFolder } from './support.js';

const TEMPLATES = 150;
const FAULT = `it's <p [text]="s === 1"></p>`;

const ALL_DATA = [0, 1, 2].flatMap((length) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({ n: 7, xs: Array(length).fill(1), a: !!(bits & 1), b: !!(bits & 2), c: !!(bits & 4) })),
);

/** The pieces of a template, with their white space marks drawn from `seed`. */
function writer(engine, seed) {
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const pick = (list) => list[random(list.length)];
  const block = (words, ...bodies) => words.map((word, index) => engine.tag(word, pick(engine.marks)) + (bodies[index] ?? '')).join('');
  return { random, pick, block, comment: (text) => pick(engine.comments)(text, pick(engine.marks)) };
}

/** A template with an expression, an action and a state, and at most one fault. */
function withLogic(engine, seed) {
  const { random, block, comment } = writer(engine, seed);
  let faults = random(2);
  const maybe = (fault, sound) => (faults && !random(3) && faults-- ? fault : sound);
  // A condition is not asked within itself, where one of its arms could never print.
  const tree = (leaf, names) => {
    const [name, ...rest] = names.slice(random(2));
    return name && random(3) ? block(engine.choice(name), tree(leaf, rest), tree(leaf, rest)) : leaf();
  };
  const list = (item) => block(engine.loop, (engine.firstComma ?? '') + item + (engine.comma ?? ''));
  const term = () => maybe(random(2) ? ' s === 1 ' : ' s.trim() ', random(2) ? ' s.k ' : ` ${engine.value} `);
  const field = () => maybe(` 'k': 1 `, ` "k": ${engine.value} `);
  const items = () => maybe(block(engine.loop, ' 1, '), list(' 1 '));
  const raw = (text) => (engine.raw && random(2) ? block(engine.raw, text) : text);
  const opener = engine.attempt && random(2) ? block(engine.attempt, ' ( s ', ' ( 1 ') : ' ( s ';
  return `${comment(FAULT)}<p [text]="${opener} + ${tree(term, [...'abc'])} + f(${list(tree(term, [...'cb']))}))"></p>
${comment(FAULT)}${raw(`<p [text]="${maybe('s ?? 1', 's')}"></p>`)}
<a on="tap:AMP.setState({ s: ${tree(term, [...'bc'])} }), ${tree(() => maybe(' AMP.setState({ s: 2 }) ', ' m.hide '), [...'ca'])}"></a>
${comment(FAULT)}<amp-state id="s"><script type="application/json">{ ${tree(field, [...'ab'])}, "xs": [${items()}] }</script></amp-state>`;
}

/** A JSON string with tags in it, which is sound only if they take its line breaks and tabs along. */
function withSpacing(engine, seed) {
  const { random, pick, block, comment } = writer(engine, seed);
  let gaps = 1 + random(2);
  const gap = () => (gaps && !random(3) && gaps-- ? pick(['\n', '\n', '\r\n', '\t', '\n\t', ' \n']) : '');
  const word = () => `${gap()}one${gap()}`;
  const tags = pick([
    () => block(engine.choice('a'), word(), word()),
    () => block(engine.loop, word()),
    () => (engine.raw ? block(engine.raw, word()) : engine.value),
    () => comment('why'),
    () => engine.value,
  ]);
  return `<amp-state id="s"><script type="application/json">{ "t": "one${gap()}${tags()}${gap()}two" }</script></amp-state>`;
}

/** The rules that each template, or any of its renderings, breaks. */
function rulesByTemplate(folder, ...flags) {
  let json;
  try {
    json = ampgen(folder, 'lint', '--format', 'json', '--max-operands', '250', ...flags, '.');
  } catch (error) {
    json = error.stdout;
  }
  const rules = Array.from({ length: TEMPLATES }, () => new Set());
  for (const file of JSON.parse(json).files) {
    for (const found of file.diagnostics) rules[parseInt(file.path)].add(found.rule);
  }
  return rules.map((set) => [...set].sort());
}

for (const [dialect, engine] of Object.entries(ENGINES)) {
  for (const [subject, generate] of [['logic', withLogic], ['white space', withSpacing]]) {
    const skip = engine.isMissing && `${dialect} is not installed`;
    test(`${dialect}: a template's ${subject} gives the findings of what the engine prints`, { skip }, () => {
      const [sources, printed] = [newFolder(), newFolder()];
      const templates = Array.from({ length: TEMPLATES }, (_, index) => generate(engine, 1000003 * (index + 1)));
      for (const [index, pages] of engine.render(templates, ALL_DATA).entries()) {
        fs.writeFileSync(path.join(sources, `${index}.html`), templates[index]);
        [...new Set(pages)].forEach((page, number) => fs.writeFileSync(path.join(printed, `${index}-${number}.html`), page));
      }
      const [found, wanted] = [rulesByTemplate(sources, '--dialect', dialect), rulesByTemplate(printed, '--dialect', 'none')];
      const wrong = templates.map((source, index) => ({ source, found: found[index], wanted: wanted[index] }));
      assert.deepEqual(wrong.filter((it) => `${it.found}` !== `${it.wanted}`).slice(0, 3), []);
      const faulty = wanted.filter((rules) => rules.length).length;
      assert.ok(faulty > TEMPLATES / 10 && faulty < (TEMPLATES * 9) / 10, `${faulty} have a fault`);
    });
  }
}
