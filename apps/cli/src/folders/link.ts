import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Hash, Id, ProjectPath, type ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';
import { Failure } from '../failure.js';
import { LINK_FILE } from '../settings.js';
import { readIfPresent, sha256 } from './files.js';
import { decodeText } from './text-file.js';

/** Which version a folder was last in step with, and that version's files, against which edits are told. */
const Link = z.object({ gameId: Id, version: z.int().positive(), hashes: z.record(ProjectPath, Hash) });
export type Link = z.infer<typeof Link>;

export async function readLink(dir: string): Promise<Link | undefined> {
  const file = path.join(dir, LINK_FILE);
  const bytes = await readIfPresent(file);
  try {
    return bytes && Link.parse(JSON.parse(decodeText(bytes, file)));
  } catch (cause) {
    throw new Failure(`${file} is damaged. Pull the game into a new folder, and copy your edits there.`, { cause });
  }
}

export const hashesOf = (files: ProjectFiles): Link['hashes'] =>
  Object.fromEntries([...files].map(([file, bytes]) => [file, sha256(bytes)]));

export const writeLink = (dir: string, link: Link): Promise<void> =>
  writeFile(path.join(dir, LINK_FILE), `${JSON.stringify(link, null, 2)}\n`);
