import { type Phase, type Question, RUN_QUEUES, type RunJob } from '@ninegate/contracts';
import { z } from 'zod';
import { appendCheckpoint, type Checkpoint } from '../checkpoints/checkpoints.js';
import type { EventDraft } from '../events/event-log.js';
import { execute, NOW_MS, selectOne, type Sql } from '../sql.js';
import { type Ending, endRun } from './end-run.js';
import { lockRun, type Progress, type Run, saveRun } from './run.js';
import type { UnitOfWork } from './unit-of-work.js';

export interface Lease {
  runId: string;
  epoch: number;
}

/** Another worker has claimed the run, or it has ended. Stop, and tell nobody. */
export class SupersededError extends Error {}

/** A job that takes its worker down this many times running, with no step between, ends its run. */
export const MAX_FRUITLESS_CLAIMS = 6;

export async function renewLease(sql: Sql, { runId, epoch }: Lease, leaseMs: number): Promise<boolean> {
  const query = `UPDATE runs SET leaseUntil = ${NOW_MS} + ? WHERE id = ? AND epoch = ? AND status = 'running'`;
  return (await execute(sql, query, [Math.round(leaseMs), runId, epoch])).affectedRows > 0;
}

/** Undefined when the job is stale or a live worker holds the run: any job may arrive twice. */
export async function claimRun(work: UnitOfWork, job: RunJob, leaseMs: number): Promise<Run | undefined> {
  const run = await lockRun(work.tx, job.runId);
  const claimable = await selectOne(
    work.tx,
    z.object({}),
    `SELECT 1 FROM outbox JOIN runs ON runs.id = outbox.runId WHERE outbox.id = ? AND runs.id = ?
        AND (status = 'queued' OR (status = 'running' AND leaseUntil < ${NOW_MS}))`,
    [job.outboxId, job.runId],
  );
  if (!run || !claimable) return undefined;
  if (run.fruitlessClaims >= MAX_FRUITLESS_CLAIMS) {
    const message = `The ${run.phase} failed ${run.fruitlessClaims} times at the same step. Its log has the cause.`;
    await endRun(work, run, { status: 'failed', reason: 'internal', message });
    return undefined;
  }
  Object.assign(run, { status: 'running', epoch: run.epoch + 1, fruitlessClaims: run.fruitlessClaims + 1 });
  await saveRun(work.tx, run);
  await renewLease(work.tx, { runId: run.id, epoch: run.epoch }, leaseMs);
  return run;
}

/** How a step lets go of the run. */
type Departure =
  { kind: 'hand-over'; phase: Phase } | { kind: 'wait'; question: Question } | { kind: 'end'; ending: Ending };

/** Blobs that it names are uploaded first. */
export interface Step {
  checkpoint?: Checkpoint;
  events?: readonly EventDraft[];
  progress?: Partial<Progress>;
  title?: string;
  departure?: Departure;
}

export async function commitStep(work: UnitOfWork, lease: Lease, step: Step): Promise<Run> {
  const { checkpoint, events = [], progress, title, departure } = step;
  const run = await lockRun(work.tx, lease.runId);
  // A stalled worker may still be running; BullMQ does not stop it.
  if (run?.epoch !== lease.epoch || run.status !== 'running')
    throw new SupersededError(`Run ${lease.runId} has moved on`);

  if (checkpoint) await appendCheckpoint(work.tx, run.threadId, checkpoint);
  if (title) await work.tx.query('UPDATE games SET title = ? WHERE id = ?', [title, run.gameId]);
  Object.assign(run.progress, progress);
  run.fruitlessClaims = 0;

  switch (departure?.kind) {
    case undefined:
      await work.save(run, events);
      break;
    case 'end':
      await endRun(work, run, departure.ending, events);
      break;
    case 'wait':
      Object.assign(run, { status: 'waiting', question: departure.question });
      await work.moveJob(run, undefined);
      await work.save(run, events);
      break;
    case 'hand-over':
      Object.assign(run, { status: 'queued', phase: departure.phase });
      await work.moveJob(run, RUN_QUEUES[run.phase]);
      await work.save(run, [...events, { type: 'CUSTOM', name: 'phase', value: { phase: run.phase } }]);
  }
  return run;
}
