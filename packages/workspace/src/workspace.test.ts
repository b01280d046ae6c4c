import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  blobKey,
  BlobStore,
  FolderStore,
  loadSnapshot,
  RefusedWriteError,
  saveSnapshot,
  StagedBlobs,
  textOf,
  Workspace,
} from './index.js';

let root, blobs;
beforeAll(async () => {
  root = await mkdtemp(path.join(tmpdir(), 'ninegate-store-'));
  blobs = new BlobStore(new FolderStore(root));
});
afterAll(() => rm(root, { recursive: true }));

it('reads a staged blob at once, calls it stored only once it is, and never after a failed upload', async () => {
  const writes = [];
  const write = () => new Promise((resolve, reject) => writes.push({ resolve, reject }));
  const store = new BlobStore({ write });
  const [mine, another] = [new StagedBlobs(store), new StagedBlobs(store)];
  const hash = await mine.put(Buffer.from('goose'));
  await another.put(Buffer.from('goose'));
  expect(textOf(await mine.get(hash))).toBe('goose');

  const outcomes = Promise.allSettled([mine.stored(), another.stored()]);
  await expect.poll(() => writes.length).toBe(1);
  writes[0].reject(new Error('Disk full'));
  expect(await outcomes).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  await expect(mine.stored()).rejects.toThrow('Disk full');

  const retry = store.put(Buffer.from('goose'));
  await expect.poll(() => writes.length).toBe(2);
  writes[1].resolve();
  expect(await retry).toBe(hash);
});

describe('a workspace', () => {
  it('has a snapshot that depends on its files alone, however they came to be', async () => {
    const file = fc.constantFrom('a.ts', 'src/b.ts', '资料/鹅.md');
    const step = fc.record({ file, text: fc.constantFrom(null, '', 'x', '🪿'), reopen: fc.boolean() });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 10 }), async (steps) => {
      const expected = new Map();
      let workspace = await Workspace.open(blobs);
      for (const { file, text, reopen } of steps) {
        if (text === null) workspace.remove(file);
        else workspace.write(file, text);
        expected.set(file, text);
        if (reopen) workspace = await Workspace.open(blobs, await workspace.snapshot());
      }
      const kept = [...expected].filter(([, text]) => text !== null);
      const hash = await workspace.snapshot();
      const stored = await loadSnapshot(new BlobStore(blobs.objects), hash);
      expect(new Map([...stored].map(([name, bytes]) => [name, textOf(bytes)]))).toEqual(new Map(kept));
      expect(
        await saveSnapshot(blobs, new Map(kept.toReversed().map(([name, text]) => [name, Buffer.from(text)]))),
      ).toBe(hash);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each([
    '../up.ts',
    '/root.ts',
    'a//b.ts',
    'a\\b.ts',
    'C:x.ts',
    'line\nbreak',
    'SRC/Main.ts',
    'src',
    'src/main.ts/x',
  ])('refuses the path %j', async (refused) => {
    const workspace = await Workspace.open(blobs);
    workspace.write('src/main.ts', '');
    expect(() => workspace.write(refused, '')).toThrow(RefusedWriteError);
  });
});

describe('the blob store', () => {
  it('refuses bytes that are not what their hash says', async () => {
    const hash = await blobs.put(Buffer.from('whole'));
    await blobs.objects.write(blobKey(hash), Buffer.from('who'));
    await expect(new BlobStore(blobs.objects).get(hash)).rejects.toThrow('damaged');
  });
});
