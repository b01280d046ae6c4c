import {
  Answer,
  Dispute,
  Hash,
  Id,
  Owner,
  Phase,
  Question,
  RunRequest,
  RunResult,
  RunStatus,
  VersionContent,
} from '@ninegate/contracts';
import { z } from 'zod';
import { jsonColumn, nullable, selectAll, selectOne, type Sql } from '../sql.js';

/** Where the work stands. It is written with every step, and a resumed run inherits it. */
export const Progress = z.object({
  snapshotHash: Hash.optional(),
  /** The project as the writer was given it. */
  firstSnapshotHash: Hash.optional(),
  designHash: Hash.optional(),
  /** What a stop hands over. */
  lastPassing: VersionContent.optional(),
  /** Set while the studio is to rule on it. */
  dispute: Dispute.optional(),
  /** The creator's answer, until the agent has taken it in. */
  answer: Answer.optional(),
  /** The last inbox message that an agent has taken in. */
  inboxCursor: z.int().default(0),
  /** The writer's rounds, the money and the studio's working time, of this run alone. */
  rounds: z.int().default(0),
  costUsd: z.number().default(0),
  studioMs: z.number().default(0),
});
export type Progress = z.output<typeof Progress>;

export const Run = Owner.extend({
  id: Id,
  /** Rises with each run, so it orders the runs of a session. */
  ordinal: z.int(),
  gameId: Id,
  sessionId: Id,
  /** The id of the first run in a chain of resumed ones. They share their checkpoints and their inbox. */
  threadId: Id,
  baseVersion: nullable(z.int()),
  policyRevision: z.int(),
  traceparent: nullable(z.string()),
  status: RunStatus,
  phase: Phase,
  epoch: z.int(),
  /** Claims since the last committed step. */
  fruitlessClaims: z.int(),
  lastEvent: z.int(),
  progress: jsonColumn(Progress),
  question: nullable(jsonColumn(Question)),
  result: nullable(jsonColumn(RunResult)),
  createdAt: z.number(),
  endedAt: nullable(z.number()),
});
export type Run = z.output<typeof Run>;

export const findRun = (sql: Sql, runId: string) => selectOne(sql, Run, 'SELECT * FROM runs WHERE id = ?', [runId]);

export const lockRun = (tx: Sql, runId: string) =>
  selectOne(tx, Run, 'SELECT * FROM runs WHERE id = ? FOR UPDATE', [runId]);

export const lastRunOf = (sql: Sql, scope: 'sessionId' | 'gameId', id: string) =>
  selectOne(sql, Run, `SELECT * FROM runs WHERE ${scope} = ? ORDER BY ordinal DESC LIMIT 1`, [id]);

/** Oldest first. */
export const runsOf = (sql: Sql, scope: 'sessionId' | 'gameId', id: string, fromOrdinal = 0) =>
  selectAll(sql, Run, `SELECT * FROM runs WHERE ${scope} = ? AND ordinal >= ? ORDER BY ordinal`, [id, fromOrdinal]);

export async function requestOf(sql: Sql, runId: string): Promise<RunRequest> {
  const Row = z.object({ request: jsonColumn(RunRequest) });
  const row = await selectOne(sql, Row, 'SELECT request FROM run_requests WHERE runId = ?', [runId]);
  if (!row) throw new Error(`Run ${runId} has no request`);
  return row.request;
}

export async function replaceRequest(sql: Sql, runId: string, request: RunRequest): Promise<void> {
  await sql.query('UPDATE run_requests SET request = ? WHERE runId = ?', [JSON.stringify(request), runId]);
}

/** Writes back a run that this transaction has locked. */
export async function saveRun(tx: Sql, run: Run): Promise<void> {
  await tx.query(
    `UPDATE runs SET status = ?, phase = ?, epoch = ?, fruitlessClaims = ?, lastEvent = ?, progress = ?, question = ?,
       result = ?, endedAt = ? WHERE id = ?`,
    [
      run.status,
      run.phase,
      run.epoch,
      run.fruitlessClaims,
      run.lastEvent,
      JSON.stringify(run.progress),
      JSON.stringify(run.question),
      JSON.stringify(run.result),
      run.endedAt,
      run.id,
    ],
  );
}

/** The result of a run that has ended or waits for a person. */
export function resultOf(run: Run): RunResult | undefined {
  if (run.status !== 'waiting') return run.result;
  return { ...tallyOf(run), status: 'waiting', question: run.question };
}

export const tallyOf = ({ id, gameId, progress }: Run) => ({
  gameId,
  runId: id,
  rounds: progress.rounds,
  costUsd: progress.costUsd,
  requirements: progress.lastPassing?.requirements ?? { met: 0, unmet: 0, unchecked: 0 },
});
