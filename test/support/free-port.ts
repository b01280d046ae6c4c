import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

/**
 * The system hands ports from 32768 up to any connection, and the launcher takes its own from 20000 up. Below those,
 * each test worker has a block to itself, so nothing takes a port before its server starts or while that is down.
 * The blocks lie above 10080, the highest of the ports that `fetch` and browsers refuse.
 */
const BLOCK = 900;
const first = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 10) * BLOCK;
let next = randomInt(BLOCK);

const isFree = (port: number) =>
  new Promise<boolean>((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });

export async function freePort(): Promise<number> {
  for (let tries = 0; tries < BLOCK; tries++) {
    const port = first + (next++ % BLOCK);
    if (await isFree(port)) return port;
  }
  throw new Error(`No port from ${first} to ${first + BLOCK} is free`);
}
