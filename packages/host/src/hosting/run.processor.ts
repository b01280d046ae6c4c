import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { type Phase, RUN_QUEUES, RunJob } from '@ninegate/contracts';
import { inRun, Queues } from '@ninegate/platform';
import { claimRun, type Lease, renewLease, type Run, type Step, SupersededError } from '@ninegate/runs';
import { context, propagation, trace } from '@opentelemetry/api';
import { HostServices } from './host-services.js';
import { HostedRun } from './hosted-run.js';

/** What studio-team and writer each add to the host. */
export abstract class PhaseWork {
  abstract readonly phase: Phase;
  /** Works until the run must be let go, and gives the step that says how. */
  abstract work(run: HostedRun): Promise<Step>;
}

/** Thrown through an agent to give its run back to the queue. */
export class DrainingError extends Error {}

/** How long a model call in flight may go on after SIGTERM. Cutting it short means paying for it twice. */
const DRAIN_GRACE_MS = 45_000;
const RETRY_BASE_MS = 1000;

/** Takes a phase's jobs, and holds each run under a lease for as long as its agent works. */
@Injectable()
export class RunProcessor implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly held = new Set<AbortController>();
  private stopSweeping?: () => void;

  constructor(
    @Inject(PhaseWork) private readonly phaseWork: PhaseWork,
    @Inject(HostServices) private readonly services: HostServices,
    @Inject(Queues) private readonly queues: Queues,
  ) {}

  onApplicationBootstrap(): void {
    const { store, settings, log } = this.services;
    const queue = RUN_QUEUES[this.phaseWork.phase];
    this.queues.work(queue, RunJob, (job) => inRun(job.runId, () => this.take(job)), {
      concurrency: settings.NINEGATE_CONCURRENT_RUNS,
    });
    this.stopSweeping = store.keepSweeping(queue, (err) => log.warn({ err }, 'A sweep failed'));
  }

  onModuleDestroy(): void {
    this.stopSweeping?.();
    this.services.draining = true;
    setTimeout(() => this.held.forEach((hold) => hold.abort(new DrainingError())), DRAIN_GRACE_MS).unref();
  }

  private async take(job: RunJob): Promise<void> {
    const run = await this.services.store.transaction((work) => claimRun(work, job, this.queues.leaseMs));
    if (!run) return;
    // The stored parent joins the trace also when it was the sweeper that sent the job.
    const parent = propagation.extract(context.active(), { traceparent: run.traceparent });
    const options = { attributes: { 'ninegate.run.id': run.id, 'ninegate.game.id': run.gameId } };
    await trace
      .getTracer('ninegate')
      .startActiveSpan(run.phase, options, parent, (span) => this.hold(run).finally(() => span.end()));
  }

  private async hold(run: Run): Promise<void> {
    const { store, log } = this.services;
    const lease = { runId: run.id, epoch: run.epoch };
    const hold = new AbortController();
    const letGo = this.keepLease(lease, hold);
    try {
      await this.work(await HostedRun.open(this.services, run, hold.signal)).finally(letGo);
    } catch (err) {
      letGo();
      if (err instanceof SupersededError) return log.info('The run has moved on without this worker');
      // A draining worker gives the run back at once. After a fault, the sweeper sends it again, ever more slowly.
      const draining = err instanceof DrainingError;
      if (!draining) log.error({ err }, 'A step failed, and will be tried again');
      await renewLease(store.sql, lease, draining ? 0 : RETRY_BASE_MS * 2 ** run.fruitlessClaims);
    }
  }

  private async work(hosted: HostedRun): Promise<void> {
    const last = await this.phaseWork.work(hosted);
    await hosted.meter.square();
    await hosted.commit(last);
  }

  /** Aborts `hold` once the run is no longer this worker's. Returns the function that stops watching. */
  private keepLease(lease: Lease, hold: AbortController): () => void {
    const { store, log } = this.services;
    const { leaseMs } = this.queues;
    const lose = () => hold.abort(new SupersededError(`Run ${lease.runId} has moved on`));
    const ended = store.signals.listen(`run:${lease.runId}`, lose);
    const heartbeat = setInterval(() => {
      renewLease(store.sql, lease, leaseMs).then(
        (kept) => kept || lose(),
        (err: unknown) => log.warn({ err }, 'The lease could not be renewed'),
      );
    }, leaseMs / 4);
    this.held.add(hold);
    return () => {
      clearInterval(heartbeat);
      ended.stop();
      this.held.delete(hold);
    };
  }
}
