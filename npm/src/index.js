// The entry for `import`, in Node.js and in a browser.

import { createFunctions } from './engine.js';

const address = new URL('./ampgen.wasm', import.meta.url);
/** In variables, so that a bundler does not look for them. */
const FILES = 'node:fs/promises';
const URLS = 'node:url';
const FROM_VITES_CACHE = '../../ampgen/ampgen.wasm';

export const { lint, fix, count, evaluate, open } = createFunctions(async () => {
  // A test's simulated browser has a `URL` of its own, which Node.js does not take.
  if (address.protocol === 'file:') {
    const { URL } = await import(/* webpackIgnore: true */ /* @vite-ignore */ URLS);
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ FILES)).readFile(new URL(address.href));
  }
  // Vite's dev server copies this script to its cache, and leaves the WebAssembly in the package.
  const wanted = address.pathname.includes('/node_modules/.vite/') ? new URL(FROM_VITES_CACHE, address) : address;
  const response = await fetch(wanted);
  const bytes = await response.arrayBuffer();
  // A dev server answers an unknown address with its front page. WebAssembly begins with a zero.
  if (!response.ok || new Uint8Array(bytes)[0] !== 0) {
    throw new Error(`cannot load ${wanted}: ${response.ok ? 'the server answers with another file' : `status ${response.status}`}`);
  }
  return bytes;
});
