import { Injectable } from '@nestjs/common';
import type { Owner, ProjectFiles, Submission, Verdict, VerdictView, VersionView } from '@ninegate/contracts';
import { LedgerClient } from '@ninegate/platform';
import { addVersion, baseVersionOf, RunStore, type Game, type Version } from '@ninegate/runs';
import { BlobStore, hashOf, loadSnapshot, storeVersionContent } from '@ninegate/workspace';
import { conflict } from '../http/refusals.js';
import type { Call, CallContext } from '../http/serves.js';
import { PlayAddresses } from '../play/play-addresses.js';
import { lockVisibleGame, requireIdle, versionOf, visibleGame } from './access.js';
import { createGameFrom } from './game-changes.js';
import { GameViews } from './game-views.js';
import { Judge } from './judge.js';
import { failureOf, regressionOf } from './objections.js';
import { withDerivedFiles } from './project-edits.js';
import { readArchive } from './read-archive.js';
import { VersionFiles } from './version-files.js';

const USUAL_SEED = 1;

export interface Change {
  gameId: string;
  baseVersion: number;
  origin: Version['origin'];
  summary: string;
  force: boolean;
  files(loadBase: () => Promise<ProjectFiles>): Promise<ProjectFiles>;
}

/** The published version and the newest draft are both safe to build on: nothing later is lost unseen. */
function requireCurrent(game: Game, baseVersion: number): void {
  requireIdle(game);
  if (baseVersion === baseVersionOf(game) || baseVersion === game.lastVersion) return;
  throw conflict(
    `The edits are based on version ${baseVersion}, but the game is at version ${baseVersionOf(game) ?? 0}. ` +
      'Fetch that version and make them again.',
    'game-changed',
  );
}

/** Stands for a game in the verifier's cache and the ledger, for what one user has judged outside any game. */
const looseGameId = ({ tenantId, userId }: Owner) => hashOf(JSON.stringify(['loose', tenantId, userId])).slice(0, 32);

/** Projects that come from a person and not from the writer. They pass the same gates. */
@Injectable()
export class Submissions {
  constructor(
    private readonly store: RunStore,
    private readonly blobs: BlobStore,
    private readonly ledger: LedgerClient,
    private readonly judge: Judge,
    private readonly views: GameViews,
    private readonly versionFiles: VersionFiles,
    private readonly addresses: PlayAddresses,
  ) {}

  verifyOnly(call: Call<'verifyProject'>): Promise<VerdictView> {
    return this.judge.inTurn(call.caller, async () => {
      const verdict = await this.judgeLoose(call, await readArchive(call.body), call.mode, call.seed);
      return this.addresses.verdictView(looseGameId(call.caller), verdict);
    });
  }

  importGame(call: Call<'importGame'>): Promise<Submission> {
    const { caller, title } = call;
    return this.judge.inTurn(caller, async () => {
      const files = await withDerivedFiles(await readArchive(call.body));
      const verdict = await this.judgeLoose(call, files, 'full');
      const failure = failureOf(verdict);
      if (failure) return this.turnedDown(looseGameId(caller), failure, verdict);

      const content = await storeVersionContent(this.blobs, files, verdict);
      return call.commit(async ({ tx }) => {
        const first = { origin: 'upload', published: true, summary: 'Uploaded.', content } as const;
        const gameId = await createGameFrom(tx, caller, title, first);
        return this.accepted(await this.views.added(tx, caller, gameId, 1), verdict);
      });
    });
  }

  change(call: CallContext, change: Change): Promise<Submission> {
    const { caller } = call;
    const { gameId, baseVersion, origin, summary } = change;
    return this.judge.inTurn(caller, async () => {
      const game = await visibleGame(this.store.sql, caller, gameId);
      requireCurrent(game, baseVersion);
      const base = await versionOf(this.store.sql, game, baseVersion);
      const files = await withDerivedFiles(
        await change.files(() => loadSnapshot(this.blobs, base.content.snapshotHash)),
      );

      // The same seed, so that whatever differs is the change's doing.
      const before = await this.versionFiles.verdict(base);
      const inputs = { gameId, mode: 'full', seed: before.seed, previousSave: before.save } as const;
      const verdict = await this.judge.verdictOf(call, game, files, inputs);
      await this.ledger.describeGame({ gameId, title: game.title });
      const objection = failureOf(verdict) ?? (change.force ? undefined : regressionOf(before, verdict));
      if (objection) return this.turnedDown(gameId, objection, verdict);

      const content = await storeVersionContent(this.blobs, files, verdict);
      return call.commit(async ({ tx }) => {
        const locked = await lockVisibleGame(tx, caller, gameId);
        requireCurrent(locked, baseVersion);
        const number = await addVersion(tx, locked, { origin, parent: baseVersion, published: true, summary, content });
        return this.accepted(await this.views.added(tx, caller, gameId, number), verdict);
      });
    });
  }

  private async judgeLoose(call: CallContext, files: ProjectFiles, mode: Verdict['mode'], seed = USUAL_SEED) {
    const gameId = looseGameId(call.caller);
    const verdict = await this.judge.verdictOf(call, call.caller, files, { gameId, mode, seed });
    await this.ledger.describeGame({ gameId, title: 'Uploads judged outside a game' });
    return verdict;
  }

  private accepted(version: VersionView, verdict: Verdict): Submission {
    const message = `Version ${version.version} is published.`;
    return { accepted: true, message, version, ...this.addresses.verdictView(version.gameId, verdict) };
  }

  private turnedDown(gameId: string, message: string, verdict: Verdict): Submission {
    return { accepted: false, message, ...this.addresses.verdictView(gameId, verdict) };
  }
}
