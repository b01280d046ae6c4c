import type { EntityManager } from 'typeorm';
import { z } from 'zod';

/** A connection pool or an open transaction. */
export type Sql = Pick<EntityManager, 'query'>;

/** Columns hold JSON as text: MySQL's JSON type reorders keys, which would change a prompt and miss the cache. */
export const jsonColumn = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);

/** SQL's NULL is `undefined` everywhere else. */
export const nullable = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullable().transform((value) => value ?? undefined);

export const flag = z.number().transform(Boolean);

export async function selectAll<Row extends z.ZodType>(
  sql: Sql,
  row: Row,
  query: string,
  parameters: unknown[] = [],
): Promise<z.output<Row>[]> {
  return z.array(row).parse(await sql.query(query, parameters));
}

export async function selectOne<Row extends z.ZodType>(
  sql: Sql,
  row: Row,
  query: string,
  parameters: unknown[] = [],
): Promise<z.output<Row> | undefined> {
  return (await selectAll(sql, row, query, parameters))[0];
}

const Outcome = z.object({ insertId: z.number(), affectedRows: z.number() });

export async function execute(sql: Sql, query: string, parameters: unknown[] = []): Promise<z.output<typeof Outcome>> {
  return Outcome.parse(await sql.query(query, parameters));
}

/** The database's clock, so that replicas whose own clocks differ still agree on a lease. */
export const NOW_MS = 'CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)';

export const isSqlError = (error: unknown, code: string) =>
  error instanceof Error && 'code' in error && error.code === code;
