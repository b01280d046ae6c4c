import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { access } from 'node:fs/promises';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isAlive, scratch } from '../../test/scratch.js';
import { Remembered } from './remembered.js';
import { environmentOf } from './services.js';
import { Supervised } from './supervised.js';

/** It is ready once it has made a file named for its pid. */
function supervise(script: string) {
  const home = scratch();
  const probe = () => access(path.join(home, String(supervised.pid)));
  const supervised = new Supervised(
    { name: 'job', file: '/bin/sh', args: ['-c', script], env: process.env, probe },
    home,
  );
  onTestFinished(() => supervised.stop('SIGKILL'));
  return { home, supervised };
}

test('a process that ends before it is ready is reported with its own words', async () => {
  const { supervised } = supervise('echo "NINEGATE_X is not set"; exit 78');
  await expect(supervised.start()).rejects.toThrow(/job did not start.*\nNINEGATE_X is not set$/);
});

test('a process that dies is restarted, and its children go with it', async () => {
  const { home, supervised } = supervise('sleep 600 & echo $! > child; : > $$; wait');
  await supervised.start();
  supervised.keepAlive();
  const [first, child] = [supervised.pid!, Number(readFileSync(path.join(home, 'child'), 'utf8'))];

  process.kill(first, 'SIGKILL');
  await once(supervised, 'ready');
  expect(supervised.pid).not.toBe(first);
  await expect.poll(() => isAlive(child), { timeout: 20_000 }).toBe(false);
});

test('a frozen process is stopped, and not restarted', async () => {
  const { supervised } = supervise(': > $$; exec sleep 600');
  await supervised.start();
  supervised.keepAlive();
  const deaths: string[] = [];
  supervised.on('died', (how) => deaths.push(how)).signal('SIGSTOP');
  await supervised.stop();
  expect([supervised.pid, deaths]).toEqual([undefined, []]);
});

test('a home keeps its keys in private, and returns to its port once that is free again', async () => {
  const home = scratch();
  const first = new Remembered(home);
  const [secret, port] = [first.secret('api'), await first.port('play')];
  expect(statSync(path.join(home, 'local.json')).mode & 0o777).toBe(0o600);
  expect(new Remembered(scratch()).secret('api')).not.toBe(secret);

  const squatter = createServer().listen(port, '127.0.0.1');
  await once(squatter, 'listening');
  expect(await new Remembered(home).port('play')).not.toBe(port);
  await once(squatter.close(), 'close');

  const later = new Remembered(home);
  expect([later.secret('api'), await later.port('play')]).toEqual([secret, port]);
});

test("the verifier gets no credential but Redis's, and no service gets another program's", () => {
  const own = [
    'MODEL_API_KEY',
    'DATABASE_URL',
    'SECRET',
    'S3_SECRET_ACCESS_KEY',
    'BOOTSTRAP_KEY',
    'FUTURE_KEY',
    'REDIS_URL',
  ];
  const names = ['PATH', ...own.map((name) => `NINEGATE_${name}`)];
  const env = Object.fromEntries([...names, 'AWS_SECRET_ACCESS_KEY', 'ANTHROPIC_API_KEY'].map((name) => [name, 'x']));
  expect(Object.keys(environmentOf('verifier', env))).toEqual(['PATH', 'NINEGATE_REDIS_URL']);
  expect(Object.keys(environmentOf('writer', env))).toEqual(names);
});
