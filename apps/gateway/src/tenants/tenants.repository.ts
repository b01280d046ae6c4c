import { TenantLimits, type TenantView } from '@ninegate/contracts';
import { jsonColumn, selectAll, selectOne, type Sql } from '@ninegate/runs';
import { z } from 'zod';

export const LOCAL_TENANT = 'local';

const DEFAULT_LIMITS: TenantLimits = {
  requestsPerMinute: 60_000,
  userRequestsPerMinute: 3000,
  activeRuns: 2000,
  userActiveRuns: 20,
};

export const LimitsColumn = jsonColumn(TenantLimits.partial()).transform((set) => ({ ...DEFAULT_LIMITS, ...set }));

const Tenant = z
  .object({ id: z.string(), name: z.string(), limits: LimitsColumn, createdAt: z.number() })
  .transform(({ id, createdAt, ...rest }): TenantView => ({
    tenantId: id,
    ...rest,
    createdAt: new Date(createdAt).toISOString(),
  }));

export const findTenant = (sql: Sql, id: string) => selectOne(sql, Tenant, 'SELECT * FROM tenants WHERE id = ?', [id]);

export const listTenants = (sql: Sql) => selectAll(sql, Tenant, 'SELECT * FROM tenants ORDER BY id');

export async function lockTenant(tx: Sql, id: string): Promise<void> {
  await tx.query('SELECT 1 FROM tenants WHERE id = ? FOR UPDATE', [id]);
}

export async function ensureTenant(sql: Sql, id: string): Promise<void> {
  await sql.query('INSERT INTO tenants (id, name, limits, createdAt) VALUES (?) ON DUPLICATE KEY UPDATE id = id', [
    [id, id, '{}', Date.now()],
  ]);
}

export async function putTenant(tx: Sql, id: string, name: string, limits: Partial<TenantLimits>): Promise<TenantView> {
  await ensureTenant(tx, id);
  await tx.query('UPDATE tenants SET name = ?, limits = ? WHERE id = ?', [name, JSON.stringify(limits), id]);
  return (await findTenant(tx, id))!;
}
