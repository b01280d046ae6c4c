import { Manifest, type ProjectFiles } from '@ninegate/contracts';
import type { Blobs } from './blob-store.js';

/** Stores a manifest in its one canonical form, so that equal projects have equal hashes. */
export function saveManifest(blobs: Blobs, manifest: Manifest): Promise<string> {
  const sorted = manifest.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return blobs.putJson(Manifest.parse(sorted));
}

export const loadManifest = (blobs: Blobs, snapshotHash: string): Promise<Manifest> =>
  blobs.getJson(snapshotHash, Manifest);

export function storeFiles(blobs: Blobs, files: ProjectFiles): Promise<Manifest> {
  return Promise.all(
    [...files].map(async ([path, bytes]) => ({ path, hash: await blobs.put(bytes), size: bytes.length })),
  );
}

export const saveSnapshot = async (blobs: Blobs, files: ProjectFiles): Promise<string> =>
  saveManifest(blobs, await storeFiles(blobs, files));

export async function loadFiles(blobs: Blobs, manifest: Manifest): Promise<Map<string, Uint8Array>> {
  return new Map(await Promise.all(manifest.map(async ({ path, hash }) => [path, await blobs.get(hash)] as const)));
}

export const loadSnapshot = async (blobs: Blobs, snapshotHash: string): Promise<Map<string, Uint8Array>> =>
  loadFiles(blobs, await loadManifest(blobs, snapshotHash));
