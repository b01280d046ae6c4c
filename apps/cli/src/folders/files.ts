import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ProjectPath } from '@ninegate/contracts';
import { Failure } from '../failure.js';

export const sha256 = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function ifAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

export const readIfPresent = (file: string): Promise<Uint8Array | undefined> => readFile(file).catch(ifAbsent);

/** A fresh `git init`, or a look in the Finder, does not make a folder used. */
export const isEmptyFolder = async (dir: string): Promise<boolean> =>
  ((await readdir(dir).catch(ifAbsent)) ?? []).every((name) => ['.git', '.DS_Store'].includes(name));

/** A model or a server chose these paths, so none may leave the folder or plant something that a tool would run. */
const isSafe = (file: string) => ProjectPath.safeParse(file).success && !/(^|\/)(\.git|node_modules)(\/|$)/i.test(file);

/** `null` removes a file. */
export async function writeChanges(dir: string, changes: ReadonlyMap<string, Uint8Array | null>): Promise<void> {
  const unsafe = [...changes.keys()].find((file) => !isSafe(file));
  if (unsafe !== undefined) throw new Failure(`The project has a file that may not be written: ${unsafe}`);

  for (const [file, bytes] of changes) if (!bytes) await rm(path.join(dir, file), { force: true });
  for (const [file, bytes] of changes) {
    if (!bytes) continue;
    await mkdir(path.dirname(path.join(dir, file)), { recursive: true });
    await writeFile(path.join(dir, file), bytes);
  }
}
