// A tab in Chromium: its network, and the gestures of a scenario. It serves visit after visit, since a new one is slow to start.

import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { instrument, rest } from './rest.js';

/** @typedef {import('playwright-core').Page} Page */
/** @typedef {(address: string, method: string) => {status: number, json: string}} Server */

const HOME = 'https://scenario.test';
const CDN = 'https://cdn.ampproject.org';
const CORS = { 'access-control-allow-origin': HOME, 'access-control-allow-credentials': 'true' };
/** AMP makes one request of those for one address that overlap, so an answer must take some time. */
const LATENCY = 400;

/** What AMP logs of a video, or of an analytics vendor, that it could not fetch. */
const CAUSED_BY_ABORTING = /Failed to load|AmpAnalytics/;

export class Tab {
  #isLoading = false;
  hasLeft = false;
  /** @type {string[]} What AMP has logged. */
  errors = [];
  /** @type {Map<string, {request: string, count: number, method: string, fields: object}>} The last request for each address. */
  sent = new Map();
  html = '';
  /** @type {Server} */
  server = () => ({ status: 404, json: '' });

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {import('playwright-core').Browser} browser */
  static async in(browser) {
    const context = await browser.newContext({ colorScheme: 'light', serviceWorkers: 'block' });
    const page = await context.newPage();
    const tab = new Tab(page);
    const note = (/** @type {string} */ error) => CAUSED_BY_ABORTING.test(error) || tab.errors.push(error);
    page.setDefaultTimeout(30_000);
    page.on('pageerror', ({ message }) => note(message));
    page.on('console', (line) => line.type() === 'error' && line.args().length && note(line.text()));
    context.on('page', (popup) => popup.close().catch(() => {}));
    await context.route('**', (route) => tab.#serve(route).catch(() => route.abort().catch(() => {})));
    await page.addInitScript(instrument);
    return tab;
  }

  /** Starts a visit. @param {string} html @param {Server} server @param {number} width */
  async load(html, server, width) {
    const { page } = this;
    await page.evaluate(() => location.protocol === 'https:' && (localStorage.clear(), sessionStorage.clear()));
    this.html = '';
    this.#isLoading = true;
    await page.goto(`${HOME}/blank`);
    // AMP closes its overlays by the browser's history, and goes wrong once that is full.
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('Page.resetNavigationHistory').finally(() => devTools.detach());
    await page.setViewportSize({ width, height: 2000 });
    Object.assign(this, { html, server, hasLeft: false, errors: [], sent: new Map() });
    await page.goto(HOME);
    this.#isLoading = false;
    await page.waitForFunction(() => document.body.style.visibility === 'visible');
    await page.evaluate(rest);
    // AMP starts a component only near the window, and a scenario takes the whole page to be in view.
    const height = await page.evaluate(() => Math.min(document.documentElement.scrollHeight, 20_000));
    for (let top = 3000; top < height + 1000; top += 3000) await this.#scroll(top);
    if (height > 2000) await this.#scroll(0);
  }

  /** @param {number} top */
  async #scroll(top) {
    await this.page.evaluate((y) => scrollTo({ top: y, behavior: 'instant' }), top);
    await this.page.evaluate(rest);
  }

  /** @param {import('./look.js').Gesture} gesture */
  async perform({ tap, fill, select, press = '', in: focused, value = '' }) {
    const { page } = this;
    const element = page.locator(`css=${tap ?? fill ?? select ?? focused ?? 'body'}`).first();
    if (fill ?? focused) await element.focus().then(() => page.evaluate(rest));
    if (tap) await this.#tap(element);
    else if (select) await element.selectOption({ value });
    else if (fill) await this.#fill(element, value);
    else await page.keyboard.press(press);
    await page.evaluate(rest);
  }

  /** Size and position do not count, so a script clicks what the mouse would miss. @param {import('playwright-core').Locator} element */
  async #tap(element) {
    const point = await element.evaluate((/** @type {HTMLElement} */ target) => {
      const { left, right, top, bottom } = target.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      if (document.elementFromPoint(x, y) === target) return { x, y };
      if (target.dispatchEvent(new MouseEvent('mousedown', { bubbles: true, cancelable: true }))) {
        const focusable = target.closest('a[href], button, input, select, textarea, summary, [tabindex]');
        /** @type {HTMLElement} */ (focusable ?? document.activeElement)[focusable ? 'focus' : 'blur']();
      }
      target.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 }));
    });
    if (!point) return;
    await this.page.mouse.click(point.x, point.y);
    await this.page.mouse.move(-1, -1);
  }

  /** @param {import('playwright-core').Locator} field @param {string} text */
  async #fill(field, text) {
    // Nothing can be typed in a slider or a date picker.
    const isPicked = await field.evaluate((/** @type {HTMLInputElement} */ input, value) => {
      return /^(range|date)$/.test(input.type) && Object.assign(input, { value }).dispatchEvent(new Event('input', { bubbles: true }));
    }, text);
    const handle = await field.elementHandle();
    if (!isPicked) await handle?.fill(text);
    await this.page.evaluate(rest);
    if (isPicked) await handle?.dispatchEvent('change');
    await handle?.evaluate((input) => input.blur());
  }

  /** Answers for the page, its pictures, its data and the runtime, and aborts the rest. @param {import('playwright-core').Route} route */
  async #serve(route) {
    const request = route.request();
    const [url, type] = [new URL(request.url()), request.resourceType()];
    if (request.isNavigationRequest() && request.frame() === this.page.mainFrame()) {
      this.hasLeft = !this.#isLoading;
      return route.fulfill(this.hasLeft ? { status: 204 } : { contentType: 'text/html; charset=utf-8', body: this.html });
    }
    if (type === 'image') return route.fulfill({ contentType: 'image/svg+xml', body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>' });
    // An unminified runtime asks for its parts under other names than the CDN's.
    const [, part] = url.pathname.match(/\/(v0|ww|v0\/[\w.-]+?)(\.max)?\.js$/) ?? [];
    const script = path.join(process.env.AMP_RUNTIME_DIR ?? '', `${part}.js`);
    if ([CDN, HOME].includes(url.origin) && fs.existsSync(script)) return route.fulfill({ path: script, headers: CORS });
    if (url.origin === CDN || url.href.startsWith(`${HOME}/dist/`) || (type !== 'fetch' && type !== 'xhr')) return route.abort();

    url.searchParams.delete('__amp_source_origin');
    const [address, method, body] = [url.origin + url.pathname, request.method(), request.postData()];
    /** @type {Record<string, unknown>} */
    const fields = {};
    const pairs = body ? await new Response(body, { headers: request.headers() }).formData() : url.searchParams;
    pairs.forEach((value, name) => (fields[name] = Object.hasOwn(fields, name) ? [fields[name], value].flat() : value));
    this.sent.set(address, { request: address, count: (this.sent.get(address)?.count ?? 0) + 1, method, fields });
    const { status, json } = this.server(address, method);
    await delay(LATENCY);
    return route.fulfill({ status, contentType: 'application/json', headers: CORS, body: json });
  }
}
