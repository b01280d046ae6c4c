import { NO_TOKENS } from '../books/call.js';
import { insert, selectList, type Sql } from '../database/sql.js';
import type { NewApi } from '../new-api/new-api.js';
import type { NewApiSettings } from '../settings.js';

/** After an outage the log is read in steps, each of which is kept. */
const LONGEST_WINDOW_MS = 3_600_000;

export const ROW_COLUMNS = selectList(
  ['requestId', 'createdMs', 'tokenName', 'model', 'quota', ...Object.keys(NO_TOKENS)],
  'r',
);

/** The ledger's copy of new-api's consume rows, which also outlives a purge there. */
export class GatewayLog {
  constructor(
    private readonly sql: Sql,
    private readonly newApi: NewApi,
    private readonly settings: NewApiSettings,
  ) {}

  /** The books begin when the ledger first starts with new-api. Earlier rows are not its business. */
  async begin(nowMs: number): Promise<void> {
    await insert(this.sql, 'ledger_cursor', [{ id: 1, readToMs: nowMs }], { replace: ['id'] });
  }

  async readToMs(): Promise<number> {
    const [row]: { ms: number }[] = await this.sql.query('SELECT read_to_ms AS ms FROM ledger_cursor');
    return row!.ms;
  }

  /** Each window begins before the last one ended, because a row appears a little after the time that it carries. */
  async readUpTo(nowMs: number): Promise<void> {
    for (let fromMs = await this.readToMs(); fromMs < nowMs; fromMs += LONGEST_WINDOW_MS) {
      const toMs = Math.min(nowMs, fromMs + LONGEST_WINDOW_MS);
      await this.#copy({
        start_timestamp: Math.floor(fromMs / 1000 - this.settings.NINEGATE_NEWAPI_OVERLAP_S),
        end_timestamp: Math.ceil(toMs / 1000),
      });
      await this.sql.query('UPDATE ledger_cursor SET read_to_ms = ?', [toMs]);
    }
  }

  /** For a row that came later than the overlap allows. */
  lookUp(requestId: string): Promise<void> {
    return this.#copy({ request_id: requestId });
  }

  async markPlaced(requestIds: string[], placed: boolean): Promise<void> {
    if (requestIds.length === 0) return;
    await this.sql.query('UPDATE ledger_gateway_rows SET placed = ? WHERE request_id IN (?)', [placed, requestIds]);
  }

  async #copy(filter: Parameters<NewApi['consumeRows']>[0]): Promise<void> {
    for await (const rows of this.newApi.consumeRows(filter)) {
      await insert(this.sql, 'ledger_gateway_rows', rows, { replace: ['requestId'] });
    }
  }
}
