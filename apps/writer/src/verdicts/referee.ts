import { type AgentContext, defineSlot } from '@ninegate/agent';
import { AuthoringError } from '@ninegate/authoring';
import { countRequirements, Hash, Verdict, type VerifyMode } from '@ninegate/contracts';
import type { HostedRun } from '@ninegate/host';
import type { VerifyClient } from '@ninegate/verification';
import { loadSnapshot, saveManifest, storeVersionContent } from '@ninegate/workspace';
import { z } from 'zod';
import type { GameProject } from '../project/game-project.js';
import { checkOf, findingsOf, systemOf } from './findings.js';
import { mendedFindings, recall, remember } from './repair-memory.js';
import { reportOf } from './report.js';

const Judged = z.object({ snapshotHash: Hash, verdictHash: Hash });
type Judged = z.infer<typeof Judged>;

const judgedSlot = defineSlot({
  key: 'writer.judged',
  schema: z.object({ last: Judged.optional(), lastFull: Judged.optional() }),
  initial: {},
});

/** The seed that `check` and `verify` play. It moves to any seed on which acceptance finds a failure. */
export const seedSlot = defineSlot({ key: 'writer.seed', schema: z.int(), initial: 1 });

/** For each failing check, the snapshot on which the writer was first shown it. */
export const firstShownSlot = defineSlot({ key: 'writer.shown', schema: z.record(z.string(), Hash), initial: {} });

/** What one round's verdicts came to, for the breakers. */
export interface RoundFindings {
  /** The last verdict of the round. */
  verdict?: Verdict;
  /** Systems that failed before the round's edits, and still do. */
  unmended: string[];
}

/** Gets verdicts on the project as it stands, and keeps what follows from each: events, drafts, repairs. */
export class Referee {
  round: RoundFindings = { unmended: [] };

  constructor(
    private readonly hosted: HostedRun,
    private readonly project: GameProject,
    private readonly verifier: VerifyClient,
    /** Of the version that a change builds on. */
    readonly baseVerdict: Verdict | undefined,
  ) {}

  async judge(context: AgentContext, mode: VerifyMode, seed = context.get(seedSlot)): Promise<Verdict> {
    await this.project.refresh();
    const snapshotHash = await this.project.snapshot();
    const verdict = await this.ask(context, snapshotHash, mode, seed);
    const judged = { snapshotHash, verdictHash: await this.hosted.blobs.putJson(verdict) };
    const { last, lastFull } = context.get(judgedSlot);

    this.announceEdits();
    await this.compare(mode === 'full' ? lastFull : last, snapshotHash, verdict);
    await this.announce(judged, verdict, last);
    const shown = findingsOf(verdict).map((finding) => [checkOf(finding), snapshotHash]);
    context.set(firstShownSlot, { ...Object.fromEntries(shown), ...context.get(firstShownSlot) });
    context.set(judgedSlot, { last: judged, lastFull: mode === 'full' ? judged : lastFull });
    return verdict;
  }

  announceEdits(): void {
    const edits = this.project.takeChanges();
    if (edits.changed.length + edits.removed.length > 0) this.hosted.announce('files', edits);
  }

  /** The snapshot's hash, if this round has changed it. */
  async editedSnapshot(): Promise<string | undefined> {
    const snapshotHash = await this.project.snapshot();
    return snapshotHash === this.hosted.progress.snapshotHash ? undefined : snapshotHash;
  }

  async report(verdict: Verdict): Promise<string> {
    const report = reportOf(verdict, await recall(this.hosted, verdict));
    const savesHold = verdict.gates.some(({ id, status }) => id === 'save' && status === 'passed');
    return savesHold && this.baseVerdict?.save ? `${report}\nNote: A save from the previous version loads.` : report;
  }

  async isJudged(context: AgentContext): Promise<boolean> {
    return context.get(judgedSlot).last?.snapshotHash === (await this.project.snapshot());
  }

  async newest(context: AgentContext, which: 'last' | 'lastFull'): Promise<Verdict | undefined> {
    const judged = context.get(judgedSlot)[which];
    return judged && this.hosted.blobs.getJson(judged.verdictHash, Verdict);
  }

  private async ask(context: AgentContext, snapshotHash: string, mode: VerifyMode, seed: number): Promise<Verdict> {
    const { gameId, tenantId, userId, id: runId } = this.hosted.run;
    const previousSave = mode === 'full' ? this.baseVerdict?.save : undefined;
    let onStarted = () => {};
    const started = new Promise<void>((resolve) => (onStarted = resolve));
    const asked = this.verifier.verify(
      { gameId, snapshotHash, mode, seed, previousSave },
      { signal: context.signal, blobs: this.hosted.blobs, onStarted, billTo: { tenantId, userId, runId } },
    );
    await context.waiting(() => Promise.race([started, asked]));

    const outcome = await asked;
    if (outcome.kind === 'judged') return outcome.verdict;
    if (outcome.cause === 'verifier') throw new Error(`No verifier could judge ${snapshotHash}: ${outcome.reason}`);
    throw new AuthoringError(`The project cannot be built: ${outcome.reason}`);
  }

  private async compare(earlier: Judged | undefined, snapshotHash: string, verdict: Verdict): Promise<void> {
    this.round.verdict = verdict;
    if (!earlier || earlier.snapshotHash === snapshotHash) return;
    const { blobs } = this.hosted;
    const before = await blobs.getJson(earlier.verdictHash, Verdict);
    const failedBefore = new Set(findingsOf(before).map(systemOf));
    this.round.unmended.push(
      ...findingsOf(verdict)
        .map(systemOf)
        .filter((system) => failedBefore.has(system)),
    );
    const mended = mendedFindings(before, verdict);
    if (mended.length === 0) return;
    await remember(this.hosted, mended, await loadSnapshot(blobs, earlier.snapshotHash), this.project.files);
  }

  private async announce({ verdictHash, snapshotHash }: Judged, verdict: Verdict, last?: Judged): Promise<void> {
    const { hosted } = this;
    const { blobs } = hosted;
    if (verdict.passed && verdict.mode === 'full') {
      hosted.advance({ lastPassing: await storeVersionContent(blobs, this.project.files, verdict) });
    }
    if (verdictHash === last?.verdictHash) return;
    const { mode, passed, bundle } = verdict;
    const gates = verdict.gates.map(({ id, status, findings }) => ({ id, status, findings: findings.length }));
    hosted.announce('verdict', {
      mode,
      passed,
      verdictHash,
      gates,
      requirements: countRequirements(verdict.requirements),
    });
    const boots = gates.some(({ id, status }) => id === 'boot' && status === 'passed');
    if (bundle && boots && snapshotHash !== last?.snapshotHash) {
      hosted.announce('preview', { bundleHash: await saveManifest(blobs, bundle) });
    }
  }
}
