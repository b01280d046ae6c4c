import path from 'node:path';
import type { ProjectFiles } from '@ninegate/contracts';
import { readIfPresent, sha256 } from './files.js';
import type { Link } from './link.js';

export interface Merge {
  /** What the folder needs to have every change of the incoming version. `null` removes a file. */
  changes: Map<string, Uint8Array | null>;
  /** Those of the changes that would overwrite an edit. */
  clashes: string[];
}

/** A file that only the user changed stays as it is. */
export async function mergeInto(dir: string, baseHashes: Link['hashes'], incoming: ProjectFiles): Promise<Merge> {
  const base = new Map(Object.entries(baseHashes));
  const merge: Merge = { changes: new Map(), clashes: [] };
  const hashOf = (bytes?: Uint8Array) => bytes && sha256(bytes);

  for (const file of new Set([...base.keys(), ...incoming.keys()])) {
    const theirs = hashOf(incoming.get(file));
    if (theirs === base.get(file)) continue;
    const ours = hashOf(await readIfPresent(path.join(dir, file)));
    if (ours === theirs) continue;
    merge.changes.set(file, incoming.get(file) ?? null);
    if (ours !== base.get(file)) merge.clashes.push(file);
  }
  return merge;
}
