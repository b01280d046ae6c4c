import type { RunQueue } from '@ninegate/contracts';
import type { EntityManager } from 'typeorm';
import { appendEvents, type EventDraft } from '../events/event-log.js';
import { addToOutbox, clearOutboxOf, type OutboxRow } from '../outbox/outbox.js';
import { type Run, saveRun } from './run.js';

/** One transaction, and what Redis is to hear once it has committed. */
export class UnitOfWork {
  readonly jobs: OutboxRow[] = [];
  readonly saved = new Map<string, Run>();

  constructor(readonly tx: EntityManager) {}

  /** A run has at most one job, which `queue` replaces. Undefined leaves it with none. */
  async moveJob(run: Run, queue: RunQueue | undefined): Promise<void> {
    await clearOutboxOf(this.tx, run.id);
    if (queue) this.jobs.push(await addToOutbox(this.tx, run, queue));
  }

  async save(run: Run, events: readonly EventDraft[]): Promise<void> {
    await appendEvents(this.tx, run, events);
    await saveRun(this.tx, run);
    this.saved.set(run.id, run);
  }
}
