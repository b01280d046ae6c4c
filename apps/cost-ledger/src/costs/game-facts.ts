import type { GameReport, VerifierReport } from '@ninegate/contracts';
import type { DataSource } from 'typeorm';
import { addToTotals, NO_SUMS, totalRow } from '../books/totals.js';
import { insert, inTransaction } from '../database/sql.js';

const VERIFIER_STAGE = 'verifier';

/** What reports say of a game besides its model calls. */
export class GameFacts {
  constructor(
    private readonly database: DataSource,
    private readonly now: () => number,
  ) {}

  async describe({ gameId, title, delivered }: GameReport): Promise<void> {
    if (title) await insert(this.database, 'ledger_games', [{ gameId, title }], { replace: ['title'] });
    if (delivered) await insert(this.database, 'ledger_deliveries', [delivered], { replace: ['version'] });
  }

  addPlay({ playId, gameId, runId = '', tenantId, userId, busyMs }: VerifierReport): Promise<void> {
    return inTransaction(this.database, async (sql) => {
      const counted: unknown[] = await sql.query('SELECT 1 FROM ledger_plays WHERE play_id = ?', [playId]);
      if (counted.length > 0) return;
      const atMs = this.now();
      await insert(sql, 'ledger_plays', [{ playId, gameId, atMs, busyMs }]);
      const place = { gameId, runId, tenantId, userId, stage: VERIFIER_STAGE, model: '', tariffId: '' };
      const noMoney = { quotaPerUsd: 1, cnyPerUsd: 1 };
      await addToTotals(sql, [totalRow(place, atMs, noMoney, { ...NO_SUMS, verifierMs: busyMs })]);
    });
  }
}
