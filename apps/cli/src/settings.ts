import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { parseEnv } from 'node:util';

export type Env = Record<string, string | undefined>;

/** Reports a slow step, such as an installation, as it begins. */
export type Progress = (step: string) => void;

/** Adds Ninegate's own settings from a `.env` file to `env`. What is already set there wins. */
export function loadDotEnv(file: string, env: Env): void {
  if (!existsSync(file)) return;
  for (const [name, value] of Object.entries(parseEnv(new TextDecoder().decode(readFileSync(file))))) {
    if (/^(NINEGATE|OTEL)_/.test(name) && value) env[name] ||= value;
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
