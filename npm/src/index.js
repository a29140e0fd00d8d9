// The entry for `import`, in Node.js and in a browser.

import { createFunctions } from './engine.js';

const address = new URL('./ampgen.wasm', import.meta.url);
/** In a variable, so that a bundler does not look for it. */
const FILES = 'node:fs/promises';

export const { lint, fix, count, evaluate } = createFunctions(async () => {
  if (address.protocol === 'file:') return (await import(/* webpackIgnore: true */ /* @vite-ignore */ FILES)).readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
});
