import { Controller } from '@nestjs/common';
import { newId, Verdict } from '@ninegate/contracts';
import { cancelRun, findRun, messageRun, RunStore } from '@ninegate/runs';
import { BlobStore, MissingBlobError } from '@ninegate/workspace';
import { Attachments, plainText } from '../attachments/attachments.js';
import { visibleGame } from '../games/access.js';
import { conflict, notFound } from '../http/refusals.js';
import { Serves, type Call } from '../http/serves.js';
import { PlayAddresses } from '../play/play-addresses.js';
import { visibleTo } from '../tenants/caller.js';
import { giveAnswer } from './answers.js';
import { eventsOf, findLastEvent } from './run-log.js';
import { RunStarter } from './run-starter.js';
import { RunViews, visibleRun } from './run-views.js';
import { traceOf } from './trace.js';

@Controller()
export class RunsController {
  constructor(
    private readonly store: RunStore,
    private readonly blobs: BlobStore,
    private readonly starter: RunStarter,
    private readonly views: RunViews,
    private readonly attachments: Attachments,
    private readonly addresses: PlayAddresses,
  ) {}

  @Serves('uploadAttachment')
  async attach({ caller, name, body, commit }: Call<'uploadAttachment'>) {
    const attachment = await this.attachments.store(name, body, caller);
    return commit(({ tx }) => this.attachments.grant(tx, caller, attachment));
  }

  @Serves('startRun')
  start({ caller, body: { gameId, ...request }, commit }: Call<'startRun'>) {
    return commit(async (work) => {
      if (gameId) await visibleGame(work.tx, caller, gameId);
      await this.attachments.requireOwn(work.tx, caller, request.attachments);
      const run = await this.starter.begin(work, caller, newId(), gameId, request);
      return this.views.one(work.tx, caller, run.id);
    });
  }

  @Serves('listRuns')
  async list({ caller, gameId, active, limit, after }: Call<'listRuns'>) {
    const { sql } = this.store;
    if (gameId) await visibleGame(sql, caller, gameId);
    const previous = after === undefined ? undefined : visibleTo(caller, 'run', await findRun(sql, after));
    const belowOrdinal = previous?.ordinal ?? Number.MAX_SAFE_INTEGER;
    return this.views.list(sql, { of: gameId ? { gameId } : caller, active, belowOrdinal, limit });
  }

  @Serves('getRun')
  get({ caller, runId }: Call<'getRun'>) {
    return this.views.one(this.store.sql, caller, runId);
  }

  @Serves('answerRun')
  answer({ caller, runId, body, commit }: Call<'answerRun'>) {
    return commit(async (work) => {
      await giveAnswer(work, await visibleRun(work.tx, caller, runId), body);
      return this.views.one(work.tx, caller, runId);
    });
  }

  @Serves('messageRun')
  message({ caller, runId, body, commit }: Call<'messageRun'>) {
    return commit(async (work) => {
      const view = await this.views.one(work.tx, caller, runId);
      if (await messageRun(work, runId, plainText(body.text))) return view;
      throw conflict('The run has ended. Ask for a change instead.', 'run-ended');
    });
  }

  @Serves('cancelRun')
  cancel({ caller, runId, commit }: Call<'cancelRun'>) {
    return commit(async (work) => {
      await visibleRun(work.tx, caller, runId);
      await cancelRun(work, runId);
      return this.views.one(work.tx, caller, runId);
    });
  }

  @Serves('resumeRun')
  resume({ caller, runId, body, commit }: Call<'resumeRun'>) {
    return commit(async (work) => {
      const stopped = await visibleRun(work.tx, caller, runId);
      const run = await this.starter.resume(work, caller, stopped, body.text, body.options);
      return this.views.one(work.tx, caller, run.id);
    });
  }

  @Serves('getTrace')
  async trace({ caller, runId }: Call<'getTrace'>) {
    const run = await visibleRun(this.store.sql, caller, runId);
    return { records: await traceOf(run, eventsOf(this.store.sql, run)) };
  }

  @Serves('getRunVerdict')
  async verdict({ caller, runId, hash }: Call<'getRunVerdict'>) {
    const run = await visibleRun(this.store.sql, caller, runId);
    const named = await findLastEvent(
      this.store.sql,
      run,
      (event) => event.type === 'CUSTOM' && event.name === 'verdict' && event.value.verdictHash === hash,
    );
    if (!named) throw notFound('verdict');
    const verdict = await this.blobs.getJson(hash, Verdict).catch((error: unknown) => {
      // Retention clears the verdicts of old runs, unless a version names them.
      throw error instanceof MissingBlobError ? notFound('verdict') : error;
    });
    return this.addresses.verdictView(run.gameId, verdict);
  }
}
