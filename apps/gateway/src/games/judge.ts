import { Injectable } from '@nestjs/common';
import type { Owner, ProjectFiles, Verdict, VerifyInputs } from '@ninegate/contracts';
import { VerifyClient } from '@ninegate/verification';
import { BlobStore, saveSnapshot } from '@ninegate/workspace';
import type { CallContext } from '../http/serves.js';
import { TooManyRequests, unavailable, unusable } from '../http/refusals.js';

const PATIENCE_MINUTES = 4;
const MOST_PER_USER = 4;

/** Has a verifier judge a project while its caller waits. */
@Injectable()
export class Judge {
  private readonly waiting = new Map<string, number>();

  constructor(
    private readonly blobs: BlobStore,
    private readonly verifier: VerifyClient,
  ) {}

  /** Bounds what one user holds of this replica's memory and of the verifiers' queue. */
  async inTurn<Result>({ tenantId, userId }: Owner, work: () => Promise<Result>): Promise<Result> {
    const name = `${tenantId}/${userId}`;
    const count = () => this.waiting.get(name) ?? 0;
    if (count() >= MOST_PER_USER) throw new TooManyRequests(`A user may wait on ${MOST_PER_USER} verdicts at once.`, 5);
    this.waiting.set(name, count() + 1);
    try {
      return await work();
    } finally {
      if (count() > 1) this.waiting.set(name, count() - 1);
      else this.waiting.delete(name);
    }
  }

  async verdictOf(
    { reply }: CallContext,
    { tenantId, userId }: Owner,
    files: ProjectFiles,
    inputs: Omit<VerifyInputs, 'snapshotHash'>,
  ): Promise<Verdict> {
    const snapshotHash = await saveSnapshot(this.blobs, files);
    const waiting = new AbortController();
    const giveUp = () =>
      waiting.abort(
        unavailable(
          `No verdict came in ${PATIENCE_MINUTES} minutes. Nothing was changed; the same call picks the work up again.`,
          'verifier-unavailable',
        ),
      );
    const timer = setTimeout(giveUp, PATIENCE_MINUTES * 60_000);
    reply.raw.once('close', giveUp);
    const outcome = await this.verifier
      .verify({ ...inputs, snapshotHash }, { signal: waiting.signal, billTo: { tenantId, userId } })
      .finally(() => clearTimeout(timer));
    if (outcome.kind === 'judged') return outcome.verdict;
    if (outcome.cause === 'project') throw unusable(`The project cannot be judged: ${outcome.reason}`);
    throw unavailable(`The verifiers failed, and nothing was changed: ${outcome.reason}`, 'verifier-unavailable');
  }
}
