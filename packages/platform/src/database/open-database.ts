import type { PoolOptions } from 'mysql2';
import type { DataSource, DataSourceOptions } from 'typeorm';
import { DatabaseSettings, LeaseSettings, type Settings } from '../settings/settings.js';
import { withNamedLock } from './named-lock.js';

export type Schema = Pick<DataSourceOptions, 'migrations' | 'entities'>;

const MIGRATION_WAIT_S = 300;
const POOL_SIZE = 16;
const SILENT_LEASES = 3;

/** mysql2, with each new connection set up before its first use. */
async function driverWith(silenceS: number) {
  const { default: mysql } = await import('mysql2');
  const setUp = [
    // Without gap locks, steps of different runs never wait for each other.
    'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
    // A process that freezes or loses its machine inside a transaction would otherwise keep its locks for hours.
    `SET SESSION wait_timeout = ${silenceS}`,
  ];
  return {
    ...mysql,
    createPool: (options: PoolOptions) =>
      mysql.createPool(options).on('connection', (connection) => {
        for (const statement of setUp) connection.query(statement, (error) => error && connection.destroy());
      }),
  };
}

export async function openDatabase(settings: Settings, schema: Schema): Promise<DataSource> {
  // Loaded on demand: the verifier has no database.
  const { DataSource } = await import('typeorm');
  const url = settings.read(DatabaseSettings).NINEGATE_DATABASE_URL;
  const silenceS = Math.ceil(Math.max(1, settings.read(LeaseSettings).NINEGATE_LEASE_S) * SILENT_LEASES);
  const database = await new DataSource({
    ...schema,
    type: 'mysql',
    driver: await driverWith(silenceS),
    url,
    extra: {
      // TypeORM drops a URL's query, which is where mysql2 takes its TLS options from.
      uri: url,
      // The pool lets an idle connection go before the server would. It does so only with `maxIdle` below its size.
      idleTimeout: silenceS * 500,
      maxIdle: POOL_SIZE - 1,
      gracefulEnd: true,
    },
    // mysql2 would capture a stack for every query, in case it failed.
    trace: false,
    charset: 'utf8mb4_bin',
    timezone: 'Z',
    // A BIGINT comes back as a number whenever a number holds it exactly.
    bigNumberStrings: false,
    poolSize: POOL_SIZE,
  }).initialize();
  try {
    // Replicas start together, so a lock puts their migrations in a row. MySQL commits each table change by itself,
    // so a migration must be safe to run again after a crash.
    const migrated = await withNamedLock(database, { name: 'migrations', waitS: MIGRATION_WAIT_S }, () =>
      database.runMigrations({ transaction: 'none' }),
    );
    if (!migrated) throw new Error(`Another process has been migrating for over ${MIGRATION_WAIT_S} s`);
  } catch (error) {
    await database.destroy();
    throw error;
  }
  return database;
}
