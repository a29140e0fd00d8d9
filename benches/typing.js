// Times the findings that follow a key press in the language server.
// Usage: node benches/typing.js AMPGEN PAGE...

import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Client } from '../tests/editors/client.js';

const TYPED = `<p [text]="cart.items.length > 0 ? 'Full' : 'Empty'"></p>`;
const [program, ...pages] = process.argv.slice(2);
const client = new Client(program);
await client.start();
for (const page of pages) {
  const [uri, text] = [pathToFileURL(page).href, fs.readFileSync(page, 'utf8')];
  const line = text.split('\n').findIndex((written) => written.includes('</body>'));
  client.open(uri, text);
  await client.findings(uri);
  const times = [];
  for (const [character, key] of [...TYPED.repeat(4)].entries()) {
    const start = performance.now();
    client.change(uri, { range: { start: { line, character }, end: { line, character } }, text: key });
    await client.findings(uri);
    times.push(performance.now() - start);
  }
  times.sort((one, other) => one - other);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1));
  console.log(`${page}, ${Math.round(text.length / 1000)} KB: median ${median} ms, 95th percentile ${slow} ms`);
}
await client.stop();
