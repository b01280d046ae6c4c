import type { RunQueue } from '@ninegate/contracts';
import type { DataSource } from 'typeorm';
import { type RedisAccess, Signals } from './events/signals.js';
import { type JobQueues, sendJobs, unattendedJobs } from './outbox/outbox.js';
import { UnitOfWork } from './runs/unit-of-work.js';

const SWEEP_INTERVAL_MS = 2000;

/** The record of games and runs. Every change goes through `transaction`; reads take `sql`. */
export class RunStore {
  readonly signals: Signals;

  constructor(
    readonly sql: DataSource,
    private readonly queues: RedisAccess & JobQueues,
  ) {
    this.signals = new Signals(queues);
  }

  /** Commits `change`, then tells Redis without waiting for it: the sweeper makes up for what is not heard. */
  async transaction<Result>(change: (work: UnitOfWork) => Promise<Result>): Promise<Result> {
    const { work, result } = await this.sql.transaction(async (tx) => {
      const work = new UnitOfWork(tx);
      return { work, result: await change(work) };
    });
    for (const job of work.jobs) sendJobs(this.queues, job.queue, [job]).catch(() => {});
    for (const { id: runId, sessionId, lastEvent, endedAt } of work.saved.values()) {
      this.signals.publish(`session:${sessionId}`, { kind: 'events', runId, lastEvent });
      if (endedAt) this.signals.publish(`run:${runId}`, { kind: 'ended', runId });
    }
    return result;
  }

  /** Sends again each job of `queue` that nobody holds. */
  async sweep(queue: RunQueue): Promise<void> {
    const rows = await unattendedJobs(this.sql, queue);
    if (rows.length > 0) await sendJobs(this.queues, queue, rows);
  }

  /** Each taker of a queue sweeps it. Returns the function that stops the sweeping. */
  keepSweeping(queue: RunQueue, onError: (error: unknown) => void): () => void {
    let sweeping: Promise<void> | undefined;
    const timer = setInterval(() => {
      sweeping ??= this.sweep(queue)
        .catch(onError)
        .finally(() => (sweeping = undefined));
    }, SWEEP_INTERVAL_MS);
    return () => clearInterval(timer);
  }
}
