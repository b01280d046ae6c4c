import type { Owner } from '@ninegate/contracts';
import { z } from 'zod';
import { selectAll, type Sql } from '../sql.js';

const RepairHint = z.object({ signature: z.string(), hint: z.string() });
export type RepairHint = z.output<typeof RepairHint>;

/** A repair quotes a creator's code, so it is kept for that creator alone. */
export async function rememberRepairs(sql: Sql, owner: Owner, repairs: readonly RepairHint[]): Promise<void> {
  if (repairs.length === 0) return;
  await sql.query('REPLACE INTO repair_hints (tenantId, userId, signature, hint, updatedAt) VALUES ?', [
    repairs.map(({ signature, hint }) => [owner.tenantId, owner.userId, signature, hint, Date.now()]),
  ]);
}

export async function recallRepairs(sql: Sql, owner: Owner, signatures: readonly string[]): Promise<RepairHint[]> {
  if (signatures.length === 0) return [];
  const query = 'SELECT signature, hint FROM repair_hints WHERE tenantId = ? AND userId = ? AND signature IN (?)';
  return selectAll(sql, RepairHint, query, [owner.tenantId, owner.userId, signatures]);
}
