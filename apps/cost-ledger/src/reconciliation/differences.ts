import type { Difference, DifferencePage, DifferenceQuery, DifferenceRuling, Tariff } from '@ninegate/contracts';
import { amountOf, LedgerDeniedError } from '@ninegate/platform';
import type { z } from 'zod';
import type { Books } from '../books/books.js';
import { type Call, outcomeOf, ownQuotaOf } from '../books/call.js';
import { CALL_FIELDS, selectCalls } from '../books/calls.repository.js';
import { allOf, ownedBy } from '../costs/filter.js';
import { selectList, type Sql } from '../database/sql.js';
import type { Tariffs } from '../prices/tariffs.js';
import { isClosing } from './unseen-charges.js';

const KINDS = ['differing', 'missing', 'gateway-only'] as const;
export const IS_OPEN_DIFFERENCE = `outcome IN ('${KINDS.join("','")}') AND NOT ruled_outcome <=> outcome`;

function explain(call: Call, kind: Difference['kind']): string {
  if (kind === 'differing')
    return "new-api charged another amount than the call's usage comes to. Its figure is booked.";
  if (kind === 'missing') {
    return call.ending === 'completed'
      ? 'The call completed, and new-api has no row for it. It stays in the books by its own usage.'
      : 'No response came, and an unattributed row could be this call. Its worst case stays pending.';
  }
  if (isClosing(call)) return "The game's token used this much more than its calls come to. The difference is booked.";
  if (!call.gameId) return 'new-api charged this to the shared key, and no call reported it. It is booked to no game.';
  return call.ending === 'unseen'
    ? "new-api charged this to the game's token, and no call reported it. It is booked to the game."
    : "No response came. The nearest row of the game's token is booked on this call.";
}

function differenceOf(call: Call & { title: string | null }, tariff: Tariff): Difference {
  const kind = outcomeOf(call, tariff) as Difference['kind'];
  const ours = ownQuotaOf(call, tariff);
  return {
    attemptId: call.id,
    kind,
    at: new Date(call.reservedMs).toISOString(),
    tenantId: call.tenantId || null,
    userId: call.userId || null,
    gameId: call.gameId || null,
    runId: call.runId || null,
    title: call.title,
    model: call.model || null,
    requestId: isClosing(call) ? null : (call.rowId ?? call.requestId),
    ours: ours === null ? null : amountOf(tariff, ours),
    gateway: call.gatewayQuota === null ? null : amountOf(tariff, call.gatewayQuota),
    difference: amountOf(tariff, (call.gatewayQuota ?? 0) - (ours ?? 0)),
    explanation: explain(call, kind),
  };
}

/** The calls on which the books and new-api do not simply agree, until finance has ruled on each. */
export class Differences {
  constructor(
    private readonly sql: Sql,
    private readonly books: Books,
    private readonly tariffs: Tariffs,
  ) {}

  /** Newest first. */
  async list(query: z.output<typeof DifferenceQuery>): Promise<DifferencePage> {
    const { where, values } = allOf([
      ...ownedBy(query, 'c'),
      ['(c.reserved_ms, c.id) < (SELECT reserved_ms, id FROM ledger_calls WHERE id = ?)', query.after],
    ]);
    const calls: Parameters<typeof differenceOf>[0][] = await this.sql.query(
      `SELECT ${selectList(CALL_FIELDS, 'c')}, g.title FROM ledger_calls c LEFT JOIN ledger_games g USING (game_id)
       WHERE ${IS_OPEN_DIFFERENCE} AND ${where} ORDER BY c.reserved_ms DESC, c.id DESC LIMIT ?`,
      [...values, query.limit + 1],
    );
    await this.tariffs.load(calls.map((call) => call.tariffId));
    const differences = calls.slice(0, query.limit).map((call) => differenceOf(call, this.tariffs.get(call.tariffId)));
    return { differences, next: calls.length > query.limit ? differences.at(-1)!.attemptId : null };
  }

  /** False if the call is no difference. */
  async rule(attemptId: string, { note, requestId, quota }: DifferenceRuling): Promise<boolean> {
    if (requestId !== undefined) {
      if (quota !== undefined) throw new LedgerDeniedError('Give a request id or a quota, not both');
      const rows = await selectCalls(this.sql, "WHERE row_id = ? AND ending = 'unseen'", [requestId]);
      if (rows.length === 0 || rows.some(isClosing)) {
        throw new LedgerDeniedError(`No gateway-only row has the request id ${requestId}`);
      }
    }
    return this.books.change({ callIds: [attemptId] }, (books) => {
      const call = books.call(attemptId);
      const outcome = call && outcomeOf(call, this.tariffs.get(call.tariffId));
      if (!call || !KINDS.some((kind) => kind === outcome)) return false;
      if (outcome !== 'missing' && (requestId ?? quota) !== undefined) {
        throw new LedgerDeniedError("This call is booked at new-api's own figure, so only a note can be added");
      }
      // The next reconciliation moves the row, as it does when a caller reports a request id late.
      const facts = requestId ? { requestId, absence: null } : { ruledOutcome: outcome ?? null };
      books.write({ ...call, ...facts, note, ruledQuota: quota ?? call.ruledQuota }, 'ruled');
      return true;
    });
  }
}
