import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Failure } from '../failure.js';
import { shellWord } from '../output/text.js';
import { cacheFolder, type Env, type Progress } from '../settings.js';
import { runTool } from '../tethered.js';
import { fromDebian } from './debian.js';
import { fromCache, install, onPath, type Program, type Source, type Wanted } from './sources.js';

const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell', 'headless_shell'];
const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

const fromPlaywright: Source = {
  id: 'playwright',
  origin: 'Playwright',
  installers: [process.execPath],
  async install(node, folder, env) {
    const manifest = createRequire(import.meta.url).resolve('playwright-core/package.json');
    const cli = path.join(path.dirname(manifest), 'cli.js');
    await runTool(node, [cli, 'install', '--only-shell', 'chromium'], { ...env, PLAYWRIGHT_BROWSERS_PATH: folder });
  },
  async locate(folder) {
    const files = await readdir(folder, { recursive: true });
    const shell = files.find((file) => HEADLESS_SHELLS.includes(path.basename(file)));
    if (!shell) throw new Failure(`There is no headless shell in ${folder}.`);
    return { path: path.join(folder, shell), env: {} };
  },
};

export const CHROMIUM: Wanted = {
  title: 'Chromium',
  sources: [
    fromDebian(['chromium-headless-shell', 'chromium-common'], 'usr/lib/chromium/chromium-headless-shell'),
    fromPlaywright,
  ],
  byHand: { debian: 'chromium-headless-shell', homebrew: 'chromium' },
};

export const isHeadlessShell = (browser: Program): boolean => HEADLESS_SHELLS.includes(path.basename(browser.path));

function firstOnPath(names: string[], env: Env): Program | undefined {
  const found = names.map((name) => onPath(name, env)).find(Boolean);
  return found ? { path: found, env: {} } : undefined;
}

/** A full browser plays more slowly than a headless shell, so it comes last. */
export async function findBrowser(env: Env): Promise<Program | undefined> {
  if (!env.NINEGATE_CHROMIUM) {
    return firstOnPath(HEADLESS_SHELLS, env) ?? (await fromCache(CHROMIUM, env)) ?? firstOnPath(FULL_BROWSERS, env);
  }
  const configured = firstOnPath([env.NINEGATE_CHROMIUM], env);
  if (!configured) throw new Failure(`NINEGATE_CHROMIUM is ${env.NINEGATE_CHROMIUM}, which is not a program.`);
  return { ...configured, path: path.resolve(configured.path) };
}

/** The harness takes a path alone, so a browser that needs variables gets a script that sets them. */
export async function asOneFile(program: Program, env: Env): Promise<string> {
  const exports = Object.entries(program.env).map(([name, value = '']) => `export ${name}=${shellWord(value)}\n`);
  if (exports.length === 0) return program.path;

  const script = `#!/bin/sh\n${exports.join('')}exec ${shellWord(program.path)} "$@"\n`;
  const folder = path.join(cacheFolder(env), 'scripts', createHash('sha256').update(script).digest('hex').slice(0, 12));
  const file = path.join(folder, path.basename(program.path));
  if (!existsSync(file)) {
    const draft = path.join(folder, randomUUID());
    await mkdir(folder, { recursive: true });
    await writeFile(draft, script, { mode: 0o755 });
    await rename(draft, file);
  }
  return file;
}

/** The value for NINEGATE_CHROMIUM. */
export const provideBrowser = async (env: Env, progress: Progress): Promise<string> =>
  asOneFile((await findBrowser(env)) ?? (await install(CHROMIUM, env, progress)), env);
