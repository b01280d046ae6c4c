import type { DataSource, DataSourceOptions } from 'typeorm';
import { DatabaseSettings, type Settings } from '../settings/settings.js';

export type Schema = Pick<DataSourceOptions, 'migrations' | 'entities'>;

const MIGRATION_WAIT_S = 300;

export async function openDatabase(settings: Settings, schema: Schema): Promise<DataSource> {
  // Loaded on demand: the verifier has no database.
  const { DataSource } = await import('typeorm');
  const url = settings.read(DatabaseSettings).NINEGATE_DATABASE_URL;
  const database = await new DataSource({
    ...schema,
    type: 'mysql',
    url,
    // TypeORM drops a URL's query, which is where mysql2 takes its TLS options from.
    extra: { uri: url },
    // mysql2 would capture a stack for every query, in case it failed.
    trace: false,
    charset: 'utf8mb4_bin',
    timezone: 'Z',
    // A BIGINT comes back as a number whenever a number holds it exactly.
    bigNumberStrings: false,
    poolSize: 16,
  }).initialize();
  try {
    await migrate(database);
  } catch (error) {
    await database.destroy();
    throw error;
  }
  return database;
}

/** Replicas start together, so one named lock puts their migrations in a row. */
async function migrate(database: DataSource): Promise<void> {
  const lockName = "LEFT(CONCAT('migrate:', DATABASE()), 64)";
  const holder = database.createQueryRunner();
  try {
    const [row]: { held: number }[] = await holder.query(`SELECT GET_LOCK(${lockName}, ?) AS held`, [MIGRATION_WAIT_S]);
    if (row?.held !== 1) throw new Error(`Another process has been migrating for over ${MIGRATION_WAIT_S} s`);
    // MySQL commits each table change by itself, so a migration must be safe to run again after a crash.
    await database.runMigrations({ transaction: 'none' });
  } finally {
    await holder.query(`SELECT RELEASE_LOCK(${lockName})`).finally(() => holder.release());
  }
}
