import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { Hash } from '@ninegate/contracts';
import { DatabaseSettings, type Settings } from '@ninegate/platform';
import {
  BLOB_FOLDER,
  blobKey,
  findBlob,
  FolderStore,
  type ObjectStore,
  openObjectStore,
  SET_ASIDE_FOLDER,
} from '@ninegate/workspace';
import { dumpDatabase, loadDatabase } from './database-dump.js';

const DUMP = /^database-.+\.jsonl\.gz$/;
const COPIES_AT_ONCE = 16;

/** The folder that retention moves blobs to is listed last, so one that moves meanwhile is still seen. */
async function* hashesIn(objects: ObjectStore): AsyncGenerator<string> {
  for (const folder of [BLOB_FOLDER, SET_ASIDE_FOLDER]) {
    for await (const { key } of objects.list(folder)) {
      const hash = Hash.safeParse(path.posix.basename(key));
      if (hash.success) yield hash.data;
    }
  }
}

/** Copies the blobs that `to` lacks, checking each against its hash. Returns how many. */
async function copyBlobs(from: ObjectStore, to: ObjectStore): Promise<number> {
  const present = new Set<string>();
  for await (const { key } of to.list(BLOB_FOLDER)) present.add(key);
  let copied = 0;
  await Readable.from(hashesIn(from)).forEach(
    async (hash: string) => {
      const bytes = present.has(blobKey(hash)) ? undefined : await findBlob(from, hash);
      if (!bytes) return;
      await to.write(blobKey(hash), bytes);
      copied += 1;
    },
    { concurrency: COPIES_AT_ONCE },
  );
  return copied;
}

/** Split at line feeds alone: `readline` also splits at U+2028, which JSON leaves as it is. */
async function* linesOf(dump: string): AsyncGenerator<string> {
  const text = createGunzip().setEncoding('utf8');
  // A failure of either stream is thrown by the loop.
  pipeline(createReadStream(dump), text).catch(() => {});
  let rest = '';
  for await (const chunk of text) {
    const lines = String(chunk).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

/** Adds a dump of the database to the folder, and the blobs that the folder does not yet hold. */
export async function createBackup(settings: Settings, folder: string) {
  const url = settings.read(DatabaseSettings).NINEGATE_DATABASE_URL;
  const objects = await openObjectStore(settings);
  const dump = path.join(folder, `database-${new Date().toISOString().replaceAll(/[-:.]/g, '')}.jsonl.gz`);
  const draft = `${dump}.partial`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    await pipeline(dumpDatabase(url), createGzip(), createWriteStream(draft, { mode: 0o600, flush: true }));
    // A blob is stored before any row names it, so those listed after the dump include all that it needs.
    const blobs = await copyBlobs(objects, new FolderStore(folder));
    await rename(draft, dump);
    return { dump, blobs };
  } finally {
    await rm(draft, { force: true });
  }
}

/** `source` is one dump in a backup's folder, or the folder, which means its newest. */
export async function restoreBackup(settings: Settings, source: string) {
  const url = settings.read(DatabaseSettings).NINEGATE_DATABASE_URL;
  const objects = await openObjectStore(settings);
  const isDump = DUMP.test(path.basename(source));
  const folder = isDump ? path.dirname(source) : source;
  const dumps = (await readdir(folder)).filter((name) => DUMP.test(name)).toSorted();
  const name = dumps.findLast((each) => !isDump || each === path.basename(source));
  if (!name) throw new Error(`There is no backup at ${source}.`);

  const restored = { dump: path.join(folder, name), blobs: 0 };
  const restoreBlobs = async () => void (restored.blobs = await copyBlobs(new FolderStore(folder), objects));
  await loadDatabase(url, restoreBlobs, () => linesOf(restored.dump));
  return restored;
}
