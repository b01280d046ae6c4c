import { type Connection, createConnection, type RowDataPacket } from 'mysql2/promise';
import { createConnection as createStreamingConnection } from 'mysql2';
import { z } from 'zod';

/** A line of a dump: a table, or one row of the table before it. */
const Line = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()), create: z.string().startsWith('CREATE TABLE ') }),
  z.array(z.union([z.string(), z.number(), z.null()])),
]);
type Table = Extract<z.infer<typeof Line>, { table: string }>;

const INSERT_CHARS = 1_000_000;

const optionsFor = (uri: string) => ({ uri, charset: 'utf8mb4_bin', supportBigNumbers: true, dateStrings: true });

const rowsOf = async (connection: Connection, sql: string, values: unknown[] = []) =>
  (await connection.query<RowDataPacket[]>(sql, values))[0];

const tablesOf = async (connection: Connection) =>
  (await rowsOf(connection, 'SHOW TABLES')).map((row) => String(Object.values(row)[0]));

/** Every table as of one moment, as lines of JSON. It takes no lock, so the services go on working. */
export async function* dumpDatabase(url: string): AsyncGenerator<string> {
  const streaming = createStreamingConnection(optionsFor(url));
  const connection = streaming.promise();
  try {
    await connection.query('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
    await connection.query('START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY');
    for (const table of await tablesOf(connection)) {
      const columns = (await rowsOf(connection, 'SHOW COLUMNS FROM ??', [table])).map((row) => String(row.Field));
      const create = String((await rowsOf(connection, 'SHOW CREATE TABLE ??', [table]))[0]?.['Create Table']);
      yield `${JSON.stringify({ table, columns, create } satisfies Table)}\n`;
      const rows = streaming.query({ sql: 'SELECT ?? FROM ??', rowsAsArray: true }, [columns, table]).stream();
      for await (const row of rows) yield `${JSON.stringify(row)}\n`;
    }
  } finally {
    streaming.destroy();
  }
}

async function load(connection: Connection, lines: AsyncIterable<string>): Promise<void> {
  let table: Table | undefined;
  let batch = { rows: [] as unknown[], chars: 0 };
  async function insertBatch() {
    if (batch.rows.length === 0) return;
    await connection.query('INSERT INTO ?? (??) VALUES ?', [table?.table, table?.columns, batch.rows]);
    batch = { rows: [], chars: 0 };
  }

  // Tables come in the order of their names, not of their references.
  await connection.query('SET FOREIGN_KEY_CHECKS = 0');
  for await (const text of lines) {
    const line = Line.parse(JSON.parse(text));
    if (!Array.isArray(line) || batch.chars + text.length > INSERT_CHARS) await insertBatch();
    if (Array.isArray(line)) {
      batch.rows.push(line);
      batch.chars += text.length;
    } else {
      table = line;
      await connection.query(table.create);
    }
  }
  await insertBatch();
}

/** Loads a dump into an empty database, and leaves it empty if that fails. `first` runs once it is known to be empty. */
export async function loadDatabase(url: string, first: () => Promise<void>, lines: () => AsyncIterable<string>) {
  const connection = await createConnection(optionsFor(url));
  try {
    if ((await tablesOf(connection)).length > 0) {
      throw new Error('The database in NINEGATE_DATABASE_URL has tables. A backup is restored only into an empty one.');
    }
    await first();
    await load(connection, lines()).catch(async (error: unknown) => {
      for (const table of await tablesOf(connection)) await connection.query('DROP TABLE ??', [table]);
      throw error;
    });
  } finally {
    connection.destroy();
  }
}
