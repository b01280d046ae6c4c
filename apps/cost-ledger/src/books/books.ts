import type { CallReport } from '@ninegate/contracts';
import type { DataSource } from 'typeorm';
import { inTransaction } from '../database/sql.js';
import type { Tariffs } from '../prices/tariffs.js';
import type { AccountKey } from './accounts.js';
import { withReport } from './call.js';
import { selectCalls } from './calls.repository.js';
import { OpenBooks } from './open-books.js';

const BATCH_SIZE = 500;

/** What a change needs locked. The accounts of calls that already exist come with them. */
interface Scope {
  callIds?: string[];
  accounts?: AccountKey[];
}

interface Change extends Scope {
  /** Returns what to tell the caller once it has committed. */
  apply(books: OpenBooks): () => void;
  reject(error: unknown): void;
}

/**
 * The only writer of calls, entries and accounts. All of a tenant's calls lock the same account, so the changes that
 * arrive during one transaction share the next, in their order of arrival.
 */
export class Books {
  readonly #waiting: Change[] = [];
  #writing = false;

  constructor(
    private readonly database: DataSource,
    private readonly tariffs: Tariffs,
    private readonly now: () => number,
  ) {}

  /** `apply` may run more than once. If it throws, it must do so before it writes. */
  change<Result>(scope: Scope, apply: (books: OpenBooks) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({
        ...scope,
        reject,
        apply(books) {
          try {
            const result = apply(books);
            return () => resolve(result);
          } catch (error) {
            return () => reject(error);
          }
        },
      });
      if (this.#writing) return;
      this.#writing = true;
      setImmediate(() => void this.#writeAll());
    });
  }

  /** False if no such attempt was reserved. */
  record(report: CallReport): Promise<boolean> {
    return this.change({ callIds: [report.attemptId] }, (books) => {
      const call = books.call(report.attemptId);
      if (!call) return false;
      const next = withReport(call, report, books.nowMs);
      books.write(next, next.ending === null || next.ending === 'unseen' ? 'reserved' : next.ending);
      return true;
    });
  }

  /** A dead caller's hold stops making others wait. Its worst case stays counted, as for an aborted call. */
  async expireHolds(): Promise<void> {
    const overdue = await selectCalls(this.database, "WHERE outcome = 'held' AND end_ms <= ? LIMIT 5000", [this.now()]);
    const expire = (id: string) =>
      this.change({ callIds: [id] }, (books) => {
        const call = books.call(id);
        if (call?.ending === null) books.write({ ...call, ending: 'expired' }, 'expired');
      });
    await Promise.all(overdue.map(({ id }) => expire(id)));
  }

  async #writeAll(): Promise<void> {
    while (this.#waiting.length > 0) await this.#write(this.#waiting.splice(0, BATCH_SIZE));
    this.#writing = false;
  }

  async #write(batch: Change[]): Promise<void> {
    try {
      const answers = await inTransaction(this.database, async (sql) => {
        const ids = batch.flatMap((change) => change.callIds ?? []);
        const accounts = batch.flatMap((change) => change.accounts ?? []);
        const books = await OpenBooks.lock(sql, this.tariffs, ids, accounts, this.now());
        const answers = batch.map((change) => change.apply(books));
        await books.save(sql);
        return answers;
      });
      for (const answer of answers) answer();
    } catch (error) {
      // SQLSTATE class 22 is a value that does not fit, which must fail only the change that brought it.
      const isBadValue = String((error as { sqlState?: unknown }).sqlState).startsWith('22');
      if (isBadValue && batch.length > 1) for (const change of batch) await this.#write([change]);
      else for (const change of batch) change.reject(error);
    }
  }
}
