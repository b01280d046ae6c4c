import type { LedgerEntry } from '@ninegate/contracts';
import { insert, type Sql } from '../database/sql.js';
import type { Tariffs } from '../prices/tariffs.js';
import { type Account, type AccountKey, keysOf, microsOf, nameOf } from './accounts.js';
import { BLANK_CALL, type Call, outcomeOf, standingOf } from './call.js';
import { CALL_FIELDS, selectCalls } from './calls.repository.js';
import { addToTotals, NO_SUMS, SUM_FIELDS, totalRow, type TotalRow } from './totals.js';

type Reason = LedgerEntry['reason'];

/** Some calls and their accounts, locked for one transaction and changed in memory. */
export class OpenBooks {
  readonly #stored: Set<string>;
  readonly #changed = new Set<string>();
  readonly #entries: object[] = [];
  readonly #totals: TotalRow[] = [];
  readonly #movedTokens = new Set<string>();

  private constructor(
    private readonly tariffs: Tariffs,
    private readonly calls: Map<string, Call>,
    private readonly accounts: Map<string, Account>,
    readonly nowMs: number,
  ) {
    this.#stored = new Set(calls.keys());
  }

  /** Every transaction locks calls and then accounts, each in key order, so replicas do not deadlock. */
  static async lock(sql: Sql, tariffs: Tariffs, ids: string[], moreKeys: AccountKey[], nowMs: number) {
    const calls =
      ids.length > 0 ? await selectCalls(sql, 'FORCE INDEX (PRIMARY) WHERE id IN (?) FOR UPDATE', [ids]) : [];
    await tariffs.load(
      calls.map((call) => call.tariffId),
      sql,
    );
    const accounts = await lockAccounts(sql, [...calls.flatMap(keysOf), ...moreKeys]);
    return new OpenBooks(tariffs, new Map(calls.map((call) => [call.id, call])), accounts, nowMs);
  }

  call(id: string): Call | undefined {
    return this.calls.get(id);
  }

  account(key: AccountKey): Account {
    const account = this.accounts.get(nameOf(key));
    if (!account) throw new Error('An account was used without being locked');
    return account;
  }

  /** Books the difference between a call's new facts and its old. Facts already known therefore book nothing. */
  write(call: Call, reason: Reason | 'reserved'): void {
    const previous = this.calls.get(call.id);
    if (call === previous) return;
    const tariff = this.tariffs.get(call.tariffId);
    const [before, after] = [standingOf(previous ?? BLANK_CALL, tariff), standingOf(call, tariff)];

    const spent = ({ cost, pending }: typeof after) => microsOf(cost + pending, tariff);
    for (const account of keysOf(call).map((key) => this.account(key))) {
      account.spentMicros += spent(after) - spent(before);
      account.heldMicros += microsOf(after.held, tariff) - microsOf(before.held, tariff);
    }

    const sums = { ...NO_SUMS };
    for (const field of SUM_FIELDS) if (field !== 'verifierMs') sums[field] = after[field] - before[field];
    if (Object.values(sums).some(Boolean)) this.#totals.push(totalRow(call, call.reservedMs, tariff, sums));
    if (sums.cost || sums.pending || sums.calls || reason === 'ruled') {
      const note = reason === 'ruled' ? call.note : null;
      this.#entries.push({
        callId: call.id,
        atMs: this.nowMs,
        reason,
        quota: sums.cost,
        pendingQuota: sums.pending,
        note,
      });
    }
    if (sums.cost && call.tokenName) this.#movedTokens.add(call.tokenName);
    this.calls.set(call.id, call);
    this.#changed.add(call.id);
  }

  async save(sql: Sql): Promise<void> {
    if (this.#changed.size === 0) return;
    const rows = [...this.calls.values()]
      .filter((call) => this.#changed.has(call.id))
      .map((call) => ({ ...call, outcome: outcomeOf(call, this.tariffs.get(call.tariffId)) }));
    // A new call could not be locked. If another replica has just added it, this fails and the batch runs again.
    const added = rows.filter((row) => !this.#stored.has(row.id));
    const amended = rows.filter((row) => this.#stored.has(row.id));
    await insert(sql, 'ledger_calls', added);
    await insert(sql, 'ledger_calls', amended, { replace: [...CALL_FIELDS, 'outcome'] });
    await insert(sql, 'ledger_entries', this.#entries);
    await addToTotals(sql, this.#totals);

    const balances = [...this.accounts.values()].map(({ account, month, spentMicros, heldMicros }) => ({
      account,
      month,
      spentMicros,
      heldMicros,
    }));
    await insert(sql, 'ledger_accounts', balances, { replace: ['spentMicros', 'heldMicros'] });
    if (this.#movedTokens.size > 0) {
      // A late charge must not be counted on top of a closing that already made up for it.
      await sql.query("UPDATE ledger_tokens SET state = 'counted' WHERE name IN (?) AND state = 'closed'", [
        [...this.#movedTokens],
      ]);
    }
  }
}

async function lockAccounts(sql: Sql, keys: AccountKey[]): Promise<Map<string, Account>> {
  const distinct = [...new Map(keys.map((key) => [nameOf(key), key]))].toSorted(([a], [b]) => (a < b ? -1 : 1));
  if (distinct.length === 0) return new Map();

  // Adding nothing creates the accounts that are new, and takes the write lock on all.
  const blanks = distinct.map(([, key]) => ({ ...key, spentMicros: 0, heldMicros: 0 }));
  await insert(sql, 'ledger_accounts', blanks, { add: ['spentMicros'] });
  const rows: Account[] = await sql.query(
    `SELECT account, month, spent_micros AS spentMicros, held_micros AS heldMicros, limit_micros AS limitMicros
     FROM ledger_accounts LEFT JOIN ledger_budgets USING (account) WHERE account IN (?) AND month IN (?)`,
    [blanks.map((key) => key.account), [...new Set(blanks.map((key) => key.month))]],
  );
  // The query can also find another month of the same account, which is not locked.
  const locked = new Map(distinct);
  return new Map(rows.filter((row) => locked.has(nameOf(row))).map((row) => [nameOf(row), row]));
}
