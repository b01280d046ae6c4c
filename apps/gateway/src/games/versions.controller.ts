import { Controller } from '@nestjs/common';
import { RunStore } from '@ninegate/runs';
import { notFound } from '../http/refusals.js';
import { Serves, type Call } from '../http/serves.js';
import { PlayAddresses } from '../play/play-addresses.js';
import type { Caller } from '../tenants/caller.js';
import { versionOf, visibleGame } from './access.js';
import { GameViews } from './game-views.js';
import { VersionFiles } from './version-files.js';

@Controller()
export class VersionsController {
  constructor(
    private readonly store: RunStore,
    private readonly views: GameViews,
    private readonly files: VersionFiles,
    private readonly addresses: PlayAddresses,
  ) {}

  @Serves('listVersions')
  async list({ caller, gameId, limit, after }: Call<'listVersions'>) {
    return this.views.versions(this.store.sql, await visibleGame(this.store.sql, caller, gameId), limit, after);
  }

  @Serves('getVersion')
  async get(call: Call<'getVersion'>) {
    const { game, version } = await this.named(call);
    return { ...this.views.version(game, version), ...(await this.files.detail(version)) };
  }

  @Serves('getVerdict')
  async verdict(call: Call<'getVerdict'>) {
    const { version } = await this.named(call);
    return this.addresses.verdictView(call.gameId, await this.files.verdict(version));
  }

  @Serves('getFile')
  async file(call: Call<'getFile'>) {
    const bytes = await this.files.file((await this.named(call)).version, call.path);
    if (!bytes) throw notFound('file');
    // Never under its own type: a game's HTML must not run on the API's origin.
    call.reply.type('application/octet-stream');
    return bytes;
  }

  @Serves('downloadSource')
  async source(call: Call<'downloadSource'>) {
    const zip = await this.files.zip((await this.named(call)).version);
    call.reply
      .type('application/zip')
      .header('content-disposition', `attachment; filename="${call.gameId}-v${call.version}.zip"`);
    return zip;
  }

  @Serves('diffVersions')
  async diff({ caller, gameId, from, to }: Call<'diffVersions'>) {
    const { game, version } = await this.named({ caller, gameId, version: from });
    return { files: await this.files.differences(version, await versionOf(this.store.sql, game, to)) };
  }

  private async named({ caller, gameId, version }: { caller: Caller; gameId: string; version: number }) {
    const game = await visibleGame(this.store.sql, caller, gameId);
    return { game, version: await versionOf(this.store.sql, game, version) };
  }
}
