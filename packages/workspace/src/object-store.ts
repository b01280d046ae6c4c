export interface StoredObject {
  key: string;
  modifiedAt: Date;
}

/** Bytes by key. Keys are ours, never a user's, and a write is whole or absent. */
export interface ObjectStore {
  /** What is `disposable` may be lost or cut short by a power failure, and is faster to write. */
  write(key: string, bytes: Uint8Array, options?: { disposable?: boolean }): Promise<void>;
  read(key: string): Promise<Uint8Array | undefined>;
  remove(key: string): Promise<void>;
  list(folder: string): AsyncIterable<StoredObject>;
  /** An address at which a process with no credentials can read, or write, this one key: `file:` or `http(s):`. */
  sign(key: string, access: 'read' | 'write', expiresInS: number): Promise<string>;
}
