// Compares linting a template with linting what its real engine prints, for all data.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import ejs from 'ejs';
import Handlebars from 'handlebars';
import { Liquid } from 'liquidjs';
import nunjucks from 'nunjucks';
import { ampgen, newFolder } from './support.js';

const TEMPLATES = 150;
const liquid = new Liquid();
const percent = (last) => ({
  value: '{{ n }}',
  choice: (name, yes, no) => `{% if ${name} %}${yes}{% else %}${no}{% endif %}`,
  list: (item, comma) => `{% for x in xs %}${item}{% if ${last} %}{% else %}${comma}{% endif %}{% endfor %}`,
  loop: (body) => `{% for x in xs %}${body}{% endfor %}`,
});

const ENGINES = {
  liquid: { ...percent('forloop.last'), render: (source, data) => liquid.parseAndRenderSync(source, data) },
  njk: { ...percent('loop.last'), render: (source, data) => nunjucks.renderString(source, data) },
  hbs: {
    value: '{{@root.n}}',
    choice: (name, yes, no) => `{{#if @root.${name}}}${yes}{{else}}${no}{{/if}}`,
    list: (item, comma) => `{{#each @root.xs}}${item}{{#unless @last}}${comma}{{/unless}}{{/each}}`,
    loop: (body) => `{{#each @root.xs}}${body}{{/each}}`,
    render: (source, data) => Handlebars.compile(source)(data),
  },
  ejs: {
    value: '<%= n %>',
    choice: (name, yes, no) => `<% if (${name}) { %>${yes}<% } else { %>${no}<% } %>`,
    list: (item, comma) => `<% xs.forEach((x, i) => { %>${item}<% if (i < xs.length - 1) { %>${comma}<% } %><% }) %>`,
    loop: (body) => `<% for (const x of xs) { %>${body}<% } %>`,
    render: (source, data) => ejs.render(source, data),
  },
};

const ALL_DATA = [0, 1, 2].flatMap((length) =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({ n: 7, xs: Array(length).fill(1), a: bits & 1, b: bits & 2, c: bits & 4 })),
).map(({ a, b, c, ...rest }) => ({ ...rest, a: !!a, b: !!b, c: !!c }));

/** A template with an expression, an action and a state, and at most one fault. */
function generate(engine, seed) {
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  let faults = random(2);
  const maybe = (fault, sound) => (faults && !random(3) && faults-- ? fault : sound);
  // A condition is not asked within itself, where one of its arms could never print.
  const tree = (leaf, names) => {
    const [name, ...rest] = names.slice(random(2));
    return name && random(3) ? engine.choice(name, tree(leaf, rest), tree(leaf, rest)) : leaf();
  };
  const term = () => maybe(random(2) ? ' s === 1 ' : ' s.trim() ', random(2) ? ' s.k ' : ` ${engine.value} `);
  const field = () => maybe(` 'k': 1 `, ` "k": ${engine.value} `);
  const items = () => maybe(engine.loop(' 1, '), engine.list(' 1 ', ','));
  const [yes, no] = [' AMP.setState({ s: 2 }) ', ' m.hide '];
  return `<p [text]="${tree(term, [...'abc'])} + f(${engine.list(tree(term, [...'cb']), ',')})"></p>
<a on="tap:AMP.setState({ s: ${tree(term, [...'bc'])} }), ${tree(() => maybe(yes, no), [...'ca'])}"></a>
<amp-state id="s"><script type="application/json">{ ${tree(field, [...'ab'])}, "xs": [${items()}] }</script></amp-state>`;
}

/** The errors of each template, or of its renderings, as sorted `rule:line`. */
function errorsByTemplate(folder) {
  let json;
  try {
    json = ampgen(folder, 'lint', '--format', 'json', '--max-operands', '250', '.');
  } catch (error) {
    json = error.stdout;
  }
  const errors = Array.from({ length: TEMPLATES }, () => new Set());
  for (const file of JSON.parse(json).files) {
    for (const found of file.diagnostics) errors[parseInt(file.path)].add(`${found.rule}:${found.line}`);
  }
  return errors.map((set) => [...set].sort());
}

for (const [extension, engine] of Object.entries(ENGINES)) {
  test(`a .${extension} template has the errors of what its engine prints`, (t) => {
    const [sources, printed] = [newFolder(), newFolder()];
    const templates = Array.from({ length: TEMPLATES }, (_, index) => generate(engine, 1000003 * (index + 1)));
    for (const [index, source] of templates.entries()) {
      fs.writeFileSync(path.join(sources, `${index}.${extension}`), source);
      const pages = new Set(ALL_DATA.map((data) => engine.render(source, data)));
      [...pages].forEach((page, number) => fs.writeFileSync(path.join(printed, `${index}-${number}.html`), page));
    }
    const [found, wanted] = [sources, printed].map(errorsByTemplate);
    templates.forEach((source, index) => assert.deepEqual(found[index], wanted[index], source));
    const faulty = wanted.filter((errors) => errors.length).length;
    assert.ok(faulty > TEMPLATES / 4 && faulty < (TEMPLATES * 3) / 4, `${faulty} have a fault`);
    t.diagnostic(`the ${extension} templates with a fault: ${faulty} of ${TEMPLATES}`);
  });
}
