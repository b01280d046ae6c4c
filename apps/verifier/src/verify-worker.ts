import { GATE_VERSION, newId, ProjectNote, type ResultNote, VERIFY_QUEUE, VerifyJob } from '@ninegate/contracts';
import { CannotJudgeError } from '@ninegate/harness';
import type { Queues, ServiceContext } from '@ninegate/platform';
import { download, packParcel, unpackParcel, upload } from '@ninegate/verification';
import { DelayedError, type Job } from 'bullmq';
import { z } from 'zod';
import type { Browsers } from './browsers.js';
import { VerifierMetrics } from './metrics.js';

/** During a rolling upgrade, how long a job may look for a verifier with its own version of the gates. */
const UPGRADE_MS = 120_000;

const VerifierSettings = z.object({
  NINEGATE_VERIFIER_CONCURRENCY: z.coerce.number().int().min(1).max(64).default(2),
  NINEGATE_VERIFIER_TIMEOUT_S: z.coerce.number().positive().max(86_400).default(600),
});

/** A broken game is a completed job. Only a fault of the verifier's own throws, and is tried again. */
export class VerifyWorker {
  readonly #settings: z.infer<typeof VerifierSettings>;
  readonly #metrics: VerifierMetrics;

  constructor(
    private readonly context: ServiceContext,
    private readonly queues: Queues,
    private readonly browsers: Browsers,
  ) {
    this.#settings = context.settings.read(VerifierSettings);
    this.#metrics = new VerifierMetrics(context.health.metrics);
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.browsers.warm();
    this.context.health.watch('browser', () => this.browsers.warm());
    this.queues.work(VERIFY_QUEUE, VerifyJob, (data, job) => this.#handle(data, job), {
      concurrency: this.#settings.NINEGATE_VERIFIER_CONCURRENCY,
      // A project that kills every verifier it meets is given up after three.
      maxStalledCount: 2,
    });
  }

  async #handle({ gameId, runId, mode, seed, gateVersion, projectUrl, resultUrl }: VerifyJob, job: Job): Promise<void> {
    const waitedMs = Date.now() - job.timestamp;
    if (gateVersion !== GATE_VERSION) {
      if (waitedMs > UPGRADE_MS) throw new Error(`No verifier has version ${gateVersion} of the gates`);
      await job.moveToDelayed(Date.now() + 1000, job.token);
      throw new DelayedError();
    }

    const startedMs = performance.now();
    const { files, note } = unpackParcel(await download(projectUrl), ProjectNote);
    const signal = AbortSignal.timeout(Math.ceil(this.#settings.NINEGATE_VERIFIER_TIMEOUT_S * 1000));
    const { outcome, artifacts } = await this.browsers.verify({ files, mode, seed, ...note }, signal).then(
      ({ verdict, artifacts }) => ({ outcome: { kind: 'judged' as const, verdict }, artifacts }),
      (error: unknown) => {
        if (!(error instanceof CannotJudgeError)) throw error;
        return { outcome: { kind: 'cannot-judge' as const, reason: error.message }, artifacts: new Map() };
      },
    );
    const result: ResultNote = { playId: newId(), busyMs: Math.round(performance.now() - startedMs), outcome };
    await upload(resultUrl, packParcel({ note: result, files: artifacts }));

    const ending = this.#metrics.observe(mode, waitedMs, result);
    this.context.log.info({ gameId, runId, mode, ending, waitedMs, busyMs: result.busyMs }, 'Verified');
  }
}
