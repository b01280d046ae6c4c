import type { Tariff } from '@ninegate/contracts';
import { insert, type Sql } from '../database/sql.js';
import { type Call, NO_TOKENS } from './call.js';

/** Every time zone is a whole number of quarter hours from UTC, so a day anywhere is a whole number of slots. */
export const SLOT_MS = 900_000;

export const NO_SUMS = { cost: 0, estimated: 0, pending: 0, cacheSavings: 0, calls: 0, ...NO_TOKENS, verifierMs: 0 };
export type Sums = typeof NO_SUMS;
export const SUM_FIELDS = Object.keys(NO_SUMS) as (keyof Sums)[];

type Place = Pick<Call, 'gameId' | 'runId' | 'stage' | 'model' | 'tariffId' | 'tenantId' | 'userId'>;

export function totalRow(place: Place, atMs: number, rates: Pick<Tariff, 'quotaPerUsd' | 'cnyPerUsd'>, sums: Sums) {
  const { gameId, runId, stage, model, tariffId, tenantId, userId } = place;
  const { quotaPerUsd, cnyPerUsd } = rates;
  const slot = Math.floor(atMs / SLOT_MS);
  return { gameId, runId, slot, stage, model, tariffId, tenantId, userId, quotaPerUsd, cnyPerUsd, ...sums };
}
export type TotalRow = ReturnType<typeof totalRow>;

/** Written with the entries that they sum, so that no report has to read entries. */
export const addToTotals = (sql: Sql, rows: TotalRow[]) => insert(sql, 'ledger_totals', rows, { add: SUM_FIELDS });
