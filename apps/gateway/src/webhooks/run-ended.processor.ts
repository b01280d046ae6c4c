import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { RUN_QUEUES, RunJob, StopReason } from '@ninegate/contracts';
import { Health, inRun, LedgerClient, Log, Queues } from '@ninegate/platform';
import { completeJob, findGame, findRun, runsOf, RunStore, type Run } from '@ninegate/runs';
import { Counter } from 'prom-client';
import { WebhookRepository } from './webhooks.repository.js';

/** Tells the tenant and the ledger of each end of a run. Both take it twice without harm. */
@Injectable()
export class RunEndedProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly endings: Counter;
  private stopSweeping?: () => void;

  constructor(
    private readonly store: RunStore,
    private readonly queues: Queues,
    private readonly ledger: LedgerClient,
    private readonly webhooks: WebhookRepository,
    private readonly log: Log,
    { metrics }: Health,
  ) {
    this.endings = new Counter({
      name: 'ninegate_runs_ended_total',
      help: 'Runs that ended, by the breaker or other reason that ended them',
      labelNames: ['status', 'reason'],
      registers: [metrics],
    });
    // Prometheus sees no increase in a series that begins at one.
    this.endings.inc({ status: 'delivered', reason: 'none' }, 0);
    for (const reason of StopReason.options) {
      this.endings.inc({ status: reason === 'internal' ? 'failed' : 'stopped', reason }, 0);
    }
  }

  onApplicationBootstrap(): void {
    this.queues.work(RUN_QUEUES.runEnded, RunJob, (job) => inRun(job.runId, () => this.handle(job)), {
      concurrency: 4,
    });
    this.stopSweeping = this.store.keepSweeping(RUN_QUEUES.runEnded, (err) => this.log.warn({ err }, 'A sweep failed'));
  }

  onModuleDestroy(): void {
    this.stopSweeping?.();
  }

  private async handle(job: RunJob): Promise<void> {
    const { sql } = this.store;
    const run = await findRun(sql, job.runId);
    if (run?.result) {
      const { gameId, status, version } = run.result;
      await this.webhooks.enqueue(sql, run);
      await this.ledger.describeGame({ gameId, title: (await findGame(sql, gameId))?.title });
      if (status === 'delivered' && version) await this.reportDelivery(run, version);
    }
    await completeJob(sql, job);
    if (run?.result) this.endings.inc({ status: run.status, reason: run.result.reason ?? 'none' });
  }

  /** A version costs what its whole thread did: the stopped runs that were resumed did part of the work. */
  private async reportDelivery({ gameId, threadId }: Run, version: number): Promise<void> {
    for (const run of await runsOf(this.store.sql, 'gameId', gameId)) {
      if (run.threadId === threadId) await this.ledger.describeGame({ gameId, delivered: { runId: run.id, version } });
    }
  }
}
