// How each template language is written, and how its real engine is run.
//
// `marks` are the pairs that control white space, and `tag` puts one pair around a statement.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ejs from 'ejs';
import Handlebars from 'handlebars';
import { Liquid } from 'liquidjs';
import nunjucks from 'nunjucks';
import { findProgram, newFolder } from '../support.js';

const here = (name) => path.join(import.meta.dirname, name);

const liquid = new Liquid();

const renderAll = (render, data) => data.map((values) => render(values));
const inProcess = (compile) => ({ render: (templates, data) => templates.map((source) => renderAll(compile(source), data)) });

/** An engine in another language. `library` is where Debian keeps it. */
const inProgram = (program, args, library = '/') => ({
  isMissing: !fs.existsSync(library) || !(fs.existsSync(program) || findProgram(program)),
  render(templates, data) {
    const cwd = newFolder();
    const env = { ...process.env, GOCACHE: cwd, GOTOOLCHAIN: 'local' };
    return JSON.parse(execFileSync(program, args, { cwd, env, input: JSON.stringify({ templates, data }), maxBuffer: 1 << 28 }));
  },
});
const inPhp = (engine, library) => inProgram('php', [here('render.php'), engine], library && `/usr/share/php/${library}`);
const inPython = (engine) => inProgram('/usr/bin/python3', [here('render.py'), engine], '/usr/lib/python3/dist-packages/django');
const FREEMARKER = '/usr/share/java/freemarker.jar';

const pairs = (before, after = before) => before.flatMap((first) => after.map((second) => [first, second]));

const percent = (last) => ({
  tag: (code, [before, after]) => `{%${before} ${code} ${after}%}`,
  marks: pairs(['', '-']),
  value: '{{ n }}',
  choice: (name) => [`if ${name}`, 'else', 'endif'],
  loop: ['for x in xs', 'endfor'],
  comma: `{% if ${last} %}{% else %},{% endif %}`,
  comments: [(text, [before, after]) => `{#${before} ${text} ${after}#}`],
  raw: ['raw', 'endraw'],
});

const braces = {
  choice: (name) => [`if (${name}) {`, '} else {', '}'],
  attempt: ['try {', '} catch (error) {', '}'],
};

export const ENGINES = {
  liquid: {
    ...percent('forloop.last'),
    comments: [
      (text, [before, after]) => `{%${before} comment %}${text}{% endcomment ${after}%}`,
      (_, [before, after]) => `{%${before} # it's ${after}%}`,
    ],
    ...inProcess((source) => liquid.renderSync.bind(liquid, liquid.parse(source))),
  },
  nunjucks: {
    ...percent('loop.last'),
    // Its raw tags take no marks.
    raw: undefined,
    ...inProcess((source) => (data) => nunjucks.renderString(source, data)),
  },
  jinja: { ...percent('loop.last'), marks: pairs(['', '-', '+'], ['', '-']), ...inPython('jinja') },
  django: {
    ...percent('forloop.last'),
    marks: pairs(['']),
    comments: [(text) => `{# ${text} #}`, (text) => `{% comment "why" %}\n${text}{% endcomment %}`],
    raw: ['verbatim', 'endverbatim'],
    ...inPython('django'),
  },
  twig: { ...percent('loop.last'), marks: pairs(['', '-', '~']), raw: ['verbatim', 'endverbatim'], ...inPhp('twig', 'Twig') },
  handlebars: {
    tag: (code, [before, after]) => `{{${before}${code}${after}}}`,
    marks: pairs(['', '~']),
    value: '{{@root.n}}',
    choice: (name) => [`#if @root.${name}`, 'else', '/if'],
    loop: ['#each @root.xs', '/each'],
    comma: '{{#unless @last}},{{/unless}}',
    comments: [(text, [before, after]) => `{{${before}!-- {{n}} ${text} --${after}}}`, (text, [before, after]) => `{{${before}! ${text} ${after}}}`],
    ...inProcess(Handlebars.compile),
  },
  go: {
    tag: (code, [before, after]) => `{{${before} ${code} ${after}}}`,
    marks: pairs(['', '-']),
    value: '{{ $.n }}',
    choice: (name) => [`if $.${name}`, 'else', 'end'],
    loop: ['range $i, $x := $.xs', 'end'],
    firstComma: '{{ if $i }},{{ end }}',
    comments: [(text, [before, after]) => `{{${before && '- '}/* }} ${text} */${after && ' -'}}}`],
    ...inProgram('go', ['run', here('render.go')]),
  },
  ejs: {
    ...braces,
    tag: (code, [before, after]) => `<%${before} ${code} ${after}%>`,
    marks: pairs(['', '_'], ['', '-', '_']),
    value: '<%= n %>',
    loop: ['xs.forEach((x, i) => {', '})'],
    comma: '<% if (i < xs.length - 1) { %>,<% } %>',
    comments: [(text, [, after]) => `<%# ${text} ${after}%>`, (text, [before, after]) => `<%${before} /* %>${text}<% */ ${after}%>`],
    ...inProcess(ejs.compile),
  },
  erb: {
    tag: (code, [before, after]) => `<%${before} ${code} ${after}%>`,
    marks: pairs(['', '-']),
    value: '<%= n %>',
    choice: (name) => [`if ${name}`, 'else', 'end'],
    attempt: ['begin', 'rescue', 'end'],
    loop: ['xs.each_with_index do |x, i|', 'end'],
    firstComma: '<% if i > 0 %>,<% end %>',
    comments: [(text, [, after]) => `<%# ${text} ${after}%>`, (text, [, after]) => `<%\n=begin %>${text}<%\n=end\n${after}%>`],
    ...inProgram('ruby', [here('render.rb')]),
  },
  php: {
    tag: (code) => `<?php ${code} ?>`,
    marks: pairs(['']),
    value: '<?= $n ?>',
    choice: (name) => (name === 'a' ? ['if ($a):', 'else:', 'endif'] : braces.choice(`$${name}`)),
    attempt: ['try {', '} catch (Exception $error) {', '}'],
    loop: ['foreach ($xs as $i => $x) {', '}'],
    firstComma: '<?php if ($i): ?>,<?php endif ?>',
    comments: [(text) => `<?php /* ?>${text}<?php */ ?>`, () => "<?php // it's ?>"],
    ...inPhp('plain'),
  },
  blade: {
    tag: (code) => ` @${code}${code.endsWith(')') ? '' : ' '}`,
    marks: pairs(['']),
    value: '{{ $n }}',
    choice: (name) => [`if($${name})`, 'else', 'endif'],
    loop: ['foreach($xs as $x)', 'endforeach'],
    comma: ' @if(!$loop->last), @endif ',
    comments: [(text) => `{{-- ${text} --}}`],
    raw: ['verbatim', 'endverbatim'],
    ...inPhp('blade', 'Illuminate/View'),
  },
  smarty: {
    tag: (code) => `{${code}}`,
    marks: pairs(['']),
    value: '{$n}',
    choice: (name) => [`if $${name}`, 'else', '/if'],
    loop: ['foreach $xs as $x', '/foreach'],
    comma: '{if !$x@last},{/if}',
    comments: [(text) => `{* ${text} *}`],
    raw: ['literal', '/literal'],
    ...inPhp('smarty', 'smarty4'),
  },
  freemarker: {
    tag: (code) => (code.startsWith('/') ? `</#${code.slice(1)}>` : `<#${code}>`),
    marks: pairs(['']),
    value: '${n}',
    choice: (name) => [`if ${name}`, 'else', '/if'],
    attempt: ['attempt', 'recover', '/attempt'],
    loop: ['list xs as x', '/list'],
    comma: '<#sep>,</#sep>',
    comments: [(text) => `<#-- ${text} -->`],
    raw: ['noparse', '/noparse'],
    ...inProgram('java', ['-cp', FREEMARKER, here('Render.java'), here('render.ftl')], FREEMARKER),
  },
};
