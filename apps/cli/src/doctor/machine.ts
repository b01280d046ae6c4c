import { fileURLToPath } from 'node:url';
import type { Verdict } from '@ninegate/contracts';
import { readProjectFolder } from '@ninegate/harness';
import { judge } from '../judge.js';
import { pingDatabase, storedFlavor } from '../launcher/database.js';
import { pingRedis } from '../launcher/redis.js';
import { asOneFile, CHROMIUM, findBrowser, isHeadlessShell } from '../programs/browser.js';
import { findServer, REDIS, versionOf, wantedDatabase, type WantedServer } from '../programs/servers.js';
import { installLine, type Wanted } from '../programs/sources.js';
import { homeFolder, type Env } from '../settings.js';
import { check, ok, skipped, type Check, type Finding } from './check.js';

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

async function judgeSampleGame(chromium: string): Promise<Verdict> {
  const { files } = await readProjectFolder(fileURLToPath(new URL('../../sample-game', import.meta.url)));
  return (await judge(chromium, { files, mode: 'quick', seed: 1 })).verdict;
}

async function checkBrowserAndFonts(env: Env): Promise<Check[]> {
  let fonts = skipped('needs the browser');
  const browser = await check(
    'Browser',
    `Set NINEGATE_CHROMIUM to a Chromium that works, or run: ${installLine(CHROMIUM)}`,
    async () => {
      const program = await findBrowser(env);
      if (!program) return notInstalled(CHROMIUM);
      const { gates } = await judgeSampleGame(await asOneFile(program, env));
      const faults = gates.flatMap(({ findings }) => findings.map(({ message }) => message));
      const noFont = faults.map((fault) => /No font draws [\w ]+/.exec(fault)?.[0]).find(Boolean);
      if (faults.length > 0 && !noFont) throw new Error(faults[0]);

      fonts = noFont
        ? { status: 'failed', detail: noFont, fix: 'The fonts come with the dependencies. Install those again: npm ci' }
        : ok('Latin, Chinese and emoji are drawn');
      if (isHeadlessShell(program)) return ok(`${program.path} plays a WebGL game`);
      const detail = `${program.path} works, but the headless shell plays much faster`;
      return { status: 'warning', detail, fix: `Run: ${installLine(CHROMIUM)}` };
    },
  );
  return [browser, { name: 'Fonts', ...fonts }];
}

export async function checkPrograms(env: Env): Promise<Check[]> {
  const checks = await Promise.all([
    checkServer('Redis', REDIS, 'NINEGATE_REDIS_URL', pingRedis, env),
    checkServer('Database', wantedDatabase(storedFlavor(homeFolder(env))), 'NINEGATE_DATABASE_URL', pingDatabase, env),
    checkBrowserAndFonts(env),
  ]);
  return checks.flat();
}
