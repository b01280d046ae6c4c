import { randomBytes } from 'node:crypto';
import { Id, newId, Scope, type IssuedKey, type KeyView, type NewKey } from '@ninegate/contracts';
import { jsonColumn, nullable, selectAll, selectOne, type Sql } from '@ninegate/runs';
import { hashOf } from '@ninegate/workspace';
import { z } from 'zod';
import { notFound, unusable } from '../http/refusals.js';
import { requireScope, type Caller } from './caller.js';
import { findTenant, LimitsColumn, LOCAL_TENANT } from './tenants.repository.js';

const Key = z.object({
  id: Id,
  tenantId: z.string(),
  userId: nullable(z.string()),
  name: z.string(),
  scopes: jsonColumn(z.array(Scope)),
  createdAt: z.number(),
  revokedAt: nullable(z.number()),
});
const KeyWithLimits = Key.extend({ limits: LimitsColumn });

const viewOf = ({ id, name, scopes, userId, createdAt, revokedAt }: z.output<typeof Key>): KeyView => ({
  keyId: id,
  name,
  scopes,
  userId,
  createdAt: new Date(createdAt).toISOString(),
  revokedAt: revokedAt === undefined ? undefined : new Date(revokedAt).toISOString(),
});

/** A key is long and random, so a fast hash gives nothing to a thief of the table. */
export const findLiveKey = (sql: Sql, key: string) =>
  selectOne(
    sql,
    KeyWithLimits,
    `SELECT api_keys.*, limits FROM api_keys JOIN tenants ON tenants.id = tenantId WHERE hash = ? AND revokedAt IS NULL`,
    [hashOf(key)],
  );

export async function issueKey(tx: Sql, tenantId: string, { name, scopes, userId }: NewKey): Promise<IssuedKey> {
  if (!(await findTenant(tx, tenantId))) throw notFound('tenant');
  if (userId !== undefined && scopes.some((scope) => scope !== 'read' && scope !== 'write')) {
    throw unusable('A key that is bound to a user can have only the scopes "read" and "write".');
  }
  if (scopes.includes('admin') && !scopes.includes('tenant')) {
    throw unusable('The scope "admin" needs "tenant" too: keys and the webhook reach every user of the tenant.');
  }
  const key = `ng_${randomBytes(32).toString('base64url')}`;
  const row = { id: newId(), tenantId, userId, name, scopes, createdAt: Date.now(), revokedAt: undefined };
  await tx.query('INSERT INTO api_keys (id, hash, tenantId, userId, name, scopes, createdAt) VALUES (?)', [
    [row.id, hashOf(key), tenantId, userId, name, JSON.stringify(scopes), row.createdAt],
  ]);
  return { ...viewOf(row), key };
}

export async function listKeys(sql: Sql, tenantId: string): Promise<KeyView[]> {
  const query = 'SELECT * FROM api_keys WHERE tenantId = ? ORDER BY createdAt DESC';
  return (await selectAll(sql, Key, query, [tenantId])).map(viewOf);
}

export async function revokeKey(tx: Sql, caller: Caller, keyId: string): Promise<void> {
  const key = await selectOne(tx, Key, 'SELECT * FROM api_keys WHERE id = ? AND tenantId = ?', [
    keyId,
    caller.tenantId,
  ]);
  if (!key) throw notFound('key');
  if (key.scopes.includes('operator')) requireScope(caller, 'operator');
  await tx.query('UPDATE api_keys SET revokedAt = ? WHERE id = ? AND revokedAt IS NULL', [Date.now(), keyId]);
}

/** Changing or removing the setting retires the key that it held. One revoked through the API stays revoked. */
export async function installBootstrapKey(sql: Sql, key: string | undefined): Promise<void> {
  const hash = key === undefined ? '' : hashOf(key);
  await sql.query('DELETE FROM api_keys WHERE bootstrap AND revokedAt IS NULL AND hash <> ?', [hash]);
  if (key === undefined) return;
  await sql.query(
    `INSERT INTO api_keys (id, hash, tenantId, name, scopes, bootstrap, createdAt) VALUES (?)
       ON DUPLICATE KEY UPDATE id = id`,
    [[newId(), hash, LOCAL_TENANT, 'bootstrap', JSON.stringify(Scope.options), true, Date.now()]],
  );
}
