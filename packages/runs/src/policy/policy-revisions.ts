import { Policy } from '@ninegate/contracts';
import { z } from 'zod';
import { isSqlError, jsonColumn, selectAll, selectOne, type Sql } from '../sql.js';

export const PolicyRevision = z.object({
  revision: z.int(),
  policy: jsonColumn(Policy),
  author: z.string(),
  note: z.string(),
  createdAt: z.number(),
});
export type PolicyRevision = z.output<typeof PolicyRevision>;

/** Revision 0 is never stored, so an installation that has changed nothing follows each release's defaults. */
const SHIPPED: PolicyRevision = {
  revision: 0,
  policy: Policy.parse({}),
  author: 'ninegate',
  note: 'The defaults',
  createdAt: 0,
};

/** Newest first. */
export async function policyHistory(sql: Sql, limit: number): Promise<PolicyRevision[]> {
  const query = 'SELECT * FROM policy_revisions ORDER BY revision DESC LIMIT ?';
  return [...(await selectAll(sql, PolicyRevision, query, [limit])), SHIPPED].slice(0, limit);
}

export const currentPolicy = async (sql: Sql): Promise<PolicyRevision> => (await policyHistory(sql, 1))[0] ?? SHIPPED;

export async function findPolicy(sql: Sql, revision: number): Promise<PolicyRevision | undefined> {
  if (revision === SHIPPED.revision) return SHIPPED;
  return selectOne(sql, PolicyRevision, 'SELECT * FROM policy_revisions WHERE revision = ?', [revision]);
}

/** Stores the revision after `basedOn`. Undefined when that is no longer the newest. */
export async function revisePolicy(
  sql: Sql,
  basedOn: number,
  change: Pick<PolicyRevision, 'policy' | 'author' | 'note'>,
): Promise<PolicyRevision | undefined> {
  if ((await currentPolicy(sql)).revision !== basedOn) return undefined;
  const next = { ...change, revision: basedOn + 1, createdAt: Date.now() };
  try {
    await sql.query('INSERT INTO policy_revisions (revision, policy, author, note, createdAt) VALUES (?)', [
      [next.revision, JSON.stringify(next.policy), next.author, next.note, next.createdAt],
    ]);
  } catch (error) {
    if (isSqlError(error, 'ER_DUP_ENTRY')) return undefined;
    throw error;
  }
  return next;
}
