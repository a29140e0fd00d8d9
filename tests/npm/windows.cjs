// Loaded before the command, it makes Node.js take paths as it does on Windows. Each drive is a
// folder in DRIVES, and the current folder is on C.

const fs = require('node:fs');
const { win32 } = require('node:path');

const drives = process.env.DRIVES;
const onWindows = (path) => `${path[drives.length + 1]}:\\${path.slice(drives.length + 3).replaceAll('/', '\\')}`;
const current = onWindows(process.cwd());

function onDisk(path) {
  // Node.js itself opens the package's files.
  if (path.includes('node_modules/ampgen')) return path;
  const full = win32.resolve(current, path);
  return `${drives}/${full[0].toUpperCase()}/${full.slice(3).replaceAll('\\', '/')}`;
}

Object.defineProperty(process, 'platform', { value: 'win32' });
process.cwd = () => current;
const { native } = fs.realpathSync;
fs.realpathSync.native = (path) => onWindows(native(onDisk(path)));
for (const name of ['statSync', 'lstatSync', 'readdirSync', 'openSync', 'mkdirSync', 'unlinkSync', 'existsSync']) {
  const original = fs[name];
  fs[name] = (path, ...rest) => original(onDisk(path), ...rest);
}
const { renameSync } = fs;
fs.renameSync = (from, to) => renameSync(onDisk(from), onDisk(to));
