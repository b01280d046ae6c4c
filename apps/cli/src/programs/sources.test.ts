import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { runTool } from '../tethered.js';
import { asOneFile, findBrowser } from './browser.js';
import { provideServer, REDIS, wantedDatabase } from './servers.js';

const saying = (text: string) => `#!/bin/sh\necho '${text}'\n`;
/** Notes each call, and makes the prefix that it was given. */
const MICROMAMBA = `#!/bin/sh
echo "$@" >> "\${0%/*}/calls"
/bin/mkdir -p "$4/bin" && : > "$4/bin/valkey-server"
`;

function machine(programs: Record<string, string>) {
  const bin = scratch(programs);
  const env = { PATH: bin, NINEGATE_CACHE: scratch() };
  return { bin, env, provide: (wanted = REDIS) => provideServer(wanted, env, () => {}) };
}

test('takes a server from PATH, and installs nothing', async () => {
  const { bin, provide } = machine({
    'redis-server': saying('Redis server v=7.0.15'),
    micromamba: '#!/bin/sh\nexit 1',
  });
  expect((await provide()).path).toBe(path.join(bin, 'redis-server'));
});

test('installs once, from conda-forge alone, when two ask at once and the server on PATH is too old', async () => {
  const { bin, env, provide } = machine({ 'redis-server': saying('Redis server v=6.0.16'), micromamba: MICROMAMBA });
  const found = [...(await Promise.all([provide(), provide()])), await provide()];

  const prefix = path.join(env.NINEGATE_CACHE, 'conda-valkey-server-9');
  expect(found.map((program) => program.path)).toEqual(Array(3).fill(path.join(prefix, 'bin/valkey-server')));
  expect(readFileSync(path.join(bin, 'calls'), 'utf8')).toBe(
    `create --yes --prefix ${prefix} --override-channels --channel conda-forge valkey-server=9\n`,
  );
});

test('says why each source failed, and gives the line to run', async () => {
  const { provide } = machine({
    micromamba: `${saying('no network')}exit 1`,
    'apt-get': `${saying('no mirror')}exit 1`,
  });
  await expect(provide()).rejects.toThrow(
    /no network[^]*no mirror[^]*Run this.*\n {2}(sudo apt-get|brew) install \S+$/,
  );
});

test('does not take a half-made installation for a whole one', async () => {
  const { provide } = machine({ micromamba: `${MICROMAMBA}exit 1` });
  await expect(provide()).rejects.toThrow('Could not install Redis');
  await expect(provide()).rejects.toThrow('Could not install Redis');
});

test('keeps to the flavor that wrote the data', async () => {
  const { bin, provide } = machine({
    mysqld: saying('mysqld  Ver 8.4.2 for Linux'),
    mariadbd: saying('mariadbd  Ver 10.11.19-MariaDB-0+deb12u1'),
  });
  expect((await provide(wantedDatabase())).path).toBe(path.join(bin, 'mysqld'));
  expect((await provide(wantedDatabase('mariadb'))).path).toBe(path.join(bin, 'mariadbd'));
});

test('prefers the headless shell, and names a configured browser that is missing', async () => {
  const { bin, env } = machine({ chromium: saying(''), 'chromium-headless-shell': saying('') });
  expect((await findBrowser(env))?.path).toBe(path.join(bin, 'chromium-headless-shell'));
  await expect(findBrowser({ ...env, NINEGATE_CHROMIUM: 'nowhere' })).rejects.toThrow('NINEGATE_CHROMIUM is nowhere');
});

test("a browser's script passes on its variables and arguments as they are", async () => {
  const name = `it's a $browser`;
  const { bin, env } = machine({ [name]: '#!/bin/sh\necho "$LIBRARIES|$1"' });
  const script = await asOneFile({ path: path.join(bin, name), env: { LIBRARIES: `a b'$(c)` } }, env);
  expect(await runTool(script, ['x y'], {})).toBe(`a b'$(c)|x y\n`);
});
