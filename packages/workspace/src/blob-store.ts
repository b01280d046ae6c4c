import { createHash } from 'node:crypto';
import { Hash } from '@ninegate/contracts';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { z } from 'zod';
import type { ObjectStore } from './object-store.js';

export const hashOf = (content: Uint8Array | string): string => createHash('sha256').update(content).digest('hex');

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export const BLOB_FOLDER = 'blobs';

export const blobKey = (hash: string): string => `${BLOB_FOLDER}/${Hash.parse(hash).slice(0, 2)}/${hash}`;

/** Where retention keeps a blob for some days before it removes it. */
export const SET_ASIDE_FOLDER = 'set-aside';

export const setAsideKey = (hash: string): string => `${SET_ASIDE_FOLDER}/${Hash.parse(hash)}`;

/** Retention has cleared it, or the store has lost it. */
export class MissingBlobError extends Error {}

/** Throws when it is damaged. */
export async function findBlob(objects: ObjectStore, hash: string): Promise<Uint8Array | undefined> {
  const bytes = (await objects.read(blobKey(hash))) ?? (await objects.read(setAsideKey(hash)));
  if (bytes && hashOf(bytes) !== hash) throw new Error(`Blob ${hash} is damaged in the store`);
  return bytes;
}

/**
 * A blob is written again once this has passed, which renews its date. Retention can therefore treat an unreferenced
 * blob that is well past this age as one that no step is about to name.
 */
const REWRITE_AFTER_MS = 3_600_000;

/** Immutable bytes, addressed by their SHA-256. */
export abstract class Blobs {
  abstract put(bytes: Uint8Array): Promise<string>;

  /** Throws when it is missing or damaged: a hash is only ever recorded after its blob was stored. */
  abstract get(hash: string): Promise<Uint8Array>;

  putJson(value: unknown): Promise<string> {
    return this.put(Buffer.from(JSON.stringify(value)));
  }

  async getJson<Schema extends z.ZodType>(hash: string, schema: Schema): Promise<z.output<Schema>> {
    return schema.parse(JSON.parse(textOf(await this.get(hash))));
  }
}

export class BlobStore extends Blobs {
  private readonly writing = new Map<string, Promise<void>>();
  private readonly written = new LRUCache<string, true>({ max: 20_000, ttl: REWRITE_AFTER_MS });
  private readonly recent = new LRUCache<string, Uint8Array>({
    maxSize: 32 * 2 ** 20,
    sizeCalculation: (bytes) => bytes.length + 200,
  });
  private readonly limit = pLimit(32);

  constructor(readonly objects: ObjectStore) {
    super();
  }

  async put(bytes: Uint8Array): Promise<string> {
    const { hash, stored } = this.startPut(bytes);
    await stored;
    return hash;
  }

  /** The blob can be read, and a record may name it, once `stored` has resolved. */
  startPut(bytes: Uint8Array): { hash: string; stored?: Promise<void> } {
    const hash = hashOf(bytes);
    if (!this.written.has(hash) && !this.writing.has(hash)) {
      this.writing.set(
        hash,
        this.write(hash, bytes).finally(() => this.writing.delete(hash)),
      );
    }
    return { hash, stored: this.writing.get(hash) };
  }

  async get(hash: string): Promise<Uint8Array> {
    const cached = this.recent.get(hash);
    if (cached) return cached;
    const bytes = await this.limit(() => findBlob(this.objects, hash));
    if (!bytes) throw new MissingBlobError(`Blob ${hash} is missing from the store`);
    this.recent.set(hash, bytes);
    return bytes;
  }

  private async write(hash: string, bytes: Uint8Array): Promise<void> {
    await this.limit(() => this.objects.write(blobKey(hash), bytes));
    this.written.set(hash, true);
    // A copy, since a view into a parcel would keep the whole parcel and count as less.
    this.recent.set(hash, new Uint8Array(bytes));
  }
}
