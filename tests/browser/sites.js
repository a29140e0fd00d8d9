// Small real sites for `ampgen embed`, and a static host for them.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { ampgen, findProgram, newFolder } from './support.js';

export function folderWith(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.json': 'application/json', '.svg': 'image/svg+xml' };

/** Serves `folder` at `base`, with its `fallback` for what is missing, and returns the full address of `base`. */
export async function host(t, folder, { base = '/', policy, fallback = '404.html' } = {}) {
  const server = http.createServer((request, response) => {
    const address = decodeURIComponent(request.url.split('?')[0].replaceAll(/%(?![0-9a-f]{2})/gi, '%25'));
    const wanted = path.join(folder, address.slice(base.length).replace(/(^|\/)$/, '$1index.html'));
    const isFile = (name) => address.startsWith(base) && fs.existsSync(name) && fs.statSync(name).isFile();
    const found = [wanted, `${wanted}.html`].find(isFile);
    if (!found && isFile(path.join(wanted, 'index.html'))) return response.writeHead(301, { location: `${request.url.split('?')[0]}/` }).end();
    const file = found ?? path.join(folder, fallback);
    response.writeHead(found ? 200 : 404, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream', ...(policy && { 'content-security-policy': policy }) });
    response.end(fs.readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${base}`;
}

/** Serves a site with a page at coffee/ and a game in its plain 404 page, and returns its address. */
export function embeddedSite(t, game) {
  const folder = folderWith({
    'index.html': '<title>Shop</title><a href="/coffee/">Coffee</a>',
    'coffee/index.html': '<title>Coffee</title>',
    '404.html': '<!doctype html><html lang="en"><head></head><body style="font-family:sans-serif"><main><h1>Page not found</h1><p>Sorry.</p></main></body></html>',
  });
  ampgen(folder, 'embed', '404.html', '--game', game);
  return host(t, folder);
}

const eleventy = path.resolve(import.meta.dirname, '../../node_modules/.bin/eleventy');
const page = (title, extra = '') => `---\ntitle: ${title}\n${extra}---\nSome words.\n`;

/** Each builds a site for `base` with a page called Installation at guide/installation/, and returns the published folder. */
export const GENERATORS = {
  Eleventy: {
    program: eleventy,
    published: '_site',
    args: (base) => ['--quiet', `--pathprefix=${base}`],
    files: () => ({
      '_includes/page.njk': `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ title }} | Shop</title></head>
        <body><nav><a href="{{ '/' | url }}">Shop</a> <a href="{{ '/about/' | url }}">About</a> <a href="{{ '/guide/installation/' | url }}">Guide</a></nav><main><h1>{{ title }}</h1>{{ content | safe }}</main></body></html>`,
      '_data/layout.json': '"page.njk"',
      'index.md': page('Welcome'),
      'about.md': page('About us'),
      'guide/installation.md': page('Installation'),
      '404.md': page('Lost', 'permalink: 404.html\n'),
    }),
  },
  Hugo: {
    program: findProgram('hugo'),
    published: 'public',
    args: () => ['--quiet', '--minify'],
    files: (base) => {
      const layout = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }} - Notes</title></head>
        <body><a href="{{ .Site.BaseURL }}">Notes</a><main><h1>{{ .Title }}</h1>{{ .Content }}</main></body></html>`;
      return {
        'config.toml': `baseURL = "https://example.com${base}"\ntitle = "Notes"`,
        ...Object.fromEntries(['404', '_default/single', '_default/list'].map((name) => [`layouts/${name}.html`, layout])),
        'content/about.md': page('About us'),
        'content/guide/installation.md': page('Installation', 'aliases: [/installations/]\n'),
      };
    },
  },
  MkDocs: {
    program: findProgram('mkdocs'),
    published: 'site',
    args: () => ['build', '--quiet'],
    files: (base) => ({
      'mkdocs.yml': `site_name: Manual\nsite_url: https://example.com${base}\ntheme: { name: mkdocs, highlightjs: false }`,
      'docs/index.md': '# Welcome',
      'docs/about.md': '# About us',
      'docs/guide/installation.md': '# Installation',
    }),
  },
};

export function generate({ program, published, args, files }, base) {
  const folder = folderWith(files(base));
  execFileSync(program, args(base), { cwd: folder, stdio: 'pipe' });
  return path.join(folder, published);
}
