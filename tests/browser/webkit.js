// Drives WebKitGTK by WebDriver, on a virtual screen. Its proxy answers for AMP's CDN, and refuses every other host.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, newFolder, runtimeFile } from './support.js';

const driver = findProgram('WebKitWebDriver');
export const needsWebKit = { skip: !(driver && findProgram('xvfb-run')) && 'webkit2gtk-driver or xvfb is not installed' };

const listening = async (server) => (await once(server.listen(0, '127.0.0.1'), 'listening'), server.address().port);

async function startProxy(t) {
  const pem = execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=cdn.ampproject.org', '-keyout', '-'], { stdio: 'pipe' });
  const cdn = https.createServer({ key: pem, cert: pem }, (request, response) => {
    const file = runtimeFile(new URL(request.url, 'https://cdn.ampproject.org'));
    response.writeHead(file ? 200 : 404, { 'access-control-allow-origin': '*', 'content-type': 'text/javascript; charset=utf-8' }).end(file ? fs.readFileSync(file) : '');
  });
  const proxy = http.createServer((request) => request.destroy()).on('connect', ({ url }, socket) => {
    t.after(() => socket.destroy());
    if (url !== 'cdn.ampproject.org:443') return socket.destroy();
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    cdn.emit('connection', socket);
  });
  t.after(() => proxy.close().closeAllConnections());
  await listening(proxy);
  return proxy;
}

/** Repeats `attempt` until it gives something. */
async function eventually(attempt, what) {
  for (let tries = 0; tries < 300; tries++) {
    const result = await attempt();
    if (result) return result;
    await sleep(100);
  }
  throw new Error(`WebKit waited in vain for ${what}`);
}

/** A browser for the length of test `t`. */
export async function launch(t) {
  const spare = http.createServer();
  const port = await listening(spare);
  await once(spare.close(), 'close');
  const env = { PATH: process.env.PATH, HOME: newFolder(), WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' };
  const screen = spawn('xvfb-run', ['--auto-servernum', '--server-args=-screen 0 1280x1024x24', driver, `--port=${port}`], { env, detached: true, stdio: 'ignore' });
  t.after(() => process.kill(-screen.pid));

  const send = async (path, body) => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}${path}`, body && { method: 'POST', body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  await eventually(() => send('/status').catch(() => false), 'its driver');
  // WebDriver's own `proxy` has WebKit speak TLS to it, or with SOCKS, pass it by.
  const proxy = await startProxy(t);
  const args = ['--automation', `--proxy=http://127.0.0.1:${proxy.address().port}`, '--ignore-host=127.0.0.1'];
  const { sessionId } = await send('/session', { capabilities: { alwaysMatch: { acceptInsecureCerts: true, 'webkitgtk:browserOptions': { args } } } });
  const command = (name, body) => send(`/session/${sessionId}/${name}`, body);

  // `all` finds elements in open shadow trees too.
  const ALL = 'const all = (selector, root = document) => [...root.querySelectorAll(selector), ...[...root.querySelectorAll("*")].flatMap((element) => (element.shadowRoot ? all(selector, element.shadowRoot) : []))];';
  const evaluate = (script, ...args) => command('execute/sync', { script: `${ALL} return (${script})(all, ...arguments)`, args });

  // No page opens until a request for another loopback address has shown that the proxy is in use.
  let isProxied = false;
  proxy.once('connect', () => (isProxied = true));
  await evaluate(() => void fetch('https://127.0.0.2/').catch(() => {}));
  await eventually(() => isProxied, 'its proxy');

  const clickAt = ([x, y]) => command('actions', {
    actions: [{ type: 'pointer', id: 'mouse', actions: [{ type: 'pointerMove', x: Math.round(x), y: Math.round(y) }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }] }],
  });
  return {
    goto: (url) => command('url', { url }),
    resize: (width, height) => command('window/rect', { width, height }),
    screenshot: async () => Buffer.from(await command('screenshot'), 'base64'),
    evaluate,
    waitFor: (script, ...args) => eventually(() => evaluate(script, ...args), script),
    press: (value) => command('actions', { actions: [{ type: 'key', id: 'keys', actions: [{ type: 'keyDown', value }, { type: 'keyUp', value }] }] }),
    clickAt,
    click: async (selector, index = 0) => clickAt(await evaluate((all, selector, index) => {
      const element = all(selector)[index];
      element.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector, index)),
  };
}
