import { Injectable } from '@nestjs/common';
import type { RunRequest, RunView } from '@ninegate/contracts';
import { findGame, findRun, findVersions, listRuns, requestOf, resultOf } from '@ninegate/runs';
import type { Run, RunQuery, Sql } from '@ninegate/runs';
import { firstChars } from '../first-chars.js';
import { PlayAddresses } from '../play/play-addresses.js';
import { visibleTo, type Caller } from '../tenants/caller.js';

const LISTED_TEXT_CHARS = 500;

/** A deleted game takes its runs with it. */
export async function visibleRun(sql: Sql, caller: Caller, runId: string): Promise<Run> {
  const run = await findRun(sql, runId);
  return visibleTo(caller, 'run', run && (await findGame(sql, run.gameId)) && run);
}

@Injectable()
export class RunViews {
  constructor(private readonly addresses: PlayAddresses) {}

  async one(sql: Sql, caller: Caller, runId: string): Promise<RunView> {
    const run = await visibleRun(sql, caller, runId);
    const [view] = await this.viewsOf(sql, [{ ...run, request: await requestOf(sql, runId) }]);
    return view!;
  }

  async list(sql: Sql, query: RunQuery) {
    const found = await listRuns(sql, { ...query, limit: query.limit + 1 });
    const page = found.slice(0, query.limit);
    const runs = (await this.viewsOf(sql, page)).map((run) => ({
      ...run,
      text: firstChars(run.text, LISTED_TEXT_CHARS),
    }));
    return { runs, next: found.length > query.limit ? page.at(-1)!.id : null };
  }

  private async viewsOf(sql: Sql, runs: (Run & { request: RunRequest })[]): Promise<RunView[]> {
    const made = runs.flatMap(({ gameId, result }) =>
      result?.version ? [[gameId, result.version] as [string, number]] : [],
    );
    const versions = await findVersions(sql, made);
    return runs.map((run) => {
      const { instructions: _, ...options } = run.request.options;
      const result = resultOf(run);
      const version = versions.find(({ gameId, number }) => gameId === run.gameId && number === result?.version);
      return {
        runId: run.id,
        gameId: run.gameId,
        sessionId: run.sessionId,
        firstRunId: run.threadId === run.id ? undefined : run.threadId,
        status: run.status,
        phase: run.phase,
        text: run.request.text,
        attachments: run.request.attachments,
        options,
        rounds: run.progress.rounds,
        costUsd: run.progress.costUsd,
        result: result && this.addresses.withPlayUrl(result, version?.content.bundleHash),
        createdAt: new Date(run.createdAt).toISOString(),
        endedAt: run.endedAt === undefined ? undefined : new Date(run.endedAt).toISOString(),
      };
    });
  }
}
