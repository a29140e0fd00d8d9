// The system's calls, as src/files/system/wasm.rs makes them. Each takes its data, then its arguments.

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

const isWindows = () => process.platform === 'win32';

/**
 * A path as the WebAssembly needs it: with forward slashes, and from the root if it has a drive.
 * @param {string} path
 * @returns {string}
 */
function toWasm(path) {
  if (!isWindows()) return path;
  const plain = path.replaceAll('\\', '/').replace(/^\/\/\?\/UNC\//, '//').replace(/^\/\/\?\//, '');
  return /^[a-z]:(?!\/)/i.test(plain) ? require('node:path').win32.resolve(plain).replaceAll('\\', '/') : plain;
}

/**
 * To the WebAssembly, the folder of `C:/a` is `C:`, which to Windows is the current one on that drive.
 * @param {string} path
 * @returns {string}
 */
const fromWasm = (path) => (isWindows() && /^[a-z]:$/i.test(path) ? `${path}/` : path);

/** @type {import('./engine.js').Calls} */
module.exports = {
  platform: () => process.platform,
  path: (_, path) => toWasm(path),
  temporaryFolder: () => toWasm(require('node:os').tmpdir()),
  status(_, path) {
    const status = fs.statSync(fromWasm(path));
    return `${kindOf(status)}${status.mode & 0o222 ? 'w' : 'r'}${status.nlink}`;
  },
  ownKind: (_, path) => kindOf(fs.lstatSync(fromWasm(path))),
  realPath: (_, path) => toWasm(fs.realpathSync.native(fromWasm(path))),
  list: (_, path) => fs.readdirSync(fromWasm(path), { withFileTypes: true }).map((entry) => `${kindOf(entry)}${entry.name}\0`).join(''),
  read: (_, limit, path) => (path === undefined ? readUpTo(0, Number(limit)) : withFile(path, 'r', (descriptor) => readUpTo(descriptor, Number(limit)))),
  // Windows refuses to make the root of a drive, even though it is there.
  makeFolders: (_, path) => void (fs.existsSync(fromWasm(path)) || fs.mkdirSync(path, { recursive: true })),
  create: (_, path) => fs.closeSync(fs.openSync(path, 'wx')),
  createPrivate: (_, path) => fs.closeSync(fs.openSync(path, 'wx', 0o600)),
  tryOpen: (_, path) => withFile(path, 'r+', () => {}),
  overwrite: (data, path) => withFile(path, 'r+', (descriptor) => {
    writeAll(descriptor, data);
    fs.ftruncateSync(descriptor, data.length);
    fs.fsyncSync(descriptor);
  }),
  rename: (_, from, to) => fs.renameSync(from, to),
  remove: (_, path) => fs.unlinkSync(path),
  print: (data, descriptor) => writeAll(Number(descriptor), data),
  variable: (_, name) => process.env[name],
  hasColours: (_, descriptor) => (require('node:tty').isatty(Number(descriptor)) && process.env.TERM !== 'dumb' ? 'yes' : ''),
};
