import { Injectable } from '@nestjs/common';
import type { RunEndedWebhook } from '@ninegate/contracts';
import { findGame, findRun, findVersion, RunStore } from '@ninegate/runs';
import { GameViews } from '../games/game-views.js';
import { VersionFiles } from '../games/version-files.js';
import { PlayAddresses } from '../play/play-addresses.js';

/** What review and the feed need to know of a run that has ended. */
@Injectable()
export class RunReports {
  constructor(
    private readonly store: RunStore,
    private readonly views: GameViews,
    private readonly files: VersionFiles,
    private readonly addresses: PlayAddresses,
  ) {}

  async of(runId: string): Promise<RunEndedWebhook> {
    const { sql } = this.store;
    const run = await findRun(sql, runId);
    if (!run?.result || !run.endedAt) throw new Error(`Run ${runId} has not ended`);
    const { tenantId, userId, sessionId, gameId, result } = run;
    const game = await findGame(sql, gameId);
    const version = game && result.version ? await findVersion(sql, gameId, result.version) : undefined;
    const made = game &&
      version && {
        version: this.views.version(game, version),
        ...this.addresses.verdictView(gameId, await this.files.verdict(version)),
        credits: await this.files.credits(version),
      };
    return {
      type: 'run.ended',
      timestamp: new Date(run.endedAt).toISOString(),
      data: {
        tenantId,
        userId,
        sessionId,
        title: game?.title ?? '',
        result: this.addresses.withPlayUrl(result, version?.content.bundleHash),
        credits: [],
        ...made,
      },
    };
  }
}
