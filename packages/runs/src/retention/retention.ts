import { Id } from '@ninegate/contracts';
import { z } from 'zod';
import { lastRunsOf } from '../runs/listings.js';
import type { Run } from '../runs/run.js';
import { execute, nullable, selectAll, selectOne, type Sql } from '../sql.js';

const GAMES_AT_ONCE = 100;
const ROWS_AT_ONCE = 200;

/** Some games, and what must be kept of them. */
export interface Holdings {
  gameIds: string[];
  /** Those that are not deleted, or not for long enough. */
  keptGameIds: string[];
  /** The last run of each kept game, unless it was delivered: it is open, or may be resumed at any later time. */
  unfinished: Run[];
}

export async function* holdingsOfAllGames(sql: Sql, cutoffMs: number): AsyncGenerator<Holdings> {
  const Row = z.object({ id: Id, deletedAt: nullable(z.number()) });
  const query = `SELECT id, deletedAt FROM games WHERE id > ? ORDER BY id LIMIT ${GAMES_AT_ONCE}`;
  for (let games = await selectAll(sql, Row, query, ['']); games.length > 0;) {
    const keptGameIds = games.filter(({ deletedAt = Infinity }) => deletedAt >= cutoffMs).map(({ id }) => id);
    const unfinished = (await lastRunsOf(sql, 'gameId', keptGameIds)).filter(({ status }) => status !== 'delivered');
    yield { gameIds: games.map(({ id }) => id), keptGameIds, unfinished };
    games = await selectAll(sql, Row, query, [games.at(-1)!.id]);
  }
}

async function textsOf(sql: Sql, query: string, parameters: unknown[]): Promise<string[]> {
  return (await selectAll(sql, z.object({ text: z.string() }), query, parameters)).map(({ text }) => text);
}

async function* journalTexts(sql: Sql, threadId: string): AsyncGenerator<string> {
  const Row = z.object({ id: z.int(), entries: z.string() });
  const query = `SELECT id, entries FROM checkpoints FORCE INDEX (byAgent)
    WHERE threadId = ? AND id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE}`;
  for (let rows = await selectAll(sql, Row, query, [threadId, 0]); rows.length > 0;) {
    yield* rows.map(({ entries }) => entries);
    rows = await selectAll(sql, Row, query, [threadId, rows.at(-1)!.id]);
  }
}

/** Every stored text that may name a blob which has to stay. */
export async function* textsNamingBlobs(sql: Sql, { keptGameIds, unfinished }: Holdings): AsyncGenerator<string> {
  if (keptGameIds.length === 0) return;
  for (const { id, threadId, progress } of unfinished) {
    yield JSON.stringify(progress);
    yield* journalTexts(sql, threadId);
    yield* await textsOf(sql, `SELECT body AS text FROM events WHERE runId = ? AND body LIKE '%Hash":"%'`, [id]);
  }
  // After the runs, so that one which is delivered meanwhile is seen as the one or as the other.
  yield* await textsOf(sql, 'SELECT content AS text FROM versions WHERE gameId IN (?)', [keptGameIds]);
  yield* await textsOf(
    sql,
    `SELECT request AS text FROM runs JOIN run_requests ON runId = id WHERE gameId IN (?) AND request LIKE '%"hash":"%'`,
    [keptGameIds],
  );
}

/** Clears the journals of threads that ended before the cutoff and can never go on. Returns how many checkpoints. */
export async function clearFinishedThreads(sql: Sql, { gameIds, unfinished }: Holdings, cutoffMs: number) {
  const ended = await textsOf(
    sql,
    `SELECT threadId AS text FROM runs WHERE gameId IN (?)
      GROUP BY threadId HAVING COUNT(endedAt) = COUNT(*) AND MAX(endedAt) < ?`,
    [gameIds, cutoffMs],
  );
  const finished = ended.filter((threadId) => !unfinished.some((run) => run.threadId === threadId));
  if (finished.length === 0) return 0;

  await execute(sql, 'DELETE FROM inbox WHERE threadId IN (?)', [finished]);
  const query = `DELETE FROM checkpoints WHERE threadId IN (?) LIMIT ${ROWS_AT_ONCE}`;
  for (let cleared = 0; ;) {
    const { affectedRows } = await execute(sql, query, [finished]);
    cleared += affectedRows;
    if (affectedRows < ROWS_AT_ONCE) return cleared;
  }
}

export async function firstGameCreatedAt(sql: Sql): Promise<number | undefined> {
  const Row = z.object({ createdAt: nullable(z.number()) });
  return (await selectOne(sql, Row, 'SELECT MIN(createdAt) AS createdAt FROM games'))?.createdAt;
}
