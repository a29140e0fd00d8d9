// The system's calls, as src/files/system/hosted.rs makes them. Each takes its data, then its arguments.

const fs = require('node:fs');

/** @type {(entry: import('node:fs').Stats | import('node:fs').Dirent) => string} */
const kindOf = (entry) => (entry.isFile() ? 'f' : entry.isDirectory() ? 'd' : entry.isSymbolicLink() ? 'l' : '-');

/**
 * @template T
 * @param {string} path
 * @param {string} flags
 * @param {(descriptor: number) => T} use
 * @returns {T}
 */
function withFile(path, flags, use) {
  const descriptor = fs.openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Repeats a read or a write while a pipe or a terminal is not ready for it.
 * @param {() => number} transfer
 * @returns {number}
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      // Windows ends a pipe with an error.
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** One for every read, since each answer is copied before the next call. */
let buffer = Buffer.allocUnsafe(1 << 16);

/** @type {(descriptor: number, limit: number) => Uint8Array} */
function readUpTo(descriptor, limit) {
  let length = 0;
  for (let added = 1; added && length < limit; length += added) {
    if (length === buffer.length) buffer = Buffer.concat([buffer], 2 * length);
    added = whenReady(() => fs.readSync(descriptor, buffer, length, Math.min(buffer.length, limit) - length, null));
  }
  return buffer.subarray(0, length);
}

/** @type {(descriptor: number, data: Uint8Array) => void} */
function writeAll(descriptor, data) {
  for (let written = 0; written < data.length; ) written += whenReady(() => fs.writeSync(descriptor, data, written));
}

/** @type {import('./engine.js').Calls} */
module.exports = {
  status(_, path) {
    const status = fs.statSync(path);
    return `${kindOf(status)}${status.mode & 0o222 ? 'w' : 'r'}${status.nlink}`;
  },
  ownKind: (_, path) => kindOf(fs.lstatSync(path)),
  // WebAssembly's paths have only forward slashes.
  realPath: (_, path) => fs.realpathSync.native(path).replaceAll(process.platform === 'win32' ? '\\' : '/', '/'),
  list: (_, path) => fs.readdirSync(path, { withFileTypes: true }).map((entry) => `${kindOf(entry)}${entry.name}\0`).join(''),
  read: (_, limit, path) => (path === undefined ? readUpTo(0, Number(limit)) : withFile(path, 'r', (descriptor) => readUpTo(descriptor, Number(limit)))),
  makeFolders: (_, path) => void fs.mkdirSync(path, { recursive: true }),
  create: (_, path) => withFile(path, 'wx', () => {}),
  tryOpen: (_, path) => withFile(path, 'r+', () => {}),
  overwrite: (data, path) => withFile(path, 'r+', (descriptor) => {
    writeAll(descriptor, data);
    fs.ftruncateSync(descriptor, data.length);
    fs.fsyncSync(descriptor);
  }),
  imitate(_, copy, original) {
    const { uid, gid, mode } = fs.statSync(original);
    fs.chownSync(copy, uid, gid);
    fs.chmodSync(copy, mode);
  },
  rename: (_, from, to) => fs.renameSync(from, to),
  remove: (_, path) => fs.unlinkSync(path),
  print: (data, descriptor) => writeAll(Number(descriptor), data),
  variable: (_, name) => process.env[name],
  hasColours: (_, descriptor) => (require('node:tty').isatty(Number(descriptor)) && process.env.TERM !== 'dumb' ? 'yes' : ''),
};
