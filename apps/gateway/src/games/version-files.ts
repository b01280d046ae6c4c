import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Credits, PROJECT_PATHS, Tunables, Verdict } from '@ninegate/contracts';
import type { FileDifference, Manifest, ManifestEntry, SourceProject } from '@ninegate/contracts';
import type { Version } from '@ninegate/runs';
import { BlobStore, loadManifest, textOf } from '@ninegate/workspace';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { ZipFile } from 'yazl';
import type { z } from 'zod';

/** Diffing is quadratic in the lines that differ, and runs on the thread that serves everyone. */
const DIFF_LIMITS = { fileBytes: 2 ** 20, totalBytes: 16 * 2 ** 20, fileMs: 250, totalMs: 5000 };

/** Undefined for a file that a hand edit has left unreadable. */
export function parseJsonFile<Schema extends z.ZodType>(bytes: Uint8Array | undefined, schema: Schema) {
  try {
    return bytes && schema.parse(JSON.parse(textOf(bytes)));
  } catch {
    return undefined;
  }
}

/** What a version holds, read from the blob store. */
@Injectable()
export class VersionFiles {
  constructor(private readonly blobs: BlobStore) {}

  manifest({ content }: Version): Promise<Manifest> {
    return loadManifest(this.blobs, content.snapshotHash);
  }

  verdict({ content }: Version): Promise<Verdict> {
    return this.blobs.getJson(content.verdictHash, Verdict);
  }

  async file(version: Version, path: string): Promise<Uint8Array | undefined> {
    const entry = (await this.manifest(version)).find((candidate) => candidate.path === path);
    return entry && this.blobs.get(entry.hash);
  }

  async credits(version: Version): Promise<Credits> {
    return parseJsonFile(await this.file(version, PROJECT_PATHS.credits), Credits) ?? [];
  }

  async detail(version: Version) {
    const { entry, buildProfile, dependencyLock, snapshotHash } = version.content;
    const project: SourceProject = {
      type: 'phaser-source-project',
      manifest: await this.manifest(version),
      entry,
      buildProfile,
      dependencyLock,
      contentHash: snapshotHash,
      address: { gameId: version.gameId, version: version.number },
    };
    const tunables = parseJsonFile(await this.file(version, PROJECT_PATHS.tunables), Tunables) ?? {};
    return { project, tunables, credits: await this.credits(version) };
  }

  /** Streams, with one file in memory at a time. */
  async zip(version: Version): Promise<Readable> {
    const zip = new ZipFile();
    const output = zip.outputStream as Readable;
    zip.on('error', (error: Error) => output.destroy(error));
    for (const { path, hash } of await this.manifest(version)) {
      zip.addReadStreamLazy(path, { mtime: new Date(version.createdAt) }, (provide) => {
        this.blobs.get(hash).then(
          (bytes) => provide(null, Readable.from([bytes])),
          (error: Error) => output.destroy(error),
        );
      });
    }
    zip.end();
    return output;
  }

  async differences(from: Version, to: Version): Promise<FileDifference[]> {
    const byPath = async (version: Version) =>
      new Map((await this.manifest(version)).map((entry) => [entry.path, entry]));
    const [before, after] = [await byPath(from), await byPath(to)];
    const deadline = Date.now() + DIFF_LIMITS.totalMs;
    let bytesLeft = DIFF_LIMITS.totalBytes;
    const differences: FileDifference[] = [];
    for (const path of [...new Set([...before.keys(), ...after.keys()])].toSorted()) {
      const [old, now] = [before.get(path), after.get(path)];
      if (old?.hash === now?.hash) continue;
      const patch = bytesLeft > 0 && Date.now() < deadline ? await this.patch(path, old, now) : undefined;
      bytesLeft -= patch?.length ?? 0;
      differences.push({ path, change: !old ? 'added' : !now ? 'removed' : 'changed', patch });
    }
    return differences;
  }

  private async patch(path: string, ...entries: (ManifestEntry | undefined)[]): Promise<string | undefined> {
    if (entries.some((entry) => entry && entry.size > DIFF_LIMITS.fileBytes)) return undefined;
    const contents = await Promise.all(
      entries.map(async (entry) => (entry ? this.blobs.get(entry.hash) : new Uint8Array())),
    );
    if (contents.some((bytes) => !isUtf8(bytes) || bytes.includes(0))) return undefined;
    const [old = '', now = ''] = contents.map(textOf);
    // Lets other requests in between files.
    await setImmediate();
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, old, now, undefined, undefined, {
      stripTrailingCr: true,
      timeout: DIFF_LIMITS.fileMs,
      headerOptions: FILE_HEADERS_ONLY,
    });
  }
}
