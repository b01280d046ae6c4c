import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { GATE_VERSION, newId, VERIFY_QUEUE } from '@ninegate/contracts';
import { CannotJudgeError } from '@ninegate/harness';
import { Queues, serviceContext } from '@ninegate/platform';
import { VerifyClient } from '@ninegate/verification';
import { BlobStore, FolderStore, saveSnapshot } from '@ninegate/workspace';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { pingRedis } from '../../apps/cli/src/launcher/redis.js';
import { Supervised } from '../../apps/cli/src/launcher/supervised.js';
import { provideServer, REDIS } from '../../apps/cli/src/programs/servers.js';
import { startVerifier } from '../../apps/verifier/src/start-verifier.js';
import { freePort } from '../support/free-port.js';

const START = fileURLToPath(new URL('../../infra/redis/start.sh', import.meta.url));
const PATIENCE = { timeout: 60_000 };

let home, server, urlOf, queues;
beforeAll(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'ninegate-acl-'));
  const [port, program] = [await freePort(), await provideServer(REDIS, process.env, console.error)];
  urlOf = (user) => `redis://${user}:${user}-password@127.0.0.1:${port}`;
  const passwords = { REDIS_PASSWORD: 'default-password', REDIS_VERIFIER_PASSWORD: 'verifier-password' };
  const spec = {
    name: 'redis',
    file: '/bin/sh',
    args: [START, '--bind', '127.0.0.1', '--port', String(port)],
    env: { ...program.env, ...passwords, REDIS_SERVER: program.path },
    probe: () => pingRedis(urlOf('default')),
  };
  server = new Supervised(spec, home);
  await server.start();
  const { settings, log } = serviceContext('test', { NINEGATE_REDIS_URL: urlOf('default') });
  queues = new Queues(settings, log);
});
afterAll(async () => {
  await queues?.close();
  await server?.stop('SIGKILL');
  await rm(home, { recursive: true, force: true });
});

it("lets the verifier's user finish, retry, fail, put off and take over jobs, with nothing refused", async () => {
  const blobs = new BlobStore(new FolderStore(home));
  const client = new VerifyClient(queues, blobs, { recordVerifierTime: async () => {} });
  onTestFinished(() => client.onApplicationShutdown());
  const project = { gameId: newId(), snapshotHash: await saveSnapshot(blobs, new Map()) };
  const verify = (mode, seed) => client.verify({ ...project, mode, seed }, { signal: AbortSignal.timeout(120_000) });
  const queue = queues.queue(VERIFY_QUEUE);

  // As a verifier leaves it that dies with the job in hand.
  const abandoned = verify('quick', 1);
  const dying = queues.work(VERIFY_QUEUE, { parse: () => {} }, () => new Promise(() => {}), {
    lockDuration: 300,
    skipStalledCheck: true,
  });
  await expect.poll(() => queue.getActiveCount(), PATIENCE).toBe(1);
  await dying.close(true);

  const env = { NINEGATE_REDIS_URL: urlOf('verifier'), NINEGATE_LEASE_S: '1', NINEGATE_LOG_LEVEL: 'error' };
  const context = serviceContext('verifier', env);
  const app = await startVerifier(context, async () => ({
    close: async () => {},
    async verify({ seed }) {
      // Long enough for its lock to be renewed.
      if (seed === 2) await new Promise((resolve) => setTimeout(resolve, 1200));
      throw seed === 3 ? new Error('The browser died') : new CannotJudgeError('It is empty');
    },
  }));
  const newer = { ...project, mode: 'full', seed: 1, projectUrl: 'file:///a', resultUrl: 'file:///b' };
  const putOff = await queue.add('full', { ...newer, gateVersion: GATE_VERSION + 1 });
  try {
    const outcomes = await Promise.all([abandoned, verify('full', 2), verify('full', 3)]);
    expect(outcomes.map(({ cause }) => cause)).toEqual(['project', 'project', 'verifier']);
    await expect.poll(() => putOff.getState(), PATIENCE).toBe('delayed');
    expect((await context.health.readiness()).ready).toBe(true);
    expect(await queue.getWorkers()).toHaveLength(1);
  } finally {
    await app.close();
    expect(await queues.redis.acl('LOG')).toEqual([]);
  }
});

it('refuses that user every other key, channel and command', async () => {
  const redis = new Redis(urlOf('verifier'));
  onTestFinished(() => redis.disconnect());
  const attempts = [
    ['get', 'ninegate:model-rate:MiniMax-M3'],
    ['lpush', 'ninegate:ledger:wait', 'forged'],
    ['eval', "return redis.call('hgetall', 'ninegate:write:meta')", 0],
    ['publish', 'ninegate:run:1', 'forged'],
    ['subscribe', 'ninegate:session:1'],
    ['keys', '*'],
    ['client', 'list'],
    ['config', 'get', 'dir'],
    ['flushall'],
  ];
  for (const [command, ...args] of attempts) {
    await expect(redis.call(command, ...args)).rejects.toThrow(/NOPERM|No permissions|can't access/);
  }
  await expect(pingRedis(urlOf('default').replace(/\/\/.*@/, '//'))).rejects.toThrow(/NOAUTH/);
});
