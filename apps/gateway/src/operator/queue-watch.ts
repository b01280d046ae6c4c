import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { LEDGER_QUEUE, RUN_QUEUES, VERIFY_QUEUE, type QueueFigures } from '@ninegate/contracts';
import { Health, Queues } from '@ninegate/platform';
import { Gauge } from 'prom-client';
import { within } from '../within.js';

const NAMES = [RUN_QUEUES.studio, RUN_QUEUES.writer, VERIFY_QUEUE, LEDGER_QUEUE, RUN_QUEUES.runEnded];
const REDIS_PATIENCE_MS = 5000;
const SHOWN_FAILURES = 10;
/** A line with priorities is not in order of age, so its oldest job is looked for among this many at each end. */
const SAMPLED = 50;

/** The state of every queue, for the operator's route and for Prometheus. */
@Injectable()
export class QueueWatch {
  constructor(
    private readonly queues: Queues,
    { metrics }: Health,
  ) {
    const figures = () => within(REDIS_PATIENCE_MS, Promise.all(NAMES.map((name) => this.backlogOf(name))));
    new Gauge({
      name: 'ninegate_queue_jobs',
      help: 'Jobs in each queue, by state. Every gateway reports the same figure',
      labelNames: ['queue', 'state'],
      registers: [metrics],
      async collect() {
        this.reset();
        for (const { name: queue, ...counts } of (await figures()) ?? []) {
          for (const state of ['waiting', 'active', 'delayed', 'failed'] as const)
            this.set({ queue, state }, counts[state]);
        }
      },
    });
    new Gauge({
      name: 'ninegate_queue_oldest_wait_seconds',
      help: 'How long the oldest waiting job of each queue has waited',
      labelNames: ['queue'],
      registers: [metrics],
      async collect() {
        this.reset();
        for (const { name: queue, oldestWaitMs } of (await figures()) ?? []) this.set({ queue }, oldestWaitMs / 1000);
      },
    });
  }

  async report() {
    const reading = Promise.all([
      Promise.all(NAMES.map((name) => this.figuresOf(name))),
      this.queues.queue(VERIFY_QUEUE).getWorkers(),
    ]);
    const read = await within(REDIS_PATIENCE_MS, reading);
    if (!read)
      throw new ServiceUnavailableException('Redis is not answering. Runs go on from the database when it is back.');
    const [queues, workers] = read;
    const verifiers = workers.map(({ id, addr = '', age }) => ({
      name: `verifier-${id}`,
      address: addr,
      uptimeS: Number(age),
    }));
    return { queues, verifiers };
  }

  private async backlogOf(name: string) {
    const queue = this.queues.queue(name);
    const [counts, ...samples] = await Promise.all([
      queue.getJobCounts('waiting', 'prioritized', 'active', 'delayed', 'failed'),
      queue.getJobs(['waiting'], 0, 0, true),
      queue.getJobs(['prioritized'], 0, SAMPLED, true),
      queue.getJobs(['prioritized'], 0, SAMPLED, false),
    ]);
    const { waiting = 0, prioritized = 0, active = 0, delayed = 0, failed = 0 } = counts;
    // A job that ends while it is being read comes back undefined.
    const waits = samples.flat().flatMap((job) => (job ? Date.now() - job.timestamp : []));
    return { name, waiting: waiting + prioritized, active, delayed, failed, oldestWaitMs: Math.max(0, ...waits) };
  }

  private async figuresOf(name: string): Promise<QueueFigures> {
    const queue = this.queues.queue(name);
    const failures = (await queue.getFailed(0, SHOWN_FAILURES - 1)).filter(Boolean).map((job) => ({
      jobId: job.id ?? '',
      reason: job.failedReason ?? '',
      at: new Date(job.finishedOn ?? job.timestamp).toISOString(),
    }));
    return { ...(await this.backlogOf(name)), workers: await queue.getWorkersCount(), failures };
  }
}
