import { Id, type Owner, RunRequest } from '@ninegate/contracts';
import { z } from 'zod';
import { jsonColumn, nullable, selectAll, selectOne, type Sql } from '../sql.js';
import { Run } from './run.js';

export interface RunQuery {
  of: Owner | { gameId: string };
  active: boolean;
  belowOrdinal: number;
  limit: number;
}

/** Newest first, without those of deleted games. */
export function listRuns(sql: Sql, { of, active, belowOrdinal, limit }: RunQuery) {
  const [index, whose, values] =
    'gameId' in of
      ? ['byGame', 'gameId = ?', [of.gameId]]
      : [active ? 'byBacklog' : 'byUser', 'runs.tenantId = ? AND runs.userId = ?', [of.tenantId, of.userId]];
  // Left to itself, the planner walks every tenant's runs by the primary key.
  return selectAll(
    sql,
    Run.extend({ request: jsonColumn(RunRequest) }),
    `SELECT runs.*, (SELECT request FROM run_requests WHERE runId = runs.id) AS request
       FROM runs FORCE INDEX (${index}) STRAIGHT_JOIN games ON games.id = gameId AND deletedAt IS NULL
      WHERE ${whose} AND ordinal < ? ${active ? 'AND endedAt IS NULL' : ''}
      ORDER BY ordinal DESC LIMIT ?`,
    [...values, belowOrdinal, limit],
  );
}

export async function lastRunsOf(sql: Sql, scope: 'sessionId' | 'gameId', ids: readonly string[]): Promise<Run[]> {
  if (ids.length === 0) return [];
  const newest = `SELECT MAX(ordinal) AS ordinal FROM runs WHERE ${scope} IN (?) GROUP BY ${scope}`;
  return selectAll(sql, Run, `SELECT runs.* FROM (${newest}) newest JOIN runs USING (ordinal)`, [ids]);
}

const LogEnd = z.object({ runId: Id, sessionId: Id, lastEvent: z.int(), endedAt: nullable(z.number()) });
export type LogEnd = z.output<typeof LogEnd>;

/** How far the event log of each of these sessions' runs reaches, oldest run first. */
export const logEndsOf = (sql: Sql, sessionIds: readonly string[]): Promise<LogEnd[]> =>
  selectAll(
    sql,
    LogEnd,
    'SELECT id AS runId, sessionId, lastEvent, endedAt FROM runs WHERE sessionId IN (?) ORDER BY sessionId, ordinal',
    [sessionIds],
  );

/** The runs that hold or await a worker. One that waits for a person holds nothing. */
export async function countWorkingRuns(sql: Sql, { tenantId, userId }: Owner) {
  const counts = await selectOne(
    sql,
    z.object({ ofTenant: z.int(), ofUser: z.int() }),
    `SELECT COUNT(*) AS ofTenant, COUNT(IF(userId = ?, 1, NULL)) AS ofUser FROM runs
      WHERE tenantId = ? AND endedAt IS NULL AND status <> 'waiting'`,
    [userId, tenantId],
  );
  return counts ?? { ofTenant: 0, ofUser: 0 };
}
