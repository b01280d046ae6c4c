import { setTimeout as sleep } from 'node:timers/promises';
import {
  GATE_VERSION,
  type Owner,
  type ProjectNote,
  type ResultNote,
  type Verdict,
  VERIFY_QUEUE,
  VerifyInputs,
  type VerifyJob,
} from '@ninegate/contracts';
import type { LedgerClient, Queues } from '@ninegate/platform';
import { type Blobs, type BlobStore, hashOf, loadSnapshot } from '@ninegate/workspace';
import { type Queue, QueueEvents } from 'bullmq';
import { orAbort } from './or-abort.js';
import { packParcel } from './parcel.js';
import { BadResultError, parcelKey, ResultStore } from './result-store.js';

const ADDRESS_LIFE_S = 12 * 3600;
const MOST_SUBMISSIONS = 10;
const JOB = {
  attempts: 3,
  backoff: { type: 'exponential', delay: 500 },
  removeOnComplete: { age: 3600 },
  removeOnFail: { age: 3600 },
};

const DEFAULT_TIMING = {
  /** Events end a wait at once. This only notices a job that Redis lost. */
  recheckMs: 1000,
  /** How long a full verdict lets quick checks go ahead of it. */
  yieldMs: 15_000,
};

export type VerifyOutcome =
  | { kind: 'judged'; verdict: Verdict }
  /** `project`: no verifier could ever judge it. `verifier`: they kept failing, and a later call tries afresh. */
  | { kind: 'cannot-judge'; cause: 'project' | 'verifier'; reason: string };

export interface VerifyOptions {
  /** Ends the wait, not the job, which a redelivered caller finds again. */
  signal: AbortSignal;
  /** Where the snapshot is read and the verdict's files are put, if not straight in the store. */
  blobs?: Blobs;
  /** Called once, when a verifier is seen at work on it. Not for a verdict already known. */
  onStarted?: () => void;
  /** Whose verifier seconds these are, in the ledger. */
  billTo?: Owner & { runId?: string };
}

/** A save's keys change order in a database's JSON column, which must not make it another job. */
const sortKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const verifyJobId = (inputs: VerifyInputs): string =>
  `${inputs.mode}-${hashOf(Buffer.from(JSON.stringify([GATE_VERSION, VerifyInputs.parse(inputs)], sortKeys)))}`;

export class VerifyClient {
  readonly #queue: Queue<VerifyJob>;
  readonly #events: QueueEvents;
  readonly #waiters = new Set<{ jobId: string; wake: AbortController; hasStarted: boolean }>();

  constructor(
    queues: Queues,
    private readonly blobs: BlobStore,
    private readonly ledger: Pick<LedgerClient, 'recordVerifierTime'>,
    private readonly timing = DEFAULT_TIMING,
  ) {
    this.#queue = queues.queue(VERIFY_QUEUE);
    this.#events = new QueueEvents(VERIFY_QUEUE, { connection: queues.redis, prefix: queues.prefix });
    // The queue's own connection logs an outage, and the recheck covers events lost in one.
    this.#events.on('error', () => {});
    for (const event of ['active', 'completed', 'failed'] as const) {
      this.#events.on(event, ({ jobId }: { jobId: string }) => {
        for (const waiter of this.#waiters) {
          if (waiter.jobId !== jobId) continue;
          waiter.hasStarted = true;
          waiter.wake.abort();
        }
      });
    }
  }

  /** Throws only when the signal aborts or the blob store fails. */
  async verify(inputs: VerifyInputs, options: VerifyOptions): Promise<VerifyOutcome> {
    const jobId = verifyJobId(inputs);
    options.signal.throwIfAborted();
    const results = new ResultStore(this.blobs.objects, options.blobs ?? this.blobs);
    try {
      // Commands to Redis wait through an outage, which must not hold up a caller that has given up.
      const { playId, busyMs, outcome } = await orAbort(this.#play(jobId, inputs, results, options), options.signal);
      // Also for a known verdict, whose first caller may have died here. The ledger counts a play once.
      if (options.billTo)
        await this.ledger.recordVerifierTime({ ...options.billTo, gameId: inputs.gameId, playId, busyMs });
      return outcome.kind === 'judged' ? outcome : { ...outcome, cause: 'project' };
    } catch (error) {
      if (!(error instanceof BadResultError)) throw error;
      await this.#forget(jobId, results);
      return { kind: 'cannot-judge', cause: 'verifier', reason: error.message };
    }
  }

  /** Closes the connection. Nest calls it when the client is a provider. */
  onApplicationShutdown(): Promise<void> {
    return this.#events.close();
  }

  async #play(jobId: string, inputs: VerifyInputs, results: ResultStore, options: VerifyOptions): Promise<ResultNote> {
    const { signal } = options;
    let { onStarted } = options;
    const waiter = { jobId, wake: new AbortController(), hasStarted: false };
    this.#waiters.add(waiter);
    try {
      for (let submissions = 0; submissions <= MOST_SUBMISSIONS;) {
        signal.throwIfAborted();
        // Armed before the state is read, so that no event falls between the two.
        waiter.wake = new AbortController();
        const state = await this.#queue.getJobState(jobId);
        if (state === 'active' || waiter.hasStarted) {
          onStarted?.();
          onStarted = undefined;
        }

        if (state === 'completed') {
          const note = await results.collect(jobId, inputs);
          const forgotten = this.#forget(jobId, results);
          // What a failure here leaves behind is cleared by its age.
          forgotten.catch(() => {});
          if (note) return note;
          await forgotten;
          continue;
        }
        const known = state === 'failed' || state === 'unknown' ? await results.find(jobId) : undefined;
        if (known) return known;
        if (state === 'failed') {
          throw new BadResultError((await this.#queue.getJob(jobId))?.failedReason ?? 'The verify job failed');
        }
        if (state === 'unknown') {
          await this.#submit(jobId, inputs, options);
          submissions += 1;
        }
        if (state === 'prioritized') await this.#stopYielding(jobId);
        await sleep(this.timing.recheckMs, undefined, { signal: waiter.wake.signal }).catch(() => {});
      }
      throw new BadResultError('The verify job was lost again and again');
    } finally {
      this.#waiters.delete(waiter);
    }
  }

  async #submit(jobId: string, inputs: VerifyInputs, { blobs = this.blobs, billTo }: VerifyOptions): Promise<void> {
    const { gameId, snapshotHash, mode, seed, previousSave } = inputs;
    const { objects } = this.blobs;
    const files = await loadSnapshot(blobs, snapshotHash);
    const [projectUrl, resultUrl] = await Promise.all([
      objects.sign(parcelKey(jobId, 'project'), 'read', ADDRESS_LIFE_S),
      objects.sign(parcelKey(jobId, 'result'), 'write', ADDRESS_LIFE_S),
      objects.write(parcelKey(jobId, 'project'), packParcel<ProjectNote>({ note: { previousSave }, files }), {
        disposable: true,
      }),
    ]);
    const job = { gameId, runId: billTo?.runId, mode, seed, gateVersion: GATE_VERSION, projectUrl, resultUrl };
    // BullMQ serves jobs with no priority before any that have one.
    await this.#queue.add(mode, job, { ...JOB, jobId, priority: mode === 'full' ? 1 : 0 });
  }

  /** Puts a full verdict that has waited long enough into the quick checks' own line. */
  async #stopYielding(jobId: string): Promise<void> {
    const job = await this.#queue.getJob(jobId);
    if (!job || Date.now() - job.timestamp < this.timing.yieldMs) return;
    // It fails if the job has just gone, which the next look finds out.
    await job.changePriority({ priority: 0 }).catch(() => {});
  }

  /** The parcels go first: once the job is gone, another caller may submit new ones under the same keys. */
  async #forget(jobId: string, results: ResultStore): Promise<void> {
    await results.discardParcels(jobId);
    await this.#queue.remove(jobId);
  }
}
