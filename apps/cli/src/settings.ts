import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import dotenv from 'dotenv';
import { decodeText } from './folders/text-file.js';
import type { Terminal } from './output/terminal.js';

export type Env = Record<string, string | undefined>;

/** What every command is given. */
export interface Context {
  env: Env;
  terminal: Terminal;
}

/** Reports a slow step, such as an installation, as it begins. */
export type Progress = (step: string) => void;

function readDotEnv(folder: string): [string, string][] {
  const file = path.join(folder, '.env');
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  // Node 20's own parser loses the setting that follows a line of spaces.
  return Object.entries(dotenv.parse(decodeText(readFileSync(file), file))).filter(
    ([name, value]) => name.startsWith('NINEGATE_') && value !== '',
  );
}

export const LINK_FILE = '.ninegate.json';

const isPulled = (folder: string): boolean =>
  existsSync(path.join(folder, LINK_FILE)) || (folder !== path.dirname(folder) && isPulled(path.dirname(folder)));

const isGame = (folder: string) =>
  isPulled(folder) || ['.', 'public', 'src'].some((place) => existsSync(path.join(folder, place, 'index.html')));

/**
 * Adds the settings of the `.env` files in `folder` and in the home; what is already set wins. A game's own file is
 * passed over: a model or a stranger may have written it, and settings name programs to run and places to send keys.
 */
export function loadSettings(folder: string, env: Env, progress: Progress): void {
  const apply = (pairs: [string, string][]) => pairs.forEach(([name, value]) => (env[name] ||= value));
  const here = readDotEnv(folder);
  if (here.length === 0 || !isGame(folder)) apply(here);
  else progress(`The .env of a game's folder is not read. Put your settings in ${path.join(homeFolder(env), '.env')}.`);
  apply(readDotEnv(homeFolder(env)));
}

/** No shell expands the `~` of a path in a `.env` file. */
const absolute = (folder: string) => path.resolve(folder.replace(/^~(?=\/|$)/, homedir));

export const homeFolder = (env: Env): string => absolute(env.NINEGATE_HOME || '~/.ninegate');

/** Installed programs live apart from the data, so that a new home costs no download. */
export const cacheFolder = (env: Env): string =>
  absolute(env.NINEGATE_CACHE || path.join(env.XDG_CACHE_HOME || '~/.cache', 'ninegate'));

export const hasModel = (env: Env): boolean => Boolean(env.NINEGATE_MODEL_BASE_URL && env.NINEGATE_MODEL_API_KEY);

export const NO_MODEL =
  'No model is configured. Set NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY, in the environment or in a .env file.';
