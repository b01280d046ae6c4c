import type { Env, Progress } from '../settings.js';
import { runTool } from '../tethered.js';
import { fromConda } from './conda.js';
import { fromDebian } from './debian.js';
import { fromCache, install, onPath, type Program, type Wanted } from './sources.js';

export type Flavor = 'mysql' | 'mariadb';

export interface WantedServer extends Wanted {
  names: string[];
  /** Whether a program that prints this for `--version` will do. */
  accepts: (version: string) => boolean;
}

export const flavorOf = (version: string): Flavor => (/MariaDB/i.test(version) ? 'mariadb' : 'mysql');

function isAtLeast(version: string, major: number, minor: number): boolean {
  const [, foundMajor, foundMinor] = (/(?:v=|Ver )(\d+)\.(\d+)/.exec(version) ?? []).map(Number);
  return foundMajor === major ? foundMinor! >= minor : foundMajor! > major;
}

export const REDIS: WantedServer = {
  title: 'Redis',
  names: ['valkey-server', 'redis-server'],
  accepts: (version) => isAtLeast(version, 6, 2),
  sources: [
    fromConda('valkey-server', 9, 'valkey-server'),
    fromDebian(['redis-server', 'redis-tools'], 'usr/bin/redis-server'),
  ],
  byHand: { debian: 'redis-server', homebrew: 'valkey' },
};

const MYSQL: WantedServer = {
  title: 'MySQL',
  names: ['mysqld'],
  accepts: (version) => flavorOf(version) === 'mysql' && isAtLeast(version, 8, 0),
  sources: [fromConda('mysql-server', 9, 'mysqld')],
  byHand: { debian: 'mysql-server', homebrew: 'mysql' },
};

const MARIADB: WantedServer = {
  title: 'MariaDB',
  names: ['mariadbd'],
  accepts: (version) => isAtLeast(version, 10, 11),
  sources: [fromDebian(['mariadb-server-core', 'mariadb-client-core'], 'usr/sbin/mariadbd')],
  byHand: { debian: 'mariadb-server', homebrew: 'mariadb' },
};

const EITHER_DATABASE: WantedServer = {
  title: 'MySQL or MariaDB',
  names: [...MYSQL.names, ...MARIADB.names],
  accepts: (version) => (flavorOf(version) === 'mysql' ? MYSQL : MARIADB).accepts(version),
  sources: [...MYSQL.sources, ...MARIADB.sources],
  byHand: MARIADB.byHand,
};

/** Data that one flavor wrote can be opened by that flavor alone. */
export const wantedDatabase = (flavor?: Flavor): WantedServer =>
  flavor ? { mysql: MYSQL, mariadb: MARIADB }[flavor] : EITHER_DATABASE;

export const versionOf = async (program: Program): Promise<string> =>
  (await runTool(program.path, ['--version'], program.env)).trim();

export async function findServer(wanted: WantedServer, env: Env): Promise<Program | undefined> {
  for (const name of wanted.names) {
    const path = onPath(name, env);
    if (path && (await versionOf({ path, env: {} }).then(wanted.accepts, () => false))) return { path, env: {} };
  }
  return fromCache(wanted, env);
}

export const provideServer = async (wanted: WantedServer, env: Env, progress: Progress): Promise<Program> =>
  (await findServer(wanted, env)) ?? install(wanted, env, progress);
