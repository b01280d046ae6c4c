import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, stat, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ObjectStore, StoredObject } from './object-store.js';

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

export class FolderStore implements ObjectStore {
  constructor(private readonly root: string) {}

  async write(key: string, bytes: Uint8Array, { disposable = false } = {}): Promise<void> {
    const file = path.join(this.root, key);
    const draft = `${file}.${randomUUID()}.tmp`;
    // Flushed, where a database commit is about to name this key.
    const writeDraft = () => writeFile(draft, bytes, { flush: !disposable });
    await writeDraft().catch(async (error: NodeJS.ErrnoException) => {
      ignoreMissing(error);
      await this.prepare(key);
      await writeDraft();
    });
    await rename(draft, file);
  }

  read(key: string): Promise<Uint8Array | undefined> {
    return readFile(path.join(this.root, key)).catch(ignoreMissing);
  }

  remove(key: string): Promise<void> {
    return unlink(path.join(this.root, key)).catch(ignoreMissing);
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
