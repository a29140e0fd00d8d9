// Builds sites with the real binary, and opens them in a Chromium that can reach only loopback.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const root = path.resolve(import.meta.dirname, '../..');
const binary = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/ampgen');
const runtime = process.env.AMP_RUNTIME_DIR;

export const defaultSite = path.join(root, 'out');
export const needsRuntime = { skip: !runtime && "AMP_RUNTIME_DIR is not set, so AMP's real runtime was not run" };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, deviceScaleFactor: 2 };

export const findProgram = (...names) =>
  [...process.env.PATH.split(path.delimiter), '/usr/sbin']
    .flatMap((folder) => names.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'ampgen-'));
// Web servers drop to another user, who has to read this.
fs.chmodSync(scratch, 0o755);
let browser;

after(async () => {
  await (await browser)?.close();
  fs.rmSync(scratch, { recursive: true });
});

export function newFolder() {
  const folder = fs.mkdtempSync(path.join(scratch, 'site-'));
  fs.chmodSync(folder, 0o755);
  return folder;
}

export const ampgen = (folder, ...args) => execFileSync(binary, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });

/** Returns the folder that holds the pages. */
export function buildSite(config, ...args) {
  const folder = newFolder();
  fs.writeFileSync(path.join(folder, 'ampgen.toml'), config);
  ampgen(folder, 'build', '--out', '.', ...args);
  return folder;
}

const file = (folder, name) => fs.existsSync(path.join(folder, name)) && path.join(folder, name);

/** The local copy of a script from AMP's CDN, if there is one. */
export const runtimeFile = (url) => url.hostname === 'cdn.ampproject.org' && runtime && file(runtime, url.pathname.replace(/^\/rtv\/\d+/, ''));

async function answer(route, { site, headers, blockAmp, delay, beforeWorker }) {
  const url = new URL(route.request().url());
  if (url.hostname === '127.0.0.1') return route.continue();
  if (url.hostname === 'localhost' && file(site, url.pathname)) {
    return route.fulfill({ body: fs.readFileSync(file(site, url.pathname)), headers: { 'content-type': 'text/html', ...headers } });
  }
  await delay?.(url);
  const script = !blockAmp && runtimeFile(url);
  if (!script) return route.abort();
  const body = (url.pathname.endsWith('/ww.js') ? beforeWorker ?? '' : '') + fs.readFileSync(script, 'utf8');
  return route.fulfill({ body, headers: { 'access-control-allow-origin': '*', 'content-type': 'text/javascript; charset=utf-8' } });
}

/**
 * Opens a page for the length of test `t`. `page.errors` collects exceptions and console errors,
 * and `page.requests` every address asked for.
 */
export async function open(t, address, { site = defaultSite, headers, blockAmp, delay, beforeWorker, waitUntil, clock, before, ...options } = {}) {
  browser ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const context = await (await browser).newContext({ viewport: { width: 1100, height: 800 }, ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(20_000);
  await context.route('**', (route) => answer(route, { site, headers, blockAmp, delay, beforeWorker }));
  const page = Object.assign(await context.newPage(), { errors: [], requests: [] });
  page.on('request', (request) => page.requests.push(request.url()));
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource')) page.errors.push(message.text());
  });
  if (clock) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  }
  for (const script of [before].flat().filter(Boolean)) await page.addInitScript(script);
  page.response = await page.goto(new URL(address, 'http://localhost/').href, { waitUntil });
  return page;
}

/** An init script: records every call to a canvas that is in the page, in `window.calls`. */
export function recordDrawing() {
  window.calls = [];
  for (const name of ['clearRect', 'fillRect', 'drawImage', 'fillText', 'arc']) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...args) {
      if (name === 'fillText') this.canvas.face = args[0];
      if (this.canvas.isConnected) window.calls.push({ name, args: args.filter((arg) => typeof arg === 'number'), face: args[0].face });
      return original.apply(this, args);
    };
  }
}

/** An init script: notes in `window.faces` whether each text drawn is a picture, which ignores the pen's colour. */
export function recordFaces() {
  window.faces = new Map();
  const original = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    const inColour = (fillStyle) => {
      const pen = Object.assign(document.createElement('canvas').getContext('2d'), { font: this.font, fillStyle });
      original.call(pen, text, 0, 100);
      return pen.canvas.toDataURL();
    };
    if (!window.faces.has(text)) window.faces.set(text, inColour('#f00') === inColour('#00f'));
    return original.call(this, text, ...place);
  };
}

export const takeCalls = (page) => page.evaluate(() => window.calls.splice(0));

/** A real one-finger drag. */
export async function swipe(page, [x, y], [right, down]) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) => session.send('Input.dispatchTouchEvent', { type, touchPoints: share === undefined ? [] : [{ x: x + right * share, y: y + down * share }] });
  await touch('touchStart', 0);
  await touch('touchMove', 0.5);
  await touch('touchMove', 1);
  await touch('touchEnd');
}

export const marks = async (page) => (await page.locator('[data-cell]').allTextContents()).map((mark) => mark || '.').join('');

export const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'].map((line) => [...line].map(Number));

/** The squares with which `mark` would complete a line. */
const threats = (board, mark) => LINES.filter((line) => line.filter((square) => board[square] === mark).length === 2).flat().filter((square) => board[square] === '.');

/** Ways to choose a square in the solo game, whatever the computer has answered. */
export const careless = (board) => {
  const free = [...board].flatMap((mark, square) => (mark === '.' ? [square] : []));
  return free.find((square) => ![...threats(board, 'O'), ...threats(board, '⚡')].includes(square)) ?? free[0];
};
export const forking = (board) => {
  const free = [0, 2, 6, 8, 4, 1, 3, 5, 7].filter((square) => board[square] === '.');
  const forks = (square) => new Set(threats(`${board.slice(0, square)}⚡${board.slice(square + 1)}`, '⚡')).size > 1;
  return threats(board, '⚡')[0] ?? threats(board, 'O')[0] ?? free.find(forks) ?? free[0];
};

/** Plays the solo game to its end, and returns the status. */
export async function playOut(page, choose) {
  while (await page.locator('[data-cell][aria-disabled=false]').count()) await play(page, choose(await marks(page)));
  return status(page);
}

export async function restart(page) {
  await page.click('[data-restart]');
  await page.locator('[data-cell]:not(:empty), [data-cell][aria-disabled=true], .win').first().waitFor({ state: 'detached' });
}

export const status = (page) => page.locator('[role=status]').textContent();

/** Taps a square and waits for AMP to show its mark. */
export async function play(page, ...squares) {
  for (const square of squares) {
    const cell = page.locator('[data-cell]').nth(square);
    await cell.click();
    await cell.and(page.locator(':not(:empty)')).waitFor();
  }
}

/** Taps before this are lost, or queued, depending on the timing. */
export const ampIsReady = (page) => page.waitForFunction(() => window.AMP?.printState && document.querySelector('amp-state.i-amphtml-built'));

export const AWKWARD = `'}"\\ {{x}} </script></style><b>&amp; é😀 \${y}`;
export const AWKWARD_MARKS = ["'}\\", '</script>{{x}}'];

/** A right-to-left config in which every string ends in awkward text. */
export function awkwardConfig(game) {
  const texts = ampgen(scratch, 'init', '--text').trim().split('\n').map((line) => line.split(' = '));
  const awkward = (text) => JSON.stringify(`${text} ${AWKWARD}`);
  return [
    `site = { lang = "he", title = ${awkward('T')}, links = [{ text = ${awkward('L')}, url = '/a?b="c"&d=<e>' }] }`,
    `not_found = { game = "${game}", message = ${awkward('M')} }`,
    `tictactoe.marks = ${JSON.stringify(AWKWARD_MARKS)}`,
    ...texts.map(([key, text]) => `text.${key} = ${awkward(JSON.parse(text))}`),
  ].join('\n');
}

export const statusBecomes = (page, text) => page.waitForFunction((text) => document.querySelector('[role=status]').textContent === text, text);

/** An init script: storage that throws, as it does where cookies are blocked. */
export function blockStorage() {
  Object.defineProperty(window, 'localStorage', { get: () => { throw new Error('blocked'); } });
}
