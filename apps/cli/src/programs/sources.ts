import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import which from 'which';
import { Failure, messageOf } from '../failure.js';
import { exclusively } from '../lock.js';
import { cacheFolder, type Env, type Progress } from '../settings.js';

/** A file to run or read, and the variables that it needs. */
export interface Program {
  path: string;
  env: Env;
}

/** One way to put a program into the user's cache. None needs root, and none starts a system service. */
export interface Source {
  /** Its folder in the cache. */
  id: string;
  origin: string;
  /** The first of these that is on PATH does the installing. */
  installers: string[];
  install(installer: string, folder: string, env: Env): Promise<void>;
  locate(folder: string): Promise<Program>;
}

export interface Wanted {
  title: string;
  sources: Source[];
  /** Packages for the one line that the user must run when no source works. */
  byHand: { debian: string; homebrew: string };
}

/** Debian keeps servers in /usr/sbin, which is not on an ordinary user's PATH. */
export const onPath = (name: string, env: Env): string | undefined =>
  which.sync(name, { nothrow: true, path: [env.PATH, '/usr/sbin'].join(path.delimiter) }) ?? undefined;

const folderOf = (source: Source, env: Env) => path.join(cacheFolder(env), source.id);
const completeMark = (folder: string) => path.join(folder, '.complete');

export async function fromCache({ sources }: Wanted, env: Env): Promise<Program | undefined> {
  const source = sources.find((each) => existsSync(completeMark(folderOf(each, env))));
  return source?.locate(folderOf(source, env));
}

export const installLine = ({ byHand }: Wanted): string =>
  process.platform === 'darwin' ? `brew install ${byHand.homebrew}` : `sudo apt-get install ${byHand.debian}`;

export async function install(wanted: Wanted, env: Env, progress: Progress): Promise<Program> {
  const faults: string[] = [];
  for (const source of wanted.sources) {
    const installer = source.installers.map((name) => onPath(name, env)).find(Boolean);
    if (!installer) continue;
    const folder = folderOf(source, env);
    progress(`Installing ${wanted.title} from ${source.origin}, once, into ${cacheFolder(env)}`);
    try {
      return await exclusively(folder, async () => {
        if (!existsSync(completeMark(folder))) {
          await rm(folder, { recursive: true, force: true });
          await source.install(installer, folder, env);
        }
        const program = await source.locate(folder);
        await writeFile(completeMark(folder), '');
        return program;
      });
    } catch (error) {
      faults.push(`From ${source.origin}: ${messageOf(error)}`);
    }
  }
  const advice = `Could not install ${wanted.title}. Run this, then try again:\n  ${installLine(wanted)}`;
  throw new Failure([...faults, advice].join('\n\n'));
}
