import { Injectable } from '@nestjs/common';
import type { GameView, VersionView } from '@ninegate/contracts';
import { baseVersionOf, findVersions, lastRunsOf, listGames, listVersions } from '@ninegate/runs';
import type { Game, GameQuery, Sql, Version } from '@ninegate/runs';
import { unusable } from '../http/refusals.js';
import { PlayAddresses } from '../play/play-addresses.js';
import type { Caller } from '../tenants/caller.js';
import { versionOf, visibleGame } from './access.js';

const iso = (ms: number) => new Date(ms).toISOString();

function placeAfter(text: string): GameQuery['after'] {
  const [, createdAt, id] = /^(\d{1,15})-([0-9a-f]{32})$/.exec(text) ?? [];
  if (!id) throw unusable('`after` must be the `next` of an earlier page.');
  return { createdAt: Number(createdAt), id };
}

@Injectable()
export class GameViews {
  constructor(private readonly addresses: PlayAddresses) {}

  async list(sql: Sql, audience: Pick<GameQuery, 'tenantId' | 'userId'>, limit: number, after?: string) {
    const found = await listGames(sql, { ...audience, limit: limit + 1, after: after ? placeAfter(after) : undefined });
    const last = found.length > limit ? found[limit - 1] : undefined;
    return {
      games: await this.viewsOf(sql, found.slice(0, limit)),
      next: last ? `${last.createdAt}-${last.id}` : null,
    };
  }

  async game(sql: Sql, caller: Caller, gameId: string): Promise<GameView> {
    const [view] = await this.viewsOf(sql, [await visibleGame(sql, caller, gameId)]);
    return view!;
  }

  async versions(sql: Sql, game: Game, limit: number, below = game.lastVersion + 1) {
    const versions = (await listVersions(sql, game.id, below, limit)).map((version) => this.version(game, version));
    const oldest = versions.at(-1)?.version ?? 1;
    return { versions, next: oldest > 1 ? oldest : null };
  }

  /** For a version that this transaction has just added. */
  async added(tx: Sql, caller: Caller, gameId: string, number: number): Promise<VersionView> {
    const game = await visibleGame(tx, caller, gameId);
    return this.version(game, await versionOf(tx, game, number));
  }

  version(game: Game, { gameId, number, origin, summary, runId, content, createdAt }: Version): VersionView {
    return {
      gameId,
      version: number,
      origin,
      note: summary,
      runId,
      published: game.currentVersion === number,
      playUrl: this.addresses.playUrl(gameId, content.bundleHash),
      coverUrl: content.coverHash && this.addresses.mediaUrl(gameId, content.coverHash),
      requirements: content.requirements,
      looks: content.looks,
      createdAt: iso(createdAt),
    };
  }

  private async viewsOf(sql: Sql, games: Game[]): Promise<GameView[]> {
    const bases = await findVersions(
      sql,
      games.map((game) => [game.id, baseVersionOf(game) ?? 0]),
    );
    const runs = await lastRunsOf(
      sql,
      'gameId',
      games.map(({ id }) => id),
    );
    const baseOf = new Map(bases.map((version) => [version.gameId, version]));
    const runOf = new Map(runs.map(({ gameId, id, status }) => [gameId, { runId: id, status }]));
    return games.map((game) => {
      const base = baseOf.get(game.id);
      const shown = base && this.version(game, base);
      return {
        gameId: game.id,
        userId: game.userId,
        title: game.title,
        version: shown?.version,
        lastVersion: game.lastVersion,
        publishedVersion: game.currentVersion,
        playUrl: shown?.published ? shown.playUrl : undefined,
        coverUrl: shown?.coverUrl,
        requirements: shown?.requirements,
        lockedFiles: game.lockedPaths,
        lastRun: runOf.get(game.id),
        createdAt: iso(game.createdAt),
        updatedAt: iso(game.updatedAt),
      };
    });
  }
}
