import { Blobs, type BlobStore } from './blob-store.js';

/** Uploads while its caller works on. The caller awaits `stored()` before any record names what it has put. */
export class StagedBlobs extends Blobs {
  /** A failed upload stays, so that it fails every later `stored()` too. */
  private readonly uploads = new Map<string, { bytes: Uint8Array; stored: Promise<void> }>();

  constructor(private readonly store: BlobStore) {
    super();
  }

  async put(bytes: Uint8Array): Promise<string> {
    const { hash, stored } = this.store.startPut(bytes);
    if (stored) {
      this.uploads.set(hash, { bytes, stored });
      stored.then(
        () => this.uploads.delete(hash),
        () => {},
      );
    }
    return hash;
  }

  async get(hash: string): Promise<Uint8Array> {
    return this.uploads.get(hash)?.bytes ?? this.store.get(hash);
  }

  async stored(): Promise<void> {
    await Promise.all([...this.uploads.values()].map(({ stored }) => stored));
  }
}
