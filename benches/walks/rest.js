// Tells when a page has come to rest. Each function is sent to the page alone, so they share only `window.walk`.

/** @typedef {Window & {walk: {busy: Set<unknown>, made: WeakSet<Element>, stirred: number}}} Watched */

/** Runs before AMP does. Notes the work under way, and the elements that AMP makes for itself. */
export function instrument() {
  /** @type {Watched['walk']} */
  const walk = { busy: new Set(), made: new WeakSet(), stirred: 0 };
  Object.assign(window, { walk });
  const finish = (/** @type {unknown} */ work) => walk.busy.delete(work) && (walk.stirred = performance.now());
  /** @param {any} owner @param {string} name @param {(call: Function, values: any[], self: any) => unknown} around */
  const wrap = (owner, name, around) => {
    owner[name] = new Proxy(owner[name], { apply: (own, self, values) => around(own.bind(self), values, self) });
  };

  wrap(Document.prototype, 'createElement', (create, values) => {
    const element = create(...values);
    walk.made.add(element);
    return element;
  });
  const innerHTML = Object.getOwnPropertyDescriptor(Element.prototype, 'innerHTML');
  wrap(innerHTML, 'set', (write, values, /** @type {Element} */ element) => {
    write(...values);
    element.querySelectorAll('*').forEach((inner) => walk.made.add(inner));
  });
  Object.defineProperty(Element.prototype, 'innerHTML', { ...innerHTML });
  wrap(window, 'setTimeout', (start, [task, delay, ...values]) => {
    // No time passes in a scenario, so a carousel must not advance by itself.
    if (delay >= 1000) return start(new Error().stack?.includes('amp-carousel') ? () => {} : task, delay, ...values);
    const timer = start(() => (finish(timer), task(...values)), delay);
    walk.busy.add(timer);
    return timer;
  });
  wrap(window, 'clearTimeout', (stop, [timer]) => (finish(timer), stop(timer)));
  wrap(window, 'fetch', (send, request) => (walk.busy.add(request), send(...request).finally(() => finish(request))));
  // amp-bind's worker answers each message with one of the same id.
  wrap(Worker.prototype, 'postMessage', (post, values, worker) => {
    const { method, id } = values[0];
    if (method) walk.busy.add(`${method} ${id}`);
    worker.addEventListener('message', (/** @type {MessageEvent} */ { data }) => finish(`${data.method} ${data.id}`));
    post(...values);
  });
  const stir = () => (walk.stirred = performance.now());
  new MutationObserver(stir).observe(document, { attributes: true, childList: true, subtree: true });
  addEventListener('scroll', stir, true);
}

/** Waits for some frames, and some time, in which nothing is under way and nothing changes. */
export async function rest() {
  const { walk } = /** @type {Watched} */ (/** @type {Window} */ (window));
  const start = performance.now();
  const isMoving = () => document.getAnimations().some((it) => it instanceof CSSTransition && it.playState === 'running');
  let [frames, since] = [0, start];
  while (frames < 8 || performance.now() - since < 200) {
    await new Promise(requestAnimationFrame);
    if (performance.now() - start > 12_000) throw new Error('the page does not come to rest');
    if (walk.busy.size || walk.stirred > since || isMoving()) [frames, since] = [0, performance.now()];
    else frames++;
  }
}
