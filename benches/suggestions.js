// Measures "did you mean" on a list of pages that `ampgen embed` wrote, or on a site's real moves:
// a file with `pages` and with `moves`, each an old path and the present one.
// Usage: node benches/suggestions.js FILE

import fs from 'node:fs';
import { match } from '../templates/scripts/directions/match.js';
import { JUNK, MISTAKES, seeded } from '../tests/browser/mistakes.js';

const site = { base: '/', ...JSON.parse(fs.readFileSync(process.argv[2], 'utf8')) };
const known = new Set(site.pages.map(([path]) => path));
const random = seeded(1);
const times = [];

const offered = (address) => {
  const start = performance.now();
  const found = match(site.base + address, site).guesses.map(([path]) => path);
  times.push(performance.now() - start);
  return found;
};

console.log(`${site.pages.length} pages`);
if (site.moves) {
  const outcomes = site.moves.map(([old, present]) => {
    const { guesses, section } = match(site.base + old, site);
    const isOffered = guesses.some(([path]) => path === present);
    return [isOffered, isOffered || (section && present.startsWith(section[0])), !isOffered && guesses.length];
  });
  const [among, near, wrong] = [0, 1, 2].map((index) => outcomes.filter((outcome) => outcome[index]).length);
  console.log(`${site.moves.length} real moves: ${among} offered, ${near} offered or in the section, ${wrong} with only wrong pages`);
}
for (const [kind, make] of Object.entries(MISTAKES)) {
  let [tried, among, first] = [0, 0, 0];
  while (tried < 500) {
    const [meant] = site.pages[Math.floor(random() * site.pages.length)];
    const address = meant && make(encodeURI(meant), random);
    if (!address || known.has(address)) continue;
    const found = offered(address);
    tried++;
    among += found.includes(meant);
    first += found[0] === meant;
    if (process.env.MISSES && !found.includes(meant)) console.log(`  ${address}: ${found}`);
  }
  console.log(`${kind}: offered in ${among} of ${tried}, first in ${first}`);
}
const answered = JUNK.filter((address) => offered(address).length);
console.log(`junk: ${answered.length} of ${JUNK.length} get an offer ${answered.join(' ')}`);
console.log(`the first match took ${times[0].toFixed(1)} ms, and the median ${times.sort((a, b) => a - b)[times.length >> 1].toFixed(1)} ms`);
