import type { Payer } from '@ninegate/contracts';
import { columnOf } from '../database/sql.js';

export type Condition = [sql: string, value: unknown];

export const ownedBy = (whose: Partial<Payer>, table: string): Condition[] =>
  (['tenantId', 'userId', 'gameId', 'runId'] as const).map((field) => [
    `${table}.${columnOf(field)} = ?`,
    whose[field],
  ]);

/** Leaves out the conditions that have no value. */
export function allOf(conditions: Condition[]) {
  const given = conditions.filter(([, value]) => value !== undefined);
  return { where: ['TRUE', ...given.map(([sql]) => sql)].join(' AND '), values: given.map(([, value]) => value) };
}
