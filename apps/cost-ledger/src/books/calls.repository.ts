import { selectList, type Sql } from '../database/sql.js';
import { BLANK_CALL, type Call } from './call.js';

export const CALL_FIELDS = Object.keys(BLANK_CALL) as (keyof Call)[];

/** `rest` follows `FROM ledger_calls c`. */
export const selectCalls = (sql: Sql, rest: string, parameters: unknown[]): Promise<Call[]> =>
  sql.query(`SELECT ${selectList(CALL_FIELDS, 'c')} FROM ledger_calls c ${rest}`, parameters);
