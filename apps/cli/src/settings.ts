import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parseEnv } from 'node:util';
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

/** Adds Ninegate's own settings from a `.env` file to `env`. What is already set there wins. */
export function loadDotEnv(file: string, env: Env): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  for (const [name, value] of Object.entries(parseEnv(decodeText(readFileSync(file), file)))) {
    if (name.startsWith('NINEGATE_') && value) env[name] ||= value;
  }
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
