// Prints one page of 200 KB, made of the bodies of those in a folder.
// Usage: node benches/large.js FOLDER_OF_AMP_PAGES

import fs from 'node:fs';
import path from 'node:path';

const names = fs.readdirSync(process.argv[2], { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html')).sort();
let body = '';
for (const name of names) {
  const page = fs.readFileSync(path.join(process.argv[2], name), 'utf8');
  if (body.length < 200_000) body += /<body[^>]*>(.*)<\/body>/s.exec(page)?.[1] ?? '';
}
console.log(`<!doctype html>\n<html amp>\n<body>\n${body}\n</body>\n</html>`);
