import {
  type Balance,
  type BalanceRequest,
  Balances,
  type Budget,
  type BudgetChange,
  type BudgetList,
  BudgetScope,
  BudgetSubject,
} from '@ninegate/contracts';
import { type Account, keyOf, keysOf, monthOf } from '../books/accounts.js';
import type { Books } from '../books/books.js';
import type { OpenBooks } from '../books/open-books.js';
import { insert, type Sql } from '../database/sql.js';
import type { CostLedgerSettings } from '../settings.js';
import type { Limited } from './grant.js';

const toMicros = (usd: number) => Math.round(usd * 1e6);

export const balanceOf = ({ scope, spentMicros, heldMicros, limitMicros }: Limited): Balance => ({
  scope,
  spentUsd: spentMicros / 1e6,
  heldUsd: heldMicros / 1e6,
  limitUsd: limitMicros === null ? null : limitMicros / 1e6,
});

/** Which limit holds for whom. */
export class Budgets {
  readonly #defaultsUsd: BudgetList['defaultsUsd'];

  constructor(
    private readonly sql: Sql,
    private readonly books: Books,
    private readonly settings: CostLedgerSettings,
    private readonly now: () => number,
  ) {
    this.#defaultsUsd = {
      run: settings.NINEGATE_RUN_BUDGET_USD,
      game: settings.NINEGATE_GAME_BUDGET_USD ?? null,
      user: settings.NINEGATE_USER_BUDGET_USD ?? null,
      tenant: settings.NINEGATE_TENANT_BUDGET_USD ?? null,
    };
  }

  month(atMs = this.now()): string {
    return monthOf(atMs, this.settings.NINEGATE_TIME_ZONE);
  }

  limited(books: OpenBooks, payer: BalanceRequest, month: string, scope: BudgetScope): Limited {
    const account = books.account(keyOf({ ...payer, scope }, month));
    return this.#withLimit(account, scope, scope === 'run' ? payer.runBudgetUsd : undefined);
  }

  balances(payer: BalanceRequest): Promise<Balances> {
    const month = this.month();
    return this.books.change({ accounts: keysOf({ ...payer, month }) }, (books) => {
      const pairs = BudgetScope.options.map((scope) => [scope, balanceOf(this.limited(books, payer, month, scope))]);
      return Balances.parse(Object.fromEntries(pairs));
    });
  }

  async list(): Promise<BudgetList> {
    const rows: { subject: string }[] = await this.sql.query('SELECT subject FROM ledger_budgets ORDER BY subject');
    const budgets = await Promise.all(rows.map(({ subject }) => this.#read(BudgetSubject.parse(JSON.parse(subject)))));
    return { defaultsUsd: this.#defaultsUsd, budgets };
  }

  async set({ subject, limitUsd }: BudgetChange): Promise<Budget> {
    const { account } = keyOf(subject, '');
    if (limitUsd === null) {
      await this.sql.query('DELETE FROM ledger_budgets WHERE account = ?', [account]);
    } else {
      const row = { account, subject: JSON.stringify(subject), limitMicros: toMicros(limitUsd) };
      await insert(this.sql, 'ledger_budgets', [row], { replace: ['limitMicros'] });
    }
    return this.#read(subject);
  }

  #read(subject: BudgetSubject): Promise<Budget> {
    const key = keyOf(subject, this.month());
    return this.books.change({ accounts: [key] }, (books) => ({
      subject,
      ...balanceOf(this.#withLimit(books.account(key), subject.scope)),
    }));
  }

  /** A caller's own budget for its run replaces the default, but never raises a limit that finance set. */
  #withLimit(account: Account, scope: BudgetScope, askedUsd?: number): Limited {
    const chosen = [account.limitMicros, askedUsd === undefined ? null : toMicros(askedUsd)].filter((m) => m !== null);
    const defaultUsd = this.#defaultsUsd[scope];
    const limitMicros = chosen.length > 0 ? Math.min(...chosen) : defaultUsd && toMicros(defaultUsd);
    return { ...account, scope, limitMicros };
  }
}
