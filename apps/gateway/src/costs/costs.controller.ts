import { Controller } from '@nestjs/common';
import { LedgerClient } from '@ninegate/platform';
import { RunStore } from '@ninegate/runs';
import { visibleGame } from '../games/access.js';
import { Serves, type Call } from '../http/serves.js';
import { visibleRun } from '../runs/run-views.js';
import { audienceOf } from '../tenants/caller.js';

@Controller()
export class CostsController {
  constructor(
    private readonly store: RunStore,
    private readonly ledger: LedgerClient,
  ) {}

  @Serves('getCosts')
  async costs(call: Call<'getCosts'>) {
    const { by, from, to, timeZone } = call;
    return this.ledger.costs({ ...(await this.whose(call)), by, from, to, timeZone });
  }

  @Serves('listDifferences')
  async differences(call: Call<'listDifferences'>) {
    return this.ledger.differences({ ...(await this.whose(call)), limit: call.limit, after: call.after });
  }

  private async whose({ caller, everyone, gameId, runId }: Call<'getCosts'> | Call<'listDifferences'>) {
    const audience = audienceOf(caller, everyone);
    const game = gameId === undefined ? undefined : await visibleGame(this.store.sql, caller, gameId);
    const run = runId === undefined ? undefined : await visibleRun(this.store.sql, caller, runId);
    return { ...audience, userId: (game ?? run ?? audience).userId, gameId, runId };
  }
}
