import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { prepareDatabase } from '../../apps/cli/src/launcher/database.js';
import { prepareRedis, type LocalServer } from '../../apps/cli/src/launcher/redis.js';
import { Remembered } from '../../apps/cli/src/launcher/remembered.js';
import { Supervised } from '../../apps/cli/src/launcher/supervised.js';
import { provideBrowser } from '../../apps/cli/src/programs/browser.js';

/** Gives the tests a browser, and throw-away servers in place of any that NINEGATE_TEST_*_URL do not name. */
export default async function setup() {
  const { env } = process;
  const home = await mkdtemp(path.join(tmpdir(), 'ninegate-servers-'));
  const place = { home, env, remembered: new Remembered(home), progress: console.error };
  const servers: Supervised[] = [];

  async function start({ spec, url }: LocalServer, ...moreArgs: string[]) {
    const server = new Supervised({ ...spec, args: [...spec.args, ...moreArgs] }, home);
    servers.push(server);
    await server.start();
    return url;
  }

  async function teardown() {
    await Promise.all(servers.map((server) => server.stop('SIGKILL')));
    await rm(home, { recursive: true, force: true });
  }

  try {
    [env.NINEGATE_CHROMIUM, env.NINEGATE_TEST_REDIS_URL, env.NINEGATE_TEST_DATABASE_URL] = await Promise.all([
      provideBrowser(env, place.progress),
      env.NINEGATE_TEST_REDIS_URL || prepareRedis(place).then((redis) => start(redis, '--appendonly', 'no')),
      env.NINEGATE_TEST_DATABASE_URL ||
        prepareDatabase(place).then((mysql) => start(mysql, '--innodb-flush-log-at-trx-commit=0')),
    ]);
  } catch (error) {
    await teardown();
    throw error;
  }
  return teardown;
}
