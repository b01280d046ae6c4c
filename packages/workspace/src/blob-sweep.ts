import path from 'node:path';
import { BLOB_FOLDER, blobKey, findBlob, SET_ASIDE_FOLDER, setAsideKey, textOf } from './blob-store.js';
import type { ObjectStore } from './object-store.js';

const HASHES = /(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])/g;
const JSON_STARTS = Buffer.from('[{');
const READS_AT_ONCE = 16;

const hashesIn = (text: string): string[] => text.match(HASHES) ?? [];
const markOf = (hash: string) => [hash.slice(0, 2), Number.parseInt(hash.slice(2, 9), 16)] as const;

export interface SweepLimits {
  /** An unmarked blob is set aside if it was last written between these two times. */
  writtenAfterMs: number;
  writtenBeforeMs: number;
  /** One that was set aside before this is removed. */
  setAsideBeforeMs: number;
}

/**
 * Marks the blobs that are needed, then clears the others. A store cannot remove a key only if it is unchanged, and a
 * step may write an old blob again just as it goes. So a blob is first set aside, where readers still find it, and a
 * later sweep removes it or puts it back.
 */
export class BlobSweep {
  /** A mark is the first 36 bits of a hash, so that millions fit in memory. A clash only keeps a blob too many. */
  private readonly marks = new Map<string, Set<number>>();

  constructor(
    private readonly objects: ObjectStore,
    private readonly signal?: AbortSignal,
  ) {}

  /**
   * Marks whatever looks like a hash in the texts, and in the manifests and verdicts that they name. It knows no
   * schema, so a field that is added later is safe from the start.
   */
  async mark(texts: AsyncIterable<string> | Iterable<string>): Promise<void> {
    const named = new Set<string>();
    for await (const text of texts) for (const hash of hashesIn(text)) named.add(hash);
    for (const hashes = [...named]; hashes.length > 0;) {
      this.signal?.throwIfAborted();
      await Promise.all(hashes.splice(-READS_AT_ONCE).map((hash) => this.markWithContents(hash)));
    }
  }

  async sweep({ writtenAfterMs, writtenBeforeMs, setAsideBeforeMs }: SweepLimits) {
    const counts = { setAside: 0, putBack: 0, removed: 0 };
    for await (const { key, name } of this.writtenBetween(SET_ASIDE_FOLDER, -Infinity, setAsideBeforeMs)) {
      const isNeeded = this.isMarked(name);
      await this.move(key, isNeeded ? blobKey(name) : undefined);
      counts[isNeeded ? 'putBack' : 'removed'] += 1;
    }
    for await (const { key, name } of this.writtenBetween(BLOB_FOLDER, writtenAfterMs, writtenBeforeMs)) {
      if (this.isMarked(name)) continue;
      // Any other name is the draft of a write that was cut short.
      await this.move(key, hashesIn(name)[0] === name ? setAsideKey(name) : undefined);
      counts.setAside += 1;
    }
    return counts;
  }

  /** For a folder that nothing durable points into. Returns how many went. */
  async clearFolder(folder: string, writtenBeforeMs: number): Promise<number> {
    let removed = 0;
    for await (const { key } of this.writtenBetween(folder, -Infinity, writtenBeforeMs)) {
      await this.objects.remove(key);
      removed += 1;
    }
    return removed;
  }

  private async markWithContents(hash: string): Promise<void> {
    const bytes = await findBlob(this.objects, hash);
    const contents = bytes?.length && JSON_STARTS.includes(bytes[0]!) ? hashesIn(textOf(bytes)) : [];
    for (const [group, mark] of [hash, ...contents].map(markOf)) {
      this.marks.set(group, (this.marks.get(group) ?? new Set<number>()).add(mark));
    }
  }

  private isMarked(name: string): boolean {
    const [group, mark] = markOf(name);
    return hashesIn(name)[0] === name && this.marks.get(group)?.has(mark) === true;
  }

  private async *writtenBetween(folder: string, afterMs: number, beforeMs: number) {
    for await (const { key, modifiedAt } of this.objects.list(folder)) {
      this.signal?.throwIfAborted();
      if (+modifiedAt > afterMs && +modifiedAt < beforeMs) yield { key, name: path.posix.basename(key) };
    }
  }

  private async move(from: string, to: string | undefined): Promise<void> {
    const bytes = to && (await this.objects.read(from));
    if (bytes) await this.objects.write(to, bytes);
    await this.objects.remove(from);
  }
}
