// Runs the WebAssembly. The build makes a CommonJS copy of this file, so it imports nothing.

/** @typedef {Record<string, (data: Uint8Array, ...words: string[]) => string | Uint8Array | void>} Calls */
/** @typedef {{command(): number, function(): void, memory: WebAssembly.Memory}} Exports */

// Jest's browser-like environment has no global TextEncoder.
const { TextDecoder, TextEncoder } = 'TextEncoder' in globalThis ? globalThis : process.getBuiltinModule('node:util');
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Memory never shrinks, so an instance that has grown past this is not kept. */
const KEPT_BYTES = 128 << 20;

/**
 * @param {WebAssembly.Module} module
 * @param {Calls} calls What it may ask of its host.
 * @returns {Promise<Exports>}
 */
async function instantiate(module, calls) {
  /** @type {Uint8Array} */
  let answer;
  /** @type {(start: number, length: number) => Uint8Array} */
  const view = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
  const host = {
    /** @type {(words: number, wordsLength: number, data: number, dataLength: number) => number} */
    call(words, wordsLength, data, dataLength) {
      const [name, ...rest] = decoder.decode(view(words, wordsLength)).split('\0');
      try {
        const result = calls[name](view(data, dataLength), ...rest) ?? '';
        answer = typeof result === 'string' ? encoder.encode(result) : result;
        return answer.length;
      } catch (error) {
        const { code, errno, message } = /** @type {{code: string, errno?: number, message: string}} */ (error);
        if (!errno) throw error;
        answer = encoder.encode(`${code} ${Math.abs(errno)} ${message}`);
        return ~answer.length;
      }
    },
    /** @param {number} place */
    take: (place) => view(place, answer.length).set(answer),
  };
  const exports = /** @type {Exports} */ (/** @type {unknown} */ ((await WebAssembly.instantiate(module, { host })).exports));
  return exports;
}

/**
 * ampgen writes the values that JSON lacks as `{"$": "NaN"}` and the like.
 * @param {string} _key
 * @param {any} value
 * @returns {unknown}
 */
function revive(_key, value) {
  if (!['NaN', 'Infinity', '-Infinity', 'undefined'].includes(value?.$) || Object.keys(value).length > 1) return value;
  return value.$ === 'undefined' ? undefined : Number(value.$);
}

/**
 * JSON would turn `Infinity` into null, which stands for an option's default.
 * @type {(key: string, value: unknown) => unknown}
 */
const spellOut = (_key, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value);

/** @type {(message: string) => TypeError} */
const wrongInput = (message) => Object.assign(new TypeError(message), { kind: 'input' });

/** @type {(state: object | string) => string} */
function toJson(state) {
  try {
    return typeof state === 'string' ? state : JSON.stringify(state);
  } catch (error) {
    throw wrongInput(`the state is not JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {() => Promise<BufferSource>} load Gives the WebAssembly's bytes.
 * @returns {typeof import('./types.js')}
 */
function createFunctions(load) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  /** @type {Promise<Exports> | undefined} */
  let instance;
  /** @type {{request: string, source: string | Uint8Array, answer?: string}} */
  let job;
  /** @type {Calls} */
  const calls = { request: () => job.request, source: () => job.source, answer: (data) => void (job.answer = decoder.decode(data)) };

  /** @type {WeakSet<Exports>} The instances that a call has broken off in. */
  const spoilt = new WeakSet();

  /** @type {(exports: Exports, request: object, source: string | Uint8Array, reviver?: typeof revive) => any} */
  function call(exports, request, source, reviver) {
    if (spoilt.has(exports)) throw new Error('ampgen has run out of memory or crashed: open the page again');
    job = { request: JSON.stringify(request, spellOut), source };
    try {
      exports.function();
    } finally {
      if (job.answer === undefined) spoilt.add(exports);
    }
    const { value, error, kind } = JSON.parse(job.answer ?? '', reviver);
    if (error) throw Object.assign(new Error(error), { kind });
    return value;
  }

  /**
   * Gives `use` an instance that is fit for a call with this source.
   * @template T
   * @param {string | Uint8Array} source
   * @param {(exports: Exports) => T} use
   * @returns {Promise<T>}
   */
  async function withInstance(source, use) {
    if (typeof source !== 'string' && !ArrayBuffer.isView(source)) throw wrongInput('expected a string or a Uint8Array');
    module ??= load().then(WebAssembly.compile);
    const own = (instance ??= module.then((compiled) => instantiate(compiled, calls)));
    const exports = await own.catch((error) => {
      module = instance = undefined;
      throw error;
    });
    // A call that came first may have spoilt it.
    if (own === instance && spoilt.has(exports)) instance = undefined;
    if (own !== instance) return withInstance(source, use);
    try {
      return use(exports);
    } finally {
      if (exports.memory.buffer.byteLength > KEPT_BYTES) instance = undefined;
    }
  }

  /** @type {(request: object, source: string | Uint8Array, reviver?: typeof revive) => Promise<any>} */
  const run = (request, source, reviver) => withInstance(source, (exports) => call(exports, request, source, reviver));

  /** @type {FinalizationRegistry<{exports: Exports, id: number}>} */
  const unused = new FinalizationRegistry(({ exports, id }) => spoilt.has(exports) || call(exports, { page: { id, call: { close: [] } } }, ''));

  /** @type {(exports: Exports, id: number) => import('./types.js').Page} */
  function pageOf(exports, id) {
    /** @type {(name: string, words: unknown[]) => any} */
    function send(name, words) {
      if (words.some((word) => typeof word !== 'string')) throw wrongInput(`\`${name}\` takes strings, and got ${JSON.stringify(words)}`);
      return call(exports, { page: { id, call: { [name]: words } } }, '', name === 'state' ? revive : undefined);
    }
    // Each method holds on to `send`, so the page stays open while any of them is in use.
    unused.register(send, { exports, id });
    return {
      tap: (selector) => void send('tap', [selector]),
      fill: (selector, text) => void send('fill', [selector, text]),
      select: (selector, value) => void send('select', [selector, value]),
      press: (key, selector) => void send('press', selector === undefined ? [key] : [key, selector]),
      text: (selector) => send('text', [selector]),
      visible: (selector) => send('visible', [selector]),
      count: (selector) => send('count', [selector]),
      value: (selector) => send('value', [selector]),
      attribute: (selector, name) => send('attribute', [selector, name]),
      state: (expression) => send('state', [expression]),
      requests: () => send('requests', []),
    };
  }

  // A string is decoded already, so a byte-order mark overrules any charset that it declares.
  /** @type {(source: string) => string} */
  const markOf = (source) => (source.startsWith('\ufeff') ? '\ufeff' : '');
  /** @type {(source: string | Uint8Array) => string | Uint8Array} */
  const marked = (source) => (typeof source === 'string' && !markOf(source) ? `\ufeff${source}` : source);
  return {
    lint: (source, options) => run({ lint: options ?? {} }, marked(source)),
    async fix(source, options) {
      const fixed = await run({ fix: options ?? {} }, marked(source));
      return fixed === null ? source : markOf(String(source)) + fixed;
    },
    count: (expression) => run({ count: {} }, expression),
    evaluate: async (expression, state = {}) => run({ evaluate: { state: toJson(state) } }, expression, revive),
    open: (html, options) => withInstance(html, (exports) => pageOf(exports, call(exports, { open: options ?? {} }, marked(html)))),
  };
}

export { createFunctions, instantiate };
