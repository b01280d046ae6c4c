import { type Meter, type ModelAccess, RecordedModel } from '@ninegate/agent';
import {
  type AgentRole,
  type CustomEventName,
  type CustomEventValue,
  Policy,
  type RunRequest,
} from '@ninegate/contracts';
import {
  commitStep,
  type EventDraft,
  findGame,
  findPolicy,
  findVersion,
  type Game,
  type Progress,
  replaceRequest,
  requestOf,
  type Run,
  type Step,
  SupersededError,
  type Version,
} from '@ninegate/runs';
import { StagedBlobs } from '@ninegate/workspace';
import pLimit from 'p-limit';
import { loadRecording, type RecordedRun } from '../models/recordings.js';
import { routeModels } from '../models/routing.js';
import { RunMeter } from '../models/run-meter.js';
import type { HostServices } from './host-services.js';

interface RunFacts {
  game: Game;
  /** The version that a change builds on. */
  base?: Version;
  /** What the thread's first run asked for, with this run's options over that one's. */
  request: RunRequest;
  policy: Policy;
  recording?: RecordedRun;
}

async function factsOf({ store }: HostServices, run: Run): Promise<RunFacts> {
  const [game, base, first, own, revision] = await Promise.all([
    findGame(store.sql, run.gameId),
    run.baseVersion === undefined ? undefined : findVersion(store.sql, run.gameId, run.baseVersion),
    requestOf(store.sql, run.threadId),
    run.id === run.threadId ? undefined : requestOf(store.sql, run.id),
    findPolicy(store.sql, run.policyRevision),
  ]);
  if (!game) throw new SupersededError(`Game ${run.gameId} was deleted`);
  if (!revision) throw new Error(`Policy revision ${run.policyRevision} is missing`);
  const request = { ...first, options: { ...first.options, ...own?.options, recording: first.options.recording } };
  const { recording: name } = request.options;
  if (!name) return { game, base, request, policy: revision.policy };

  // Recorded replies fit only the circumstances that they were given in.
  const recording = await loadRecording(name);
  const replayed = { text: recording.brief, attachments: [], options: { recording: name, unattended: true } };
  // Whoever lists the run sees the brief that it really answers.
  if (first.text !== replayed.text) await replaceRequest(store.sql, run.threadId, replayed);
  return { game, base, recording, request: replayed, policy: Policy.parse({ scoreLooks: false }) };
}

/** One claim on a run: what its agents work from, and the one way by which their steps are stored. */
export class HostedRun {
  readonly meter: RunMeter;
  /** What is put here is uploaded while the step goes on, and the commit waits for it. */
  readonly blobs: StagedBlobs;
  private staged: { events: EventDraft[]; progress: Partial<Progress> } = { events: [], progress: {} };
  /** Designers commit at once, and would otherwise each hold a connection while waiting for the run's row. */
  private readonly inTurn = pLimit(1);

  private constructor(
    readonly services: HostServices,
    /** As of the last commit. */
    public run: Run,
    readonly facts: RunFacts,
    readonly signal: AbortSignal,
  ) {
    const { tenantId, userId, gameId, id: runId, progress } = run;
    const payer = { tenantId, userId, gameId, runId, runBudgetUsd: facts.request.options.budgetUsd };
    this.blobs = new StagedBlobs(services.blobs);
    this.meter = new RunMeter(services.ledger, services.metrics, payer, this.stepMs, progress.costUsd);
  }

  static async open(services: HostServices, run: Run, signal: AbortSignal): Promise<HostedRun> {
    return new HostedRun(services, run, await factsOf(services, run), signal);
  }

  get stepMs(): number {
    return this.services.settings.NINEGATE_STEP_TIMEOUT_S * 1000;
  }

  /** With what is staged for the next commit. */
  get progress(): Progress {
    return { ...this.run.progress, ...this.staged.progress };
  }

  accessFor(role: AgentRole): ModelAccess & { meter: Meter } {
    const { recording, policy, request } = this.facts;
    const meter = this.meter.forStage(role === 'leader' || role === 'designer' ? 'studio' : role);
    if (recording) return { meter, model: new RecordedModel(recording) };
    const { settings, limiter } = this.services;
    return { meter, limiter, ...routeModels(settings, policy, role, request.options.model) };
  }

  /** Stages an event for the next commit. */
  announce<Name extends CustomEventName>(name: Name, value: CustomEventValue<Name>): void {
    this.staged.events.push({ type: 'CUSTOM', name, value } as EventDraft);
  }

  announceSpend(agent: string): void {
    const { meter, progress } = this;
    this.announce('cost', {
      agent,
      callUsd: meter.takeSpendOf(agent),
      totalUsd: meter.totalUsd,
      rounds: progress.rounds,
    });
  }

  /** Stages a change of progress for the next commit. */
  advance(progress: Partial<Progress>): void {
    Object.assign(this.staged.progress, progress);
  }

  commit(step: Step): Promise<void> {
    return this.inTurn(async () => {
      const { events, progress } = this.staged;
      this.staged = { events: [], progress: {} };
      const whole: Step = {
        ...step,
        events: [...(step.events ?? []), ...events],
        progress: { ...progress, ...step.progress, costUsd: this.meter.totalUsd },
      };
      await this.blobs.stored();
      const lease = { runId: this.run.id, epoch: this.run.epoch };
      this.run = await this.services.store.transaction((work) => commitStep(work, lease, whole));
    });
  }
}
