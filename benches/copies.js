// Copies a folder of pages many times, with names of its own for each copy's state, so that no
// cache can answer for a page.
// Usage: node benches/copies.js PAGES COPIES OUT

import fs from 'node:fs';
import path from 'node:path';

const [pages, copies, out] = process.argv.slice(2);
const NAMES = /<amp-state[^>]*\sid="(\w+)"|State\(\{\s*(\w+)\s*:/g;
const CODE = /(?:\[[\w-]+\]|\s(?:on|id|template|expression|execute|data-amp-bind-[\w-]+))=(?:"[^"]*"|'[^']*')|amp-state:\w+/g;

for (const file of fs.readdirSync(pages, { recursive: true }).filter((name) => name.endsWith('.html'))) {
  const page = fs.readFileSync(path.join(pages, file), 'utf8');
  const names = new Set([...page.matchAll(NAMES)].map(([, id, key]) => id ?? key));
  for (let copy = 0; copy < Number(copies); copy++) {
    const rename = (code) => code.replace(/(?<![\w.-])\w+(?![\w-]|]?=["'])/g, (word) => (names.has(word) ? `${word}_${copy}` : word));
    fs.mkdirSync(path.join(out, String(copy)), { recursive: true });
    fs.writeFileSync(path.join(out, String(copy), path.basename(file)), `${page.replace(CODE, rename)}<!-- ${copy} -->\n`);
  }
}
