import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { lock } from 'proper-lockfile';

const STALE_MS = 15_000;
const RETRY_MS = 100;
const WAIT_MS = 20 * 60_000;

/** Runs `work` while no other process does so for the same `target`. A dead holder's lock lapses by itself. */
export async function exclusively<T>(target: string, work: () => Promise<T>): Promise<T> {
  await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
  const release = await lock(target, {
    realpath: false,
    stale: STALE_MS,
    retries: { retries: WAIT_MS / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
  });
  try {
    return await work();
  } finally {
    await release();
  }
}
