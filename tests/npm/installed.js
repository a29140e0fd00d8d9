// Installs the packed file in an empty folder, with nothing but Node.js on the path.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram, newFolder } from '../browser/support.js';

export const root = path.resolve(import.meta.dirname, '../..');
const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');
export const binary = path.join(target, 'debug/ampgen');
export const packed = path.join(target, 'npm', fs.readdirSync(path.join(target, 'npm')).find((name) => name.endsWith('.tgz')));

const programs = newFolder();
for (const name of ['node', 'npm', 'npx', 'sh']) fs.symlinkSync(findProgram(name), path.join(programs, name));
export const env = { PATH: programs, HOME: newFolder(), npm_config_offline: 'true', npm_config_update_notifier: 'false' };

export const project = newFolder();
fs.writeFileSync(path.join(project, 'package.json'), '{}');
execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', packed], { cwd: project, env });
export const command = path.join(project, 'node_modules/.bin/ampgen');
