import type { Books } from '../books/books.js';
import { type Call, withRow } from '../books/call.js';
import { selectCalls } from '../books/calls.repository.js';
import type { Sql } from '../database/sql.js';
import type { ConsumeRow } from '../new-api/consume-row.js';
import type { NewApiSettings } from '../settings.js';
import { type GatewayLog, ROW_COLUMNS } from './gateway-log.js';
import type { UnseenCharges } from './unseen-charges.js';

const STEP = 2000;
/** Each is a request of its own, out of new-api's 360 in three minutes. */
const MOST_LOOK_UPS = 60;

/** A row, the call that reported its request id, and any call that each of them is booked with for now. */
type Pair = ConsumeRow & { callId: string; formerRowId: string | null; holderId: string | null };

/**
 * Joins calls with new-api's rows. Every step starts from an index of what is still open, so a pass costs what is new,
 * and every step can be repeated, so a pass may die anywhere.
 */
export class Reconciler {
  constructor(
    private readonly sql: Sql,
    private readonly books: Books,
    private readonly log: GatewayLog,
    private readonly unseen: UnseenCharges,
    private readonly settings: NewApiSettings,
  ) {}

  /** Returns the time before which every row is placed. */
  async pass(nowMs: number): Promise<number> {
    const graceMs = this.settings.NINEGATE_NEWAPI_GRACE_S * 1000;
    const settledMs = nowMs - graceMs;
    await this.log.readUpTo(nowMs);
    await this.#join();

    const sought = await this.#overdue(settledMs, "request_id IS NOT NULL AND ending <> 'rejected'", MOST_LOOK_UPS);
    for (const call of sought) await this.log.lookUp(call.requestId!);
    if (sought.length > 0) await this.#join();
    const placedMs = await this.#placeStrays(settledMs);

    await this.#concludeAll(sought);
    await this.#concludeOverdue(settledMs, "ending = 'rejected'");
    // The row of a call with no request id may come a grace after it, and is placed a grace after that.
    await this.#concludeOverdue(settledMs - graceMs, 'request_id IS NULL');
    return placedMs;
  }

  async #join(): Promise<void> {
    await this.#joinFrom(
      'ledger_gateway_rows r FORCE INDEX (by_placed) STRAIGHT_JOIN ledger_calls c FORCE INDEX (by_request)',
      'r.placed = FALSE',
    );
    // A request id can arrive after its row was placed elsewhere.
    await this.#joinFrom(
      'ledger_calls c FORCE INDEX (by_outcome) STRAIGHT_JOIN ledger_gateway_rows r',
      `c.outcome IN ('held', 'awaiting') AND NOT h.request_id <=> r.request_id`,
    );
  }

  async #joinFrom(tables: string, open: string): Promise<void> {
    for (let count = STEP; count === STEP;) {
      const pairs: Pair[] = await this.sql.query(
        `SELECT ${ROW_COLUMNS}, c.id AS callId, c.row_id AS formerRowId, h.id AS holderId
         FROM ${tables} ON c.request_id = r.request_id LEFT JOIN ledger_calls h ON h.row_id = r.request_id
         WHERE ${open} LIMIT ${STEP}`,
      );
      count = pairs.length;
      // A row is one charge, even if two calls claim it.
      const distinct = new Map(pairs.map((pair) => [pair.requestId, pair]));
      const freed = pairs.flatMap(({ formerRowId }) => (formerRowId && !distinct.has(formerRowId) ? formerRowId : []));
      await this.log.markPlaced(freed, false);
      await Promise.all([...distinct.values()].map((pair) => this.#attach(pair)));
      await this.log.markPlaced([...distinct.keys()], true);
    }
  }

  #attach({ callId, holderId, ...row }: Pair): Promise<void> {
    return this.books.change({ callIds: holderId ? [callId, holderId] : [callId] }, (books) => {
      const holder = holderId ? books.call(holderId) : undefined;
      if (holder?.rowId === row.requestId) {
        if (holder.requestId === row.requestId) return;
        books.write(withRow(holder, null), 'reconciled');
      }
      books.write(withRow(books.call(callId)!, row), 'reconciled');
    });
  }

  /** Returns the time before which no row is left waiting. */
  async #placeStrays(beforeMs: number): Promise<number> {
    const waiting: ConsumeRow[] = [];
    for (let count = STEP; count === STEP;) {
      const rows: ConsumeRow[] = await this.sql.query(
        `SELECT ${ROW_COLUMNS} FROM ledger_gateway_rows r WHERE placed = FALSE AND created_ms < ?
         ORDER BY created_ms, request_id LIMIT ${STEP} OFFSET ${waiting.length}`,
        [beforeMs],
      );
      count = rows.length;
      const placed: string[] = [];
      for (const row of rows) {
        if ((await this.unseen.bookRow(row)) === 'placed') placed.push(row.requestId);
        else waiting.push(row);
      }
      await this.log.markPlaced(placed, true);
    }
    return waiting[0]?.createdMs ?? beforeMs;
  }

  #overdue(beforeMs: number, condition: string, limit: number): Promise<Call[]> {
    const rest = `FORCE INDEX (by_outcome) WHERE outcome = 'awaiting' AND end_ms < ? AND ${condition} ORDER BY end_ms LIMIT ?`;
    return selectCalls(this.sql, rest, [beforeMs, limit]);
  }

  async #concludeOverdue(beforeMs: number, condition: string): Promise<void> {
    for (let count = STEP; count === STEP;) {
      const calls = await this.#overdue(beforeMs, condition, STEP);
      count = calls.length;
      await this.#concludeAll(calls);
    }
  }

  async #concludeAll(calls: Call[]): Promise<void> {
    const conclude = async (seen: Call) => {
      const absence = await this.#absenceOf(seen);
      if (seen.rowId) await this.log.markPlaced([seen.rowId], false);
      await this.books.change({ callIds: [seen.id] }, (books) => {
        const call = books.call(seen.id)!;
        const isUnchanged = (['rowId', 'ending', 'requestId'] as const).every((fact) => call[fact] === seen[fact]);
        if (isUnchanged) books.write({ ...withRow(call, null), absence }, 'reconciled');
      });
    };
    await Promise.all(calls.map(conclude));
  }

  async #absenceOf(call: Call): Promise<Call['absence']> {
    if (call.ending === 'completed') return 'missing';
    if (call.ending === 'rejected' || call.requestId !== null || call.tokenName !== null) return 'uncharged';

    // Sent with the shared key and never answered: it is free only if no unattributed row could be its own.
    const { NINEGATE_NEWAPI_OVERLAP_S, NINEGATE_NEWAPI_GRACE_S } = this.settings;
    const suspects = await selectCalls(
      this.sql,
      "FORCE INDEX (by_outcome) WHERE outcome = 'gateway-only' AND end_ms BETWEEN ? AND ? AND game_id = '' AND model = ? LIMIT 1",
      [call.reservedMs - NINEGATE_NEWAPI_OVERLAP_S * 1000, call.endMs + NINEGATE_NEWAPI_GRACE_S * 1000, call.model],
    );
    return suspects.length > 0 ? 'missing' : 'uncharged';
  }
}
