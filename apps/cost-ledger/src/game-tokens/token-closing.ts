import { standingOf } from '../books/call.js';
import { selectCalls } from '../books/calls.repository.js';
import type { Sql } from '../database/sql.js';
import type { NewApi } from '../new-api/new-api.js';
import type { Tariffs } from '../prices/tariffs.js';
import { isClosing, type UnseenCharges } from '../reconciliation/unseen-charges.js';
import type { NewApiSettings } from '../settings.js';
import { selectTokens, type TokenRow } from './game-tokens.js';

/** Closes an idle game's books against its token's `used_quota`, which also counts charges whose row was lost. */
export class TokenClosing {
  constructor(
    private readonly sql: Sql,
    private readonly newApi: NewApi,
    private readonly tariffs: Tariffs,
    private readonly unseen: UnseenCharges,
    private readonly settings: NewApiSettings,
  ) {}

  /** `settledMs` is the time before which every row of the log has been placed. */
  async close(settledMs: number): Promise<void> {
    const idleMs = settledMs - this.settings.NINEGATE_NEWAPI_TOKEN_IDLE_S * 1000;
    const ready = await selectTokens(
      this.sql,
      `WHERE state = 'retired' AND used_ms < ? AND NOT EXISTS (
         SELECT 1 FROM ledger_calls c WHERE c.game_id = t.game_id AND c.token_name = t.name
         AND (c.outcome IN ('held', 'awaiting') OR c.end_ms > ?))`,
      [idleMs, settledMs],
    );
    await this.sql.query("UPDATE ledger_tokens SET state = 'retired' WHERE state = 'active' AND used_ms < ?", [idleMs]);

    if (ready.length > 0) await this.#count(ready);
    for (const token of await selectTokens(this.sql, "WHERE state = 'counted'")) await this.#balance(token);
  }

  async #count(tokens: TokenRow[]): Promise<void> {
    const listed = await this.newApi.tokensByName();
    for (const { name } of tokens) {
      const token = listed.get(name);
      if (token) {
        await this.sql.query('UPDATE ledger_tokens SET used_quota = ? WHERE name = ?', [token.used_quota, name]);
        await this.newApi.deleteToken(token.id);
      }
      await this.sql.query("UPDATE ledger_tokens SET state = 'counted', sealed_key = NULL WHERE name = ?", [name]);
    }
  }

  async #balance(token: TokenRow): Promise<void> {
    // One that somebody deleted in new-api has no count to close against.
    if (token.usedQuota !== null) {
      const calls = await selectCalls(this.sql, 'WHERE game_id = ? AND token_name = ?', [token.gameId, token.name]);
      await this.tariffs.load(calls.map((call) => call.tariffId));
      const booked = calls
        .filter((call) => !isClosing(call))
        .reduce((sum, call) => sum + standingOf(call, this.tariffs.get(call.tariffId)).cost, 0);
      await this.unseen.bookClosing(token, token.usedQuota - booked);
    }
    await this.sql.query("UPDATE ledger_tokens SET state = 'closed' WHERE name = ?", [token.name]);
  }
}
