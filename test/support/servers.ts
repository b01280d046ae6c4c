import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Redis } from 'ioredis';
import { createConnection } from 'mysql2/promise';
import { startS3Server } from './s3-server.js';

/** A database, a Redis prefix and a home folder that no other test uses, on the servers that the test run started. */
export async function freshServers({ onS3 = process.env.NINEGATE_TEST_STORE === 's3' } = {}) {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const redisUrl = process.env.NINEGATE_TEST_REDIS_URL!;
  const serverUrl = process.env.NINEGATE_TEST_DATABASE_URL!;
  const admin = await createConnection(serverUrl);
  await admin.query(`CREATE DATABASE ${name} CHARACTER SET utf8mb4 COLLATE utf8mb4_bin`);
  const home = await mkdtemp(path.join(tmpdir(), 'ninegate-'));
  const s3 = onS3 ? await startS3Server(home) : undefined;

  return {
    s3,
    env: {
      ...s3?.env,
      NINEGATE_HOME: home,
      NINEGATE_REDIS_URL: redisUrl,
      NINEGATE_REDIS_PREFIX: name,
      NINEGATE_DATABASE_URL: new URL(`/${name}${new URL(serverUrl).search}`, serverUrl).href,
      NINEGATE_SECRET: randomBytes(32).toString('hex'),
      NINEGATE_LOG_LEVEL: 'warn',
    },
    async dispose() {
      await s3?.server.stop('SIGKILL');
      await admin.query(`DROP DATABASE ${name}`);
      await admin.end();
      const redis = new Redis(redisUrl);
      for await (const keys of redis.scanStream({ match: `${name}:*`, count: 1000 })) {
        if (keys.length > 0) await redis.unlink(keys);
      }
      redis.disconnect();
      await rm(home, { recursive: true, force: true });
    },
  };
}
