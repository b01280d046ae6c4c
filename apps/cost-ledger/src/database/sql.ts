import { createHash } from 'node:crypto';
import { withNamedLock } from '@ninegate/platform';
import type { DataSource } from 'typeorm';

export type Sql = Pick<DataSource, 'query'>;

const MOST_TRIES = 8;
/** Another replica got in the way, and the transaction was rolled back whole. */
const COLLISIONS = new Set<unknown>(['ER_LOCK_DEADLOCK', 'ER_DUP_ENTRY']);

export const columnOf = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** A select list that gives each column its field's name. */
export const selectList = (fields: readonly string[], table: string) =>
  fields.map((field) => `${table}.${columnOf(field)} AS ${field}`).join();

/** The same parts always give the same id. */
export const derivedId = (...parts: unknown[]) =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);

interface OnDuplicate<Field> {
  add?: readonly Field[];
  replace?: readonly Field[];
}

/** One statement for any number of rows of one shape. */
export async function insert<Row extends object>(
  sql: Sql,
  table: string,
  rows: Row[],
  { add = [], replace = [] }: OnDuplicate<keyof Row & string> = {},
): Promise<void> {
  if (!rows[0]) return;
  const fields = Object.keys(rows[0]) as (keyof Row & string)[];
  const updates = [
    ...add.map(columnOf).map((column) => `${column} = ${column} + VALUES(${column})`),
    ...replace.map(columnOf).map((column) => `${column} = VALUES(${column})`),
  ];
  const onDuplicate = updates.length > 0 ? `ON DUPLICATE KEY UPDATE ${updates.join()}` : '';
  await sql.query(`INSERT INTO ${table} (${fields.map(columnOf).join()}) VALUES ? ${onDuplicate}`, [
    rows.map((row) => fields.map((field) => row[field])),
  ]);
}

/** Connections are READ COMMITTED, which takes no gap locks, and shows what the last holder of a row lock wrote. */
export async function inTransaction<Result>(
  database: DataSource,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await database.transaction(work);
    } catch (error) {
      if (tries === MOST_TRIES || !COLLISIONS.has((error as { code?: unknown }).code)) throw error;
    }
  }
}

/** Does nothing while another replica is at the same work. */
export const unlessBusy = <Result>(database: DataSource, name: string, work: () => Promise<Result>) =>
  withNamedLock(database, { name, waitS: 0 }, work);
