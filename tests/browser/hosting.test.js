// The text of `ampgen hosting`, pasted into real servers on loopback.

import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { folderWith } from './sites.js';
import { ampIsReady, ampgen, careless, findProgram, needsRuntime, newFolder, open, playOut } from './support.js';

/** A site-wide policy that the 404 page has to override. */
const STRICT = `Content-Security-Policy "default-src 'self'"`;
const MODULES = ['mpm_event', 'authz_core', 'mime', 'headers'].map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`);

const SERVERS = {
  nginx: {
    program: 'nginx',
    args: (file, folder) => ['-c', file, '-p', folder, '-e', 'stderr'],
    config: ({ folder, port, printed }) => `daemon off; pid ${folder}/pid; events {}
      http { access_log off; default_type text/html;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder}/${kind};`).join(' ')}
        server { listen 127.0.0.1:${port}; root ${folder}/www; add_header ${STRICT} always;\n${printed}\n} }`,
  },
  'nginx with its root in a location': {
    host: 'nginx',
    program: 'nginx',
    args: (...given) => SERVERS.nginx.args(...given),
    config: (given) => SERVERS.nginx.config(given).replace(/(root \S+;)([^]*)\n} }$/, 'location / { $1$2\n} } }'),
  },
  apache: {
    program: 'apache2',
    args: (file) => ['-X', '-f', file],
    config: ({ folder, port, printed }) => [
      ...MODULES, 'ServerName 127.0.0.1', `Listen 127.0.0.1:${port}`, `PidFile ${folder}/pid`, `ErrorLog ${folder}/log`,
      'User www-data', 'Group www-data', 'TypesConfig /dev/null', 'AddType text/html .html', `DocumentRoot ${folder}/www`, `Header always set ${STRICT}`, printed,
    ].join('\n'),
  },
  caddy: {
    program: 'caddy',
    args: (file) => ['run', '--adapter', 'caddyfile', '--config', file],
    config: ({ folder, port, printed }) => `{\nadmin off\nauto_https off\n}\nhttp://127.0.0.1:${port} {\nbind 127.0.0.1\nroot * ${folder}/www\nheader ${STRICT}\nfile_server\n${printed}\n}`,
  },
};

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function start(t, host, folder, ...flags) {
  const port = await freePort();
  const [printed, file, { program, args, config }] = [ampgen(folder, 'hosting', SERVERS[host].host ?? host, ...flags), path.join(folder, 'server.conf'), SERVERS[host]];
  fs.writeFileSync(file, config({ folder, port, printed }));
  const server = spawn(findProgram(program), args(file, folder), { env: { HOME: folder }, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  const exited = once(server, 'exit');
  t.after(() => (server.kill(), exited));

  const origin = `http://127.0.0.1:${port}`;
  for (let attempt = 0; !(await fetch(origin).then(Boolean, () => false)); attempt++) {
    assert.ok(attempt < 200 && server.exitCode === null, `${host} did not start: ${log}`);
    await sleep(50);
  }
  return { origin, printed };
}

async function serve(t, host, game, base) {
  const folder = newFolder();
  fs.writeFileSync(path.join(folder, 'ampgen.toml'), `site.base_path = "${base}"\nnot_found.game = "${game}"\n[languages.de]\n[languages.fr]`);
  ampgen(folder, 'build', '--only', '404', '--out', `www${base}`);
  const { origin, printed } = await start(t, host, folder);
  const curl = () => execSync(printed.match(/curl .*/)[0].replace('https://example.com', `--noproxy '*' ${origin}`), { encoding: 'utf8' });
  if (findProgram('curl')) assert.equal(curl(), '404\n');
  for (const lang of ['de', 'fr']) {
    const response = await fetch(`${origin}${base}${lang}/no/such/page`);
    assert.deepEqual([response.status, (await response.text()).match(/lang="(..)"/)[1]], [404, lang]);
    assert.ok(response.headers.get('content-security-policy').startsWith("default-src 'none'"));
  }
  const page = await open(t, `${origin}${base}no/such/deep/page.png`);
  const policy = page.response.headers()['content-security-policy'];
  assert.ok(policy.startsWith("default-src 'none'") && printed.includes(`#   ${policy}\n`), policy);
  assert.deepEqual([page.response.status(), await page.textContent('h1'), await page.getAttribute('.home', 'href')], [404, 'Page not found', encodeURI(base)]);
  fs.writeFileSync(path.join(folder, `www${base}404.html`), "<h1>The host's own</h1>");
  if (findProgram('curl')) assert.equal(curl(), 'not our page\n');
  return page;
}

for (const [host, { program }] of Object.entries(SERVERS)) {
  const skip = !findProgram(program) && `${program} is not installed`;

  test(`${host}: tron runs at the root under the printed policy`, { skip }, async (t) => {
    const page = await serve(t, host, 'tron', '/');
    await page.getByLabel('Up').click();
    await page.waitForFunction(() => /Score \d+$/.test(document.querySelector('[role=status]').textContent));
    assert.deepEqual([await page.$eval('canvas', (canvas) => getComputedStyle(canvas).position), page.errors], ['absolute', []]);
  });

  test(`${host}: memory runs below a base path under the printed policy`, { skip }, async (t) => {
    const page = await serve(t, host, 'memory', '/blog/über/');
    await page.locator('.cards button').first().press('Enter');
    assert.equal(await page.getByLabel('face down').count(), 15);
    assert.deepEqual(page.errors, []);
  });

  test(`${host}: embedded tic-tac-toe runs under the site's own policy`, { skip }, async (t) => {
    const folder = folderWith({ 'www/404.html': '<!doctype html><body><h1>Lost</h1></body>' });
    ampgen(folder, 'embed', 'www/404.html');
    const page = await open(t, `${(await start(t, host, folder, '--embedded')).origin}/a/b`);
    assert.equal(page.response.status(), 404);
    await page.locator('.board').waitFor();
    assert.match(await playOut(page, careless), /^You lose$|draw$/);
  });

  test(`${host}: the AMP game runs under the printed policy`, { skip: skip || needsRuntime.skip }, async (t) => {
    const page = await serve(t, host, 'tictactoe-solo', '/blog/');
    await ampIsReady(page);
    assert.match(await playOut(page, careless), /^You lose$|draw$/);
    assert.deepEqual(page.errors, []);
  });
}
