import { keysOf } from '../books/accounts.js';
import type { Books } from '../books/books.js';
import { BLANK_CALL, type Call, NO_TOKENS, withRow } from '../books/call.js';
import { selectCalls } from '../books/calls.repository.js';
import type { Budgets } from '../budgets/budgets.js';
import { derivedId, type Sql } from '../database/sql.js';
import { selectTokens, type TokenRow } from '../game-tokens/game-tokens.js';
import type { ConsumeRow } from '../new-api/consume-row.js';
import type { GatewayPrices } from '../prices/gateway-prices.js';
import type { Tariffs } from '../prices/tariffs.js';
import type { NewApiSettings } from '../settings.js';

const CLOSING_STAGE = 'closing';

export const isClosing = (call: Call) => call.ending === 'unseen' && call.stage === CLOSING_STAGE;

/** Books what new-api charged and no caller reported. */
export class UnseenCharges {
  constructor(
    private readonly sql: Sql,
    private readonly books: Books,
    private readonly budgets: Budgets,
    private readonly prices: GatewayPrices,
    private readonly tariffs: Tariffs,
    private readonly settings: NewApiSettings,
  ) {}

  /** Rows of one token must come one at a time, or two could pick the same lost call. */
  async bookRow(row: ConsumeRow): Promise<'placed' | 'too-early'> {
    if ((await selectCalls(this.sql, 'WHERE row_id = ?', [row.requestId])).length > 0) return 'placed';
    const [token] = await selectTokens(this.sql, 'WHERE name = ?', [row.tokenName]);
    const sharedName = this.settings.NINEGATE_NEWAPI_TOKEN_NAME ?? row.tokenName;
    // It belongs to something else that uses the same new-api user.
    if (!token && row.tokenName !== sharedName) return 'placed';

    const lost = token && (await this.#lostCall(row, token));
    // An open call may not even have been sent, and a row booked on it would give up its hold.
    if (lost?.ending === null) return 'too-early';
    const adopted =
      lost &&
      (await this.books.change({ callIds: [lost.id] }, (books) => {
        const call = books.call(lost.id);
        if (call?.requestId !== null || call.rowId !== null) return false;
        books.write(withRow(call, row), 'reconciled');
        return true;
      }));
    if (!adopted) await this.#book(row, token, '');
    return 'placed';
  }

  /** What a token's `used_quota` has over the calls booked on it. */
  bookClosing(token: TokenRow, quota: number): Promise<void> {
    const { name: tokenName, usedMs: createdMs } = token;
    const row = { requestId: `closing:${tokenName}`, createdMs, tokenName, model: '', quota, ...NO_TOKENS };
    return this.#book(row, token, CLOSING_STAGE);
  }

  /** The game's call, nearest in time, that has not shown its request id. */
  async #lostCall(row: ConsumeRow, token: TokenRow): Promise<Call | undefined> {
    const { NINEGATE_NEWAPI_OVERLAP_S, NINEGATE_NEWAPI_GRACE_S } = this.settings;
    const [call] = await selectCalls(
      this.sql,
      `FORCE INDEX (by_game) WHERE game_id = ? AND token_name = ? AND model = ? AND request_id IS NULL AND row_id IS NULL
       AND COALESCE(ending, '') NOT IN ('rejected', 'unseen') AND reserved_ms <= ? AND end_ms >= ?
       ORDER BY ABS(end_ms - ?) LIMIT 1`,
      [
        token.gameId,
        token.name,
        row.model,
        row.createdMs + NINEGATE_NEWAPI_OVERLAP_S * 1000,
        row.createdMs - NINEGATE_NEWAPI_GRACE_S * 1000,
        row.createdMs,
      ],
    );
    return call;
  }

  async #book(row: ConsumeRow, token: TokenRow | undefined, stage: string): Promise<void> {
    const blank: Call = {
      ...BLANK_CALL,
      ...(token && { tenantId: token.tenantId, userId: token.userId, gameId: token.gameId, tokenName: token.name }),
      id: derivedId('unseen', row.requestId),
      stage,
      model: row.model,
      tariffId: await this.tariffs.save(await this.prices.unpriced()),
      month: this.budgets.month(row.createdMs),
      reservedMs: row.createdMs,
      endMs: row.createdMs,
      ending: 'unseen',
    };
    await this.books.change({ callIds: [blank.id], accounts: keysOf(blank) }, (books) => {
      const booked = books.call(blank.id);
      const isNothing = stage === CLOSING_STAGE && row.quota === 0;
      if (booked || !isNothing) books.write(withRow(booked ?? blank, isNothing ? null : row), 'reconciled');
    });
  }
}
