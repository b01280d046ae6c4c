import path from 'node:path';
import { Harness } from '@ninegate/harness';
import { pingDatabase, storedFlavor } from '../launcher/database.js';
import { pingRedis } from '../launcher/redis.js';
import { asOneFile, CHROMIUM, findBrowser, isHeadlessShell } from '../programs/browser.js';
import { findServer, REDIS, versionOf, wantedDatabase, type WantedServer } from '../programs/servers.js';
import { installLine, type Wanted } from '../programs/sources.js';
import { homeFolder, type Env } from '../settings.js';
import { check, ok, type Check, type Finding } from './check.js';

export const NOT_INSTALLED = 'not installed';

const notInstalled = (wanted: Wanted): Finding => ({
  status: 'warning',
  detail: NOT_INSTALLED,
  fix: `\`ninegate up\` installs it for you alone. Or run: ${installLine(wanted)}`,
});

function checkServer(
  name: string,
  wanted: WantedServer,
  setting: string,
  ping: (url: string) => Promise<string>,
  env: Env,
) {
  const url = env[setting];
  const fix = url ? `Correct ${setting}, or unset it to use a local server.` : `Run: ${installLine(wanted)}`;
  return check(name, fix, async () => {
    if (url) return ok(`version ${await ping(url)}, at ${new URL(url).host}`);
    const program = await findServer(wanted, env);
    if (!program) return notInstalled(wanted);
    return ok(
      `version ${/\d+\.\d+\.\d+/.exec((await versionOf(program)).replace(program.path, ''))?.[0]}, ${program.path}`,
    );
  });
}

const checkBrowser = (env: Env) =>
  check('Browser', `Set NINEGATE_CHROMIUM to a Chromium that starts, or run: ${installLine(CHROMIUM)}`, async () => {
    const browser = await findBrowser(env);
    if (!browser) return notInstalled(CHROMIUM);
    await (await Harness.start({ chromium: await asOneFile(browser, env) })).close();
    if (isHeadlessShell(browser)) return ok(`${browser.path} starts`);
    const detail = `${path.basename(browser.path)} starts, but the headless shell plays much faster`;
    return { status: 'warning', detail, fix: `Run: ${installLine(CHROMIUM)}` };
  });

export const checkPrograms = (env: Env): Promise<Check[]> =>
  Promise.all([
    checkServer('Redis', REDIS, 'NINEGATE_REDIS_URL', pingRedis, env),
    checkServer('Database', wantedDatabase(storedFlavor(homeFolder(env))), 'NINEGATE_DATABASE_URL', pingDatabase, env),
    checkBrowser(env),
  ]);
