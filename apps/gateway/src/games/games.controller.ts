import { Controller } from '@nestjs/common';
import { LedgerClient } from '@ninegate/platform';
import { RunStore } from '@ninegate/runs';
import { Serves, type Call } from '../http/serves.js';
import { audienceOf } from '../tenants/caller.js';
import { forkGame, removeGame, rollBack, updateGame } from './game-changes.js';
import { GameViews } from './game-views.js';
import { withEdits, withTunables } from './project-edits.js';
import { readArchive } from './read-archive.js';
import { Submissions } from './submissions.js';

@Controller()
export class GamesController {
  constructor(
    private readonly store: RunStore,
    private readonly views: GameViews,
    private readonly submissions: Submissions,
    private readonly ledger: LedgerClient,
  ) {}

  @Serves('listGames')
  list({ caller, everyone, limit, after }: Call<'listGames'>) {
    return this.views.list(this.store.sql, audienceOf(caller, everyone), limit, after);
  }

  @Serves('getGame')
  get({ caller, gameId }: Call<'getGame'>) {
    return this.views.game(this.store.sql, caller, gameId);
  }

  @Serves('updateGame')
  async update({ caller, gameId, body, commit }: Call<'updateGame'>) {
    const game = await commit(async ({ tx }) => {
      await updateGame(tx, caller, gameId, body);
      return this.views.game(tx, caller, gameId);
    });
    // Not waited for, as Redis may be away. The game's next run or upload tells the ledger again.
    if (body.title) this.ledger.describeGame({ gameId, title: game.title }).catch(() => {});
    return game;
  }

  @Serves('deleteGame')
  remove({ caller, gameId, commit }: Call<'deleteGame'>) {
    return commit((work) => removeGame(work, caller, gameId));
  }

  @Serves('rollBack')
  rollBack({ caller, gameId, body, commit }: Call<'rollBack'>) {
    return commit(async ({ tx }) =>
      this.views.added(tx, caller, gameId, await rollBack(tx, caller, gameId, body.version)),
    );
  }

  @Serves('forkGame')
  fork({ caller, gameId, body, commit }: Call<'forkGame'>) {
    return commit(async ({ tx }) => this.views.game(tx, caller, await forkGame(tx, caller, gameId, body)));
  }

  @Serves('verifyProject')
  verify(call: Call<'verifyProject'>) {
    return this.submissions.verifyOnly(call);
  }

  @Serves('importGame')
  import(call: Call<'importGame'>) {
    return this.submissions.importGame(call);
  }

  @Serves('uploadVersion')
  upload(call: Call<'uploadVersion'>) {
    const { gameId, baseVersion, force, note: summary = 'Uploaded.', body } = call;
    const files = () => readArchive(body);
    return this.submissions.change(call, { gameId, baseVersion, force, origin: 'upload', summary, files });
  }

  @Serves('editFiles')
  edit(call: Call<'editFiles'>) {
    const { baseVersion, force, files: edits, note } = call.body;
    return this.submissions.change(call, {
      gameId: call.gameId,
      baseVersion,
      force,
      origin: 'upload',
      summary: note ?? `Edited by hand: ${Object.keys(edits).join(', ')}`,
      files: async (loadBase) => withEdits(await loadBase(), edits),
    });
  }

  @Serves('tuneGame')
  tune(call: Call<'tuneGame'>) {
    const { baseVersion, force, values } = call.body;
    return this.submissions.change(call, {
      gameId: call.gameId,
      baseVersion,
      force,
      origin: 'tuning',
      summary: Object.entries(values)
        .map(([name, value]) => `${name} = ${value}`)
        .join(', '),
      files: async (loadBase) => withTunables(await loadBase(), values),
    });
  }
}
