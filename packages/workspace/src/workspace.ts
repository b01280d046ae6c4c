import { type ManifestEntry, PROJECT_LIMITS, type ProjectFiles, ProjectPath } from '@ninegate/contracts';
import { type Blobs, textOf } from './blob-store.js';
import { loadFiles, loadManifest, saveManifest, storeFiles } from './snapshots.js';

/** A write that no project may hold. Its message is for whoever asked for the write. */
export class RefusedWriteError extends Error {}

const mebibytes = (bytes: number) => `${bytes / 2 ** 20} MiB`;

/** A project's files in memory, over the snapshot that they were opened from. */
export class Workspace {
  private constructor(
    private readonly blobs: Blobs,
    private readonly contents: Map<string, Uint8Array>,
    /** The files whose present content is already in the blob store. */
    private readonly stored: Map<string, ManifestEntry>,
    private snapshotHash: string | undefined,
  ) {}

  static async open(blobs: Blobs, snapshotHash?: string): Promise<Workspace> {
    const manifest = snapshotHash ? await loadManifest(blobs, snapshotHash) : [];
    const stored = new Map(manifest.map((entry) => [entry.path, entry]));
    return new Workspace(blobs, await loadFiles(blobs, manifest), stored, snapshotHash);
  }

  get files(): ProjectFiles {
    return this.contents;
  }

  readText(path: string): string | undefined {
    const bytes = this.contents.get(path);
    return bytes && textOf(bytes);
  }

  write(path: string, content: Uint8Array | string): void {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const refusal = this.refusalOf(path, bytes.length);
    if (refusal) throw new RefusedWriteError(`Cannot write ${path}: ${refusal}.`);
    this.contents.set(path, bytes);
    this.markChanged(path);
  }

  remove(path: string): void {
    this.contents.delete(path);
    this.markChanged(path);
  }

  /** Uploads what changed and returns the snapshot's hash. */
  async snapshot(): Promise<string> {
    if (this.snapshotHash) return this.snapshotHash;
    const changed = new Map([...this.contents].filter(([path]) => !this.stored.has(path)));
    for (const entry of await storeFiles(this.blobs, changed)) this.stored.set(entry.path, entry);
    this.snapshotHash = await saveManifest(this.blobs, [...this.stored.values()]);
    return this.snapshotHash;
  }

  private markChanged(path: string): void {
    this.stored.delete(path);
    this.snapshotHash = undefined;
  }

  private refusalOf(path: string, size: number): string | undefined {
    const badPath = ProjectPath.safeParse(path).error?.issues[0]?.message;
    if (badPath) return badPath;
    if (size > PROJECT_LIMITS.fileBytes) return `a file may hold at most ${mebibytes(PROJECT_LIMITS.fileBytes)}`;

    // A project must unpack on any disk, also one that ignores case.
    const folded = path.toLowerCase();
    let [count, total] = [1, size];
    for (const [other, bytes] of this.contents) {
      if (other === path) continue;
      const otherFolded = other.toLowerCase();
      if (otherFolded === folded || otherFolded.startsWith(`${folded}/`) || folded.startsWith(`${otherFolded}/`)) {
        return `its name clashes with ${other}`;
      }
      count += 1;
      total += bytes.length;
    }
    if (count > PROJECT_LIMITS.files) return `a project may hold at most ${PROJECT_LIMITS.files} files`;
    if (total > PROJECT_LIMITS.totalBytes) return `a project may hold at most ${mebibytes(PROJECT_LIMITS.totalBytes)}`;
    return undefined;
  }
}
