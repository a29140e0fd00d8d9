// Writes a site of pages of about 17 KB, each with a hundred relative links.
// Usage: node benches/site.js FOLDER PAGES

import fs from 'node:fs';

const [folder, count] = [process.argv[2], Number(process.argv[3])];
const address = (number) => (number ? `section-${number % 100}/page-${number}/` : '');
const text = '<p>Some <em>words</em> about growing beans, and a few more about peas.</p>\n'.repeat(150);

for (let number = 0; number < count; number++) {
  const up = number ? '../../' : '';
  const links = Array.from({ length: 100 }, (_, step) => `<li><a href="${up}${address((number * 100 + step) % count)}">A page</a></li>`);
  fs.mkdirSync(`${folder}/${address(number)}`, { recursive: true });
  fs.writeFileSync(`${folder}/${address(number)}index.html`, `<!doctype html><html><head><title>Page ${number} | Seeds</title></head><body><ul>${links.join('')}</ul>${text}</body></html>`);
}
fs.writeFileSync(`${folder}/404.html`, '<!doctype html><html><body><h1>Lost</h1></body></html>');
