import { Id, type Owner, RUN_QUEUES, type RunJob, type RunQueue } from '@ninegate/contracts';
import { z } from 'zod';
import { execute, NOW_MS, selectAll, selectOne, type Sql } from '../sql.js';

const OutboxRow = z.object({ id: z.int(), runId: Id, queue: z.enum(RUN_QUEUES), priority: z.int() });
export type OutboxRow = z.output<typeof OutboxRow>;

export interface JobQueues {
  queue(name: string): {
    addBulk(jobs: { name: string; data: RunJob; opts: object }[]): Promise<unknown>;
  };
}

/**
 * Lower goes first. A run stands behind its user's other runs and one for each other busy user of its tenant, so no
 * backlog, a user's or a tenant's, holds up a newcomer.
 */
async function priorityFor(sql: Sql, { tenantId, userId }: Owner): Promise<number> {
  const backlog = await selectOne(
    sql,
    z.object({ ahead: z.int() }),
    `SELECT COUNT(DISTINCT IF(userId = ?, NULL, userId)) + COUNT(IF(userId = ?, 1, NULL)) AS ahead
       FROM runs WHERE tenantId = ? AND endedAt IS NULL`,
    [userId, userId, tenantId],
  );
  return 1 + (backlog?.ahead ?? 0);
}

/** A row stays until its work is done, not only until it is sent. That is why an emptied Redis loses nothing. */
export async function addToOutbox(tx: Sql, run: Owner & { id: string }, queue: RunQueue): Promise<OutboxRow> {
  const priority = await priorityFor(tx, run);
  const { insertId } = await execute(tx, 'INSERT INTO outbox (runId, queue, priority) VALUES (?)', [
    [run.id, queue, priority],
  ]);
  return { id: insertId, runId: run.id, queue, priority };
}

export async function clearOutboxOf(tx: Sql, runId: string): Promise<void> {
  await tx.query('DELETE FROM outbox WHERE runId = ?', [runId]);
}

/** For the taker of a `run-ended` job, once what it must do is done or stored. */
export async function completeJob(sql: Sql, job: RunJob): Promise<void> {
  await sql.query('DELETE FROM outbox WHERE id = ? AND runId = ?', [job.outboxId, job.runId]);
}

/** The rows of one queue that no live worker holds. */
export const unattendedJobs = (sql: Sql, queue: RunQueue): Promise<OutboxRow[]> =>
  selectAll(
    sql,
    OutboxRow,
    `SELECT outbox.* FROM outbox JOIN runs ON runs.id = outbox.runId
      WHERE outbox.queue = ? AND (runs.status <> 'running' OR runs.leaseUntil < ${NOW_MS})`,
    [queue],
  );

/** Sending a row whose job is still in Redis changes nothing, as the job's id comes from the row. */
export async function sendJobs(queues: JobQueues, queue: RunQueue, rows: readonly OutboxRow[]): Promise<void> {
  await queues.queue(queue).addBulk(
    rows.map(({ id, runId, priority }) => ({
      name: queue,
      data: { runId, outboxId: id },
      opts: { jobId: `${runId}-${id}`, priority, removeOnComplete: true, removeOnFail: true },
    })),
  );
}
