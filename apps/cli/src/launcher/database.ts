import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { createConnection, type RowDataPacket } from 'mysql2/promise';
import { Failure } from '../failure.js';
import { flavorOf, provideServer, versionOf, wantedDatabase, type Flavor } from '../programs/servers.js';
import type { Env } from '../settings.js';
import { runTool } from '../tethered.js';
import type { LocalServer, ServerPlace } from './redis.js';
import { LOOPBACK, writePrivateFile } from './remembered.js';

const FLAVORS: Record<Flavor, { mark: string; sizes: string[]; serving: string[] }> = {
  mysql: {
    mark: 'mysql.ibd',
    sizes: ['--innodb-redo-log-capacity=32M'],
    serving: ['--mysqlx=OFF', '--skip-log-bin', '--performance-schema=OFF'],
  },
  mariadb: { mark: 'aria_log_control', sizes: ['--innodb-log-file-size=32M'], serving: [] },
};

const dataFolder = (home: string) => path.join(home, 'database', 'data');

/** Which flavor wrote this home's data, if it has any. */
export const storedFlavor = (home: string): Flavor | undefined =>
  (['mysql', 'mariadb'] as const).find((flavor) => existsSync(path.join(dataFolder(home), FLAVORS[flavor].mark)));

function chosenFlavor({ NINEGATE_LOCAL_DATABASE: chosen }: Env): Flavor | undefined {
  if (chosen === 'mysql' || chosen === 'mariadb') return chosen;
  if (chosen) throw new Failure('NINEGATE_LOCAL_DATABASE: expected mysql or mariadb');
  return undefined;
}

/** Returns the server's version. */
export async function pingDatabase(url: string): Promise<string> {
  const connection = await createConnection(url);
  try {
    const [rows] = await connection.query<RowDataPacket[]>('SELECT VERSION() AS version');
    return String(rows[0]?.version);
  } finally {
    await connection.end();
  }
}

/** Runs at every start, before the server takes connections, so that no account is ever open without a password. */
const accountsSql = (password: string) => `
DROP USER IF EXISTS root@localhost;
CREATE DATABASE IF NOT EXISTS ninegate CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
CREATE USER IF NOT EXISTS ninegate@'${LOOPBACK}';
ALTER USER ninegate@'${LOOPBACK}' IDENTIFIED BY '${password}';
GRANT ALL ON *.* TO ninegate@'${LOOPBACK}';
`;

export async function prepareDatabase({ home, env, remembered, progress }: ServerPlace): Promise<LocalServer> {
  const program = await provideServer(wantedDatabase(storedFlavor(home) ?? chosenFlavor(env)), env, progress);
  const flavor = flavorOf(await versionOf(program));
  const data = dataFolder(home);
  const base = path.resolve(await realpath(program.path), '../..');
  const options = [
    '--no-defaults',
    ...(flavor === 'mariadb' ? [`--basedir=${base}`] : []),
    ...(process.getuid?.() === 0 ? ['--user=root'] : []),
    ...FLAVORS[flavor].sizes,
    '--skip-name-resolve',
  ];

  if (!existsSync(data)) {
    progress('Creating the database');
    // Made aside and renamed, so that an interrupted first start leaves no half-made database.
    const draft = `${data}.new`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { recursive: true, mode: 0o700 });
    const [file, ...args] =
      flavor === 'mysql'
        ? [program.path, '--initialize-insecure', `--datadir=${draft}`]
        : [path.join(base, 'bin/mariadb-install-db'), '--skip-test-db', '--force', '--datadir=./'];
    await runTool(file, [...options, ...args], { PATH: env.PATH, ...program.env }, draft);
    await rename(draft, data);
  }

  const port = await remembered.port('database');
  const password = remembered.secret('database');
  const accounts = path.join(home, 'database', 'accounts.sql');
  writePrivateFile(accounts, accountsSql(password));

  // MySQL takes a first login without TLS only through its public key, which nobody can swap on loopback.
  const url = `mysql://ninegate:${password}@${LOOPBACK}:${port}/ninegate?allowPublicKeyRetrieval=true`;
  const args = [
    ...options,
    ...FLAVORS[flavor].serving,
    `--datadir=${data}`,
    `--init-file=${accounts}`,
    `--bind-address=${LOOPBACK}`,
    `--port=${port}`,
    // Relative to the data, since a socket's path may not pass about 100 characters.
    '--socket=./mysql.sock',
    '--max-connections=500',
  ];
  return { url, spec: { name: 'mysql', file: program.path, args, env: program.env, probe: () => pingDatabase(url) } };
}
