// Builds the starter sites in tests/cases/sites with their real generators, and keeps them in the target folder.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram, newFolder } from './support.js';

const sources = path.resolve(import.meta.dirname, '../cases/sites');
const cache = path.resolve(import.meta.dirname, '../..', process.env.CARGO_TARGET_DIR ?? 'target', 'sites');

export const STARTERS = JSON.parse(fs.readFileSync(path.join(sources, 'sites.json'), 'utf8'));

/** Some generators need a later Node.js than ampgen does. */
const NODE = 'nodejs=24.16.0';
/** Holds still the npm packages that no package.json names. */
const PINNED_ON = '2026-12-30';
const QUIET = Object.fromEntries(['CI', 'DO_NOT_TRACK', 'NO_UPDATE_NOTIFIER', 'GATSBY_FEEDBACK_DISABLED',
  ...['ASTRO', 'GATSBY', 'NEXT', 'NUXT'].map((name) => `${name}_TELEMETRY_DISABLED`)].map((name) => [name, '1']));

function build(name) {
  const { over, conda, debian, run: command, output = '.' } = STARTERS[name].recipe ?? {};
  const work = path.join(cache, '.work', name);
  const folders = [path.join(work, 'node_modules/.bin'), path.join(work, '.venv/bin')];
  const run = (program, ...args) => {
    const env = { ...process.env, ...QUIET, LANG: 'C.UTF-8', PATH: [...folders, process.env.PATH].join(path.delimiter) };
    execFileSync(program, args, { cwd: work, env, stdio: 'pipe', maxBuffer: Infinity });
  };
  const install = (specification) => {
    const prefix = path.join(cache, '.work', specification.replace('=', '-'));
    if (!fs.existsSync(path.join(prefix, 'bin'))) run('micromamba', 'create', '-qy', '-p', prefix, '-c', 'conda-forge', specification);
    folders.push(path.join(prefix, 'bin'));
  };

  fs.rmSync(work, { recursive: true, force: true });
  for (const source of [over, name].filter(Boolean)) fs.cpSync(path.join(sources, source), work, { recursive: true });
  if (debian && !findProgram(name)) throw new Error(`Install these first: ${debian.join(' ')}`);
  if (conda) install(conda);
  if (fs.existsSync(path.join(work, 'package.json'))) {
    if (findProgram('micromamba')) install(NODE);
    run('npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', '--before', PINNED_ON);
  }
  if (fs.existsSync(path.join(work, 'requirements.txt'))) {
    run('python3', '-m', 'venv', '.venv');
    run('pip', 'install', '-qr', 'requirements.txt');
  }
  if (command) run('sh', '-c', command);
  fs.renameSync(path.join(work, output), path.join(cache, name));
  fs.rmSync(work, { recursive: true, force: true });
}

/** A fresh copy of the built site, as its owner has it before `embed`. */
export function starter(name) {
  if (!fs.existsSync(path.join(cache, name))) build(name);
  const folder = newFolder();
  fs.cpSync(path.join(cache, name), folder, { recursive: true });
  return folder;
}
