import { z } from 'zod';
import { Policy } from '../policy.js';
import { pageSize, TenantId, type Route } from './route.js';
import { IssuedKey, NewKey } from './tenants.js';

const Limit = z.int().min(1).max(1_000_000);

export const TenantLimits = z.strictObject({
  requestsPerMinute: Limit,
  userRequestsPerMinute: Limit,
  activeRuns: Limit.describe('Queued or running'),
  userActiveRuns: Limit,
});
export type TenantLimits = z.infer<typeof TenantLimits>;

export const TenantView = z
  .object({ tenantId: TenantId, name: z.string(), limits: TenantLimits, createdAt: z.iso.datetime() })
  .meta({ id: 'Tenant' });
export type TenantView = z.infer<typeof TenantView>;

export const PolicyRevision = z
  .object({
    revision: z.int().describe('0 is the policy that ships'),
    policy: Policy,
    author: z.string(),
    note: z.string(),
    createdAt: z.iso.datetime().optional(),
  })
  .meta({ id: 'PolicyRevision' });
export type PolicyRevision = z.infer<typeof PolicyRevision>;

export const QueueFigures = z
  .object({
    name: z.string(),
    waiting: z.int(),
    active: z.int(),
    delayed: z.int(),
    failed: z.int(),
    oldestWaitMs: z.number(),
    workers: z.int(),
    failures: z.array(z.object({ jobId: z.string(), reason: z.string(), at: z.iso.datetime() })),
  })
  .meta({ id: 'QueueFigures' });
export type QueueFigures = z.infer<typeof QueueFigures>;

const note = z.string().max(500).default('');

export const OPERATOR_ROUTES = {
  getPolicy: {
    method: 'GET',
    path: '/operator/policy',
    summary: 'The policy that new runs begin with',
    scope: 'operator',
    response: PolicyRevision,
  },
  changePolicy: {
    method: 'PUT',
    path: '/operator/policy',
    summary: 'Replace the policy. 409 unless `baseRevision` is still the newest',
    scope: 'operator',
    maxBytes: 16 * 2 ** 20,
    body: z.strictObject({ baseRevision: z.int().min(0), policy: Policy, note }),
    response: PolicyRevision,
  },
  policyHistory: {
    method: 'GET',
    path: '/operator/policy/revisions',
    summary: 'Who changed the policy, when and to what, newest first',
    scope: 'operator',
    query: z.object({ limit: pageSize(20, 100), after: z.coerce.number<number>().int().min(0).optional() }),
    response: z.object({ revisions: z.array(PolicyRevision), next: z.int().nullable() }),
  },
  revertPolicy: {
    method: 'POST',
    path: '/operator/policy/revisions/{revision}/revert',
    summary: 'Make a copy of an earlier revision the newest',
    scope: 'operator',
    response: PolicyRevision,
  },
  getQueues: {
    method: 'GET',
    path: '/operator/queues',
    summary: 'The depth and wait of each queue, and the verifier replicas',
    scope: 'operator',
    response: z.object({
      queues: z.array(QueueFigures),
      verifiers: z.array(z.object({ name: z.string(), address: z.string(), uptimeS: z.number() })),
    }),
  },
  listTenants: {
    method: 'GET',
    path: '/operator/tenants',
    summary: 'List the tenants',
    scope: 'operator',
    response: z.object({ tenants: z.array(TenantView) }),
  },
  putTenant: {
    method: 'PUT',
    path: '/operator/tenants/{tenantId}',
    summary: 'Create a tenant, or set its name and limits. A limit that is left out takes its default',
    scope: 'operator',
    body: z.strictObject({ name: z.string().min(1).max(200), limits: TenantLimits.partial().default({}) }),
    response: TenantView,
  },
  createTenantKey: {
    method: 'POST',
    path: '/operator/tenants/{tenantId}/keys',
    summary: 'Issue a key of any tenant',
    scope: 'operator',
    body: NewKey,
    status: 201,
    response: IssuedKey,
  },
} as const satisfies Record<string, Route>;
