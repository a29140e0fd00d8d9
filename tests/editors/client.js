// A small client of the language server, for tests and the benchmark.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';

export class Client extends EventEmitter {
  /** @type {any[]} Every message from the server. */
  received = [];
  #unread = Buffer.alloc(0);
  #lastId = 0;

  /**
   * @param {string} program
   * @param {import('node:child_process').SpawnOptions} options
   */
  constructor(program, options = {}) {
    super();
    this.process = spawn(program, ['lsp'], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    this.ended = once(this.process, 'close').then(([status]) => ({ status, unread: this.#unread.toString() }));
    this.process.stdout.on('data', (data) => this.#read(data));
  }

  /** @param {Buffer} data Anything but a framed message stays unread, and blocks the rest. */
  #read(data) {
    this.#unread = Buffer.concat([this.#unread, data]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#unread.toString('latin1', 0, 64))); ) {
      const end = header[0].length + Number(header[1]);
      if (this.#unread.length < end) return;
      const message = JSON.parse(this.#unread.toString('utf8', header[0].length, end));
      this.#unread = this.#unread.subarray(end);
      this.received.push(message);
      this.emit('message', message);
    }
  }

  /** @param {string} body */
  write(body) {
    this.process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  /** @type {(isWanted: (message: any) => boolean) => Promise<any>} */
  next(isWanted) {
    const found = new Promise((resolve) => {
      /** @param {any} message */
      const listener = (message) => isWanted(message) && (this.off('message', listener), resolve(message));
      this.on('message', listener);
    });
    return Promise.race([found, this.ended.then(() => Promise.reject(new Error('the server has ended')))]);
  }

  /** @type {(method: string, params?: object) => void} */
  notify(method, params) {
    this.write(JSON.stringify({ jsonrpc: '2.0', method, params }));
  }

  /** @type {(method: string, params?: object) => Promise<any>} Gives the result, or else the error. */
  async request(method, params) {
    const id = ++this.#lastId;
    this.write(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    const { result, error } = await this.next((message) => message.id === id && !message.method);
    return error ?? result;
  }

  /** @param {object} capabilities */
  async start(capabilities = {}) {
    const answer = await this.request('initialize', { capabilities });
    this.notify('initialized', {});
    return answer.capabilities;
  }

  /** @type {(uri: string) => Promise<any[]>} The next findings that are pushed for a document. */
  async findings(uri) {
    return (await this.next(({ method, params }) => method === 'textDocument/publishDiagnostics' && params.uri === uri)).params.diagnostics;
  }

  /** @type {(uri: string, text: string) => void} */
  open(uri, text) {
    this.notify('textDocument/didOpen', { textDocument: { uri, text, languageId: 'plaintext', version: 0 } });
  }

  /** @type {(uri: string, ...changes: object[]) => void} */
  change(uri, ...contentChanges) {
    this.notify('textDocument/didChange', { textDocument: { uri, version: ++this.#lastId }, contentChanges });
  }

  async stop() {
    await this.request('shutdown');
    this.notify('exit');
    return this.ended;
  }
}
