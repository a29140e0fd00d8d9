// Writes sources whose shape could make lint's time grow faster than their size, one to a folder.
// Usage: node benches/shapes.js FOLDER PIECES

import fs from 'node:fs';
import path from 'node:path';

const [folder, pieces] = process.argv.slice(2);

/** @param {string} piece Each copy gets its own number in place of `§`. */
const repeat = (piece) => Array.from({ length: Number(pieces) }, (_, index) => piece.replaceAll('§', `${index}`)).join('\n');

const BINDING = '<p [text]="n + §"></p>';
const ROW = `'tag§' => ['data-amp-bind-text' => [], ${"'name' => ['value' => ['a', 'b']], ".repeat(12)}],`;

const FILES = {
  'php-table/a.php': `<?php $tags = [${repeat(ROW)}];`,
  'php-strings/a.php': `<?php ${repeat(`function row§() { return '${BINDING}'; }`)}`,
  'php-appends/a.php': `<?php ${repeat(`if ($a§) { $html .= '${BINDING}'; }`)}`,
  'php-elseif/a.php': `<?php if ($a) {} ${repeat(`elseif ($row == §) { echo '${BINDING}'; }`)}`,
  'js-strings/a.js': repeat(`console.log('${BINDING}');`),
  'jsx/a.jsx': `<div>${repeat('{shown§ && <p data-amp-bind-text="n + §">{label}</p>}')}</div>`,
  'elsif/a.liquid': `{% if a %}${repeat(`{% elsif row == § %}${BINDING}`)}{% endif %}`,
  'conditions/a.j2': repeat(`{% if a§ %}${BINDING}{% else %}{{ b }}{% endif %}`),
  'captures/a.liquid': repeat(`{% capture a§ %}${BINDING}{% endcapture %}`),
  'unclosed/a.liquid': `${repeat(`{% raw %}{% comment %}{{ ( ${BINDING}`)} endraw endcomment`,
  'razor/a.cshtml': repeat(`@if (a§) { var b = "c"; ${BINDING} }`),
  'values/a.html': `<p [text]="[${repeat('{{ a§ }},')}]"></p>`,
};
for (let index = 0; index < Number(pieces); index++) {
  FILES[`partials/${index}.html`] = `<p id="panel${index}" on="tap:panle${index}.show, AMP.setState({name${index}: 1})" [text]="nmae${index}"></p>`;
}

for (const [name, text] of Object.entries(FILES)) {
  fs.mkdirSync(path.join(folder, path.dirname(name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), text);
}
