import { Injectable } from '@nestjs/common';
import { permissionWithin, type RunOptions, type RunRequest } from '@ninegate/contracts';
import { countWorkingRuns, createGame, currentPolicy, lastRunOf, requestOf, startRun } from '@ninegate/runs';
import type { Run, RunOrder, Sql, UnitOfWork } from '@ninegate/runs';
import { context, propagation } from '@opentelemetry/api';
import { plainText } from '../attachments/attachments.js';
import { firstChars } from '../first-chars.js';
import { gameBusy } from '../games/access.js';
import { conflict, notFound, TooManyRequests, unusable } from '../http/refusals.js';
import type { Caller } from '../tenants/caller.js';
import { lockTenant } from '../tenants/tenants.repository.js';
import { Models } from './models.js';

const TITLE_CHARS = 40;
const RETRY_FULL_S = 30;

/** Until the studio names the game. */
function workingTitle({ text, attachments, options }: RunRequest): string {
  const line = /[^#\s].*/.exec(text)?.[0] ?? attachments[0]?.name ?? options.recording ?? '';
  return firstChars(line, TITLE_CHARS).trim() || 'Untitled';
}

/** The one way in for a run, whichever route asked. The caller's right to the game is already settled. */
@Injectable()
export class RunStarter {
  constructor(private readonly models: Models) {}

  async begin(work: UnitOfWork, caller: Caller, sessionId: string, gameId: string | undefined, asked: RunRequest) {
    const request = { ...asked, text: plainText(asked.text) };
    const { text, attachments, options } = request;
    if (options.recording && gameId) throw unusable('A recording makes a new game. It cannot change one.');
    if (!text.trim() && attachments.length === 0 && !options.recording) {
      throw unusable('The brief is empty. Say what to make, or attach a document that does.');
    }
    gameId ??= await createGame(work.tx, caller, workingTitle(request));
    return this.start(work, caller, { gameId, sessionId, request });
  }

  async resume(work: UnitOfWork, caller: Caller, stopped: Run, text: string, changed: RunOptions): Promise<Run> {
    const { gameId, sessionId } = stopped;
    const last = await lastRunOf(work.tx, 'gameId', gameId);
    if (last && last.id !== stopped.id) throw conflict(`The game has had a later run, ${last.id}.`, 'cannot-resume');
    const { options: before } = await requestOf(work.tx, stopped.id);
    const options = { ...before, ...changed, recording: before.recording };
    const request = { text: plainText(text), attachments: [], options };
    return this.start(work, caller, { gameId, sessionId, request, resume: true });
  }

  private async start(work: UnitOfWork, caller: Caller, order: RunOrder): Promise<Run> {
    const request = { ...order.request, options: await this.withinPolicy(work.tx, order.request.options) };
    const carrier: { traceparent?: string } = {};
    propagation.inject(context.active(), carrier);
    const started = await startRun(work, { ...order, request, traceparent: carrier.traceparent });
    switch (started.kind) {
      case 'no-game':
        throw notFound('game');
      case 'busy':
        throw gameBusy(started.runId);
      case 'nothing-to-resume':
        throw conflict(
          'There is nothing to resume: the run was delivered, or the game has changed since.',
          'cannot-resume',
        );
      case 'started':
        await this.requireRoom(work.tx, caller, started.run);
        return started.run;
    }
  }

  private async withinPolicy(sql: Sql, options: RunOptions): Promise<RunOptions> {
    if (!options.recording) this.models.requireConfigured();
    const { policy } = await currentPolicy(sql);
    this.models.requireKnown(policy, options.model);
    const { budgetUsd, maxRounds, permissionMode } = options;
    return {
      ...options,
      budgetUsd: budgetUsd && Math.min(budgetUsd, policy.maxBudgetUsd),
      maxRounds: maxRounds && Math.min(maxRounds, policy.rounds),
      permissionMode: permissionMode && permissionWithin(policy.permissionMode, permissionMode),
    };
  }

  /** Last, with the new run counted, so that the tenant's row is held only for the moment before the commit. */
  private async requireRoom(tx: Sql, { limits }: Caller, run: Run): Promise<void> {
    await lockTenant(tx, run.tenantId);
    const { ofUser, ofTenant } = await countWorkingRuns(tx, run);
    const full = (whose: string, limit: number) =>
      new TooManyRequests(
        `This ${whose} may have ${limit} runs at once. Wait for one to end, or cancel it.`,
        RETRY_FULL_S,
        'too-many-runs',
      );
    if (ofUser > limits.userActiveRuns) throw full('user', limits.userActiveRuns);
    if (ofTenant > limits.activeRuns) throw full('tenant', limits.activeRuns);
  }
}
