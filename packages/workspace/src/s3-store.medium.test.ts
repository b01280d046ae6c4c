import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasS3Server, startS3Server } from '../../../test/support/s3-server.js';
import { hashOf, textOf } from './blob-store.js';
import { openObjectStore } from './open-store.js';

describe.runIf(await hasS3Server())('the S3 store', () => {
  let home, s3, objects;
  const open = (env) => openObjectStore({ env, read: (schema) => schema.parse(env) });
  beforeAll(async () => {
    home = await mkdtemp(path.join(tmpdir(), 'ninegate-s3-'));
    s3 = await startS3Server(home);
    objects = await open(s3.env);
  });
  afterAll(async () => {
    await s3?.server.stop('SIGKILL');
    await rm(home, { recursive: true, force: true });
  });

  async function keysIn(folder) {
    const keys = [];
    for await (const { key, modifiedAt } of objects.list(folder)) {
      expect(Math.abs(Date.now() - modifiedAt)).toBeLessThan(600_000);
      keys.push(key);
    }
    return keys;
  }

  it('writes, reads, lists and removes', async () => {
    expect(await keysIn('a')).toEqual([]);
    await objects.write('a/b/goose', Buffer.from('鹅'));
    await objects.write('a/empty', new Uint8Array());
    await objects.write('ab/other', Buffer.from('x'));
    expect(textOf(await objects.read('a/b/goose'))).toBe('鹅');
    expect(await objects.read('a/empty')).toHaveLength(0);
    expect(await keysIn('a')).toEqual(['a/b/goose', 'a/empty']);

    await objects.remove('a/b/goose');
    await objects.remove('a/never-there');
    expect(await objects.read('a/b/goose')).toBeUndefined();
  });

  it('never shows part of a key that is being written again', async () => {
    const bytes = randomBytes(500_000);
    await objects.write('whole/blob', bytes);
    const write = () => objects.write('whole/blob', bytes);
    const read = async () => expect(hashOf(await objects.read('whole/blob'))).toBe(hashOf(bytes));
    await Promise.all(
      [write, write, read, read].map(async (act) => {
        for (let time = 0; time < 15; time++) await act();
      }),
    );
  });

  it('signs an address for one key and one kind of access', async () => {
    const [toWrite, toRead] = [await objects.sign('p/one', 'write', 600), await objects.sign('p/one', 'read', 600)];
    expect((await fetch(toWrite, { method: 'PUT', body: Buffer.from('parcel') })).ok).toBe(true);
    expect(await (await fetch(toRead)).text()).toBe('parcel');

    await objects.write('p/two', Buffer.from('private'));
    const refused = await Promise.all([
      fetch(toRead.replace('/one', '/two')),
      fetch(toRead, { method: 'PUT', body: Buffer.from('forged') }),
      fetch(toRead.split('?')[0]),
    ]);
    expect(refused.map(({ ok }) => ok)).toEqual([false, false, false]);
  });

  it('fails, and does not report a key missing, when its credentials are wrong', async () => {
    const stranger = await open({ ...s3.env, NINEGATE_S3_SECRET_ACCESS_KEY: 'wrong' });
    await expect(stranger.read('a/empty')).rejects.toThrow(/signature/i);
  });
});
