import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ObjectStore, StoredObject } from './object-store.js';

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

export class FolderStore implements ObjectStore {
  constructor(private readonly root: string) {}

  async write(key: string, bytes: Uint8Array): Promise<void> {
    const file = await this.prepare(key);
    const draft = `${file}.${randomUUID()}.tmp`;
    // Flushed, because a database commit is about to name this key.
    await writeFile(draft, bytes, { flush: true });
    await rename(draft, file);
  }

  read(key: string): Promise<Uint8Array | undefined> {
    return readFile(path.join(this.root, key)).catch(ignoreMissing);
  }

  remove(key: string): Promise<void> {
    return rm(path.join(this.root, key), { force: true });
  }

  async *list(folder: string): AsyncIterable<StoredObject> {
    const entries = await readdir(path.join(this.root, folder), { withFileTypes: true }).catch(ignoreMissing);
    for (const entry of entries ?? []) {
      const key = path.posix.join(folder, entry.name);
      if (entry.isDirectory()) {
        yield* this.list(key);
        continue;
      }
      const stats = await stat(path.join(this.root, key)).catch(ignoreMissing);
      if (stats) yield { key, modifiedAt: stats.mtime };
    }
  }

  async sign(key: string, access: 'read' | 'write'): Promise<string> {
    return pathToFileURL(access === 'write' ? await this.prepare(key) : path.join(this.root, key)).href;
  }

  private async prepare(key: string): Promise<string> {
    const file = path.join(this.root, key);
    await mkdir(path.dirname(file), { recursive: true });
    return file;
  }
}
