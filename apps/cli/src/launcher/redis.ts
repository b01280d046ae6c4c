import path from 'node:path';
import { Redis } from 'ioredis';
import { provideServer, REDIS } from '../programs/servers.js';
import type { Env, Progress } from '../settings.js';
import { LOOPBACK, writePrivateFile, type Remembered } from './remembered.js';
import type { ProcessSpec } from './supervised.js';

export interface LocalServer {
  url: string;
  spec: ProcessSpec;
}

export interface ServerPlace {
  home: string;
  env: Env;
  remembered: Remembered;
  progress: Progress;
}

/** Returns the server's version. */
export async function pingRedis(url: string): Promise<string> {
  const redis = new Redis(url, { lazyConnect: true, retryStrategy: () => null, commandTimeout: 10_000 });
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await redis.connect();
    const info = await redis.info('server');
    return (/valkey_version:(.*)/.exec(info) ?? /redis_version:(.*)/.exec(info))?.[1] ?? 'unknown';
  } catch (error) {
    throw cause ?? error;
  } finally {
    if (redis.status !== 'end') redis.disconnect();
  }
}

export async function prepareRedis({ home, env, remembered, progress }: ServerPlace): Promise<LocalServer> {
  const program = await provideServer(REDIS, env, progress);
  const port = await remembered.port('redis');
  const password = remembered.secret('redis');
  // A file, since any user can read a command line.
  const config = path.join(home, 'redis', 'redis.conf');
  const lines = [
    `bind ${LOOPBACK}`,
    `port ${port}`,
    `requirepass ${password}`,
    'dir redis',
    'appendonly yes',
    // Plain commands can be read by whichever Redis or Valkey is found next time; their dump formats differ.
    'aof-use-rdb-preamble no',
    'save ""',
    'maxmemory-policy noeviction',
  ];
  writePrivateFile(config, `${lines.join('\n')}\n`);

  const url = `redis://:${password}@${LOOPBACK}:${port}`;
  return {
    url,
    spec: { name: 'redis', file: program.path, args: [config], env: program.env, probe: () => pingRedis(url) },
  };
}
