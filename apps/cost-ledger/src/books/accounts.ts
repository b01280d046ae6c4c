import type { BudgetSubject, Payer, Tariff } from '@ninegate/contracts';
import { DateTime } from 'luxon';
import { derivedId } from '../database/sql.js';

/** What one budget has used. `month` is empty for the budgets that last for life. */
export interface AccountKey {
  account: string;
  month: string;
}

export interface Account extends AccountKey {
  spentMicros: number;
  heldMicros: number;
  /** As finance set it. */
  limitMicros: number | null;
}

export const monthOf = (ms: number, zone: string) => DateTime.fromMillis(ms, { zone }).toISODate()!.slice(0, 7);

/** Budgets are kept in dollars, so that they hold across a change of new-api's quota unit. */
export const microsOf = (quota: number, { quotaPerUsd }: Tariff) => Math.ceil((quota * 1e6) / quotaPerUsd);

export function keyOf(subject: BudgetSubject, month: string): AccountKey {
  switch (subject.scope) {
    case 'run':
      return { account: derivedId('run', subject.runId), month: '' };
    case 'game':
      return { account: derivedId('game', subject.gameId), month: '' };
    case 'user':
      return { account: derivedId('user', subject.tenantId, subject.userId), month };
    case 'tenant':
      return { account: derivedId('tenant', subject.tenantId), month };
  }
}

/** The accounts that a payer's calls count against. A charge that nobody can be named for has none. */
export function keysOf(payer: Payer & { month: string }): AccountKey[] {
  if (!payer.gameId) return [];
  const scopes = ['game', 'user', 'tenant', ...(payer.runId ? (['run'] as const) : [])] as const;
  return scopes.map((scope) => keyOf({ ...payer, scope }, payer.month));
}

export const nameOf = ({ account, month }: AccountKey) => account + month;
