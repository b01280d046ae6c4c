import { z } from 'zod';
import { Id, Owner } from '../primitives.js';
import { Credits } from '../project.js';
import { RunResult } from '../run.js';
import { VerdictView, VersionView } from './games.js';
import { pageSize, Scope, UserId, type Route } from './route.js';

export const NewKey = z.strictObject({
  name: z.string().min(1).max(100),
  scopes: z.array(Scope).min(1).max(10).default(['read', 'write']),
  userId: UserId.optional().describe('Binds the key to one user, whatever `X-User-ID` says'),
});
export type NewKey = z.infer<typeof NewKey>;

export const KeyView = z
  .object({
    keyId: Id,
    name: z.string(),
    scopes: z.array(Scope),
    userId: z.string().optional(),
    createdAt: z.iso.datetime(),
    revokedAt: z.iso.datetime().optional(),
  })
  .meta({ id: 'Key' });
export type KeyView = z.infer<typeof KeyView>;

export const IssuedKey = KeyView.extend({ key: z.string().describe('Shown only here') });
export type IssuedKey = z.infer<typeof IssuedKey>;

/** What a tenant's webhook receives at each end of a run. */
export const RunEndedWebhook = z
  .object({
    type: z.literal('run.ended'),
    timestamp: z.iso.datetime(),
    data: Owner.extend({
      sessionId: Id,
      title: z.string(),
      result: RunResult,
      version: VersionView.optional(),
      ...VerdictView.partial().shape,
      credits: Credits,
    }),
  })
  .meta({ id: 'RunEndedWebhook' });
export type RunEndedWebhook = z.infer<typeof RunEndedWebhook>;

export const WebhookDelivery = z.object({
  runId: Id,
  state: z.enum(['pending', 'delivered', 'abandoned']),
  attempts: z.int(),
  lastError: z.string().optional(),
  createdAt: z.iso.datetime(),
});
export type WebhookDelivery = z.infer<typeof WebhookDelivery>;

export const TENANT_ROUTES = {
  whoAmI: {
    method: 'GET',
    path: '/me',
    summary: 'Who the caller is, and whether the server can generate',
    scope: 'read',
    response: Owner.extend({ scopes: z.array(Scope), modelConfigured: z.boolean() }),
  },
  createKey: {
    method: 'POST',
    path: '/keys',
    summary: "Issue a key of the caller's tenant, with no scope that the caller lacks",
    scope: 'admin',
    body: NewKey,
    status: 201,
    response: IssuedKey,
  },
  listKeys: {
    method: 'GET',
    path: '/keys',
    summary: "List the tenant's keys",
    scope: 'admin',
    response: z.object({ keys: z.array(KeyView) }),
  },
  revokeKey: { method: 'DELETE', path: '/keys/{keyId}', summary: 'Revoke a key', scope: 'admin' },
  setWebhook: {
    method: 'PUT',
    path: '/webhook',
    summary: 'Set the address that is told of each end of a run. Returns a new signing secret',
    scope: 'admin',
    body: z.strictObject({ url: z.url({ protocol: /^https?$/ }).max(2000) }),
    response: z.object({ url: z.string(), secret: z.string() }),
  },
  getWebhook: {
    method: 'GET',
    path: '/webhook',
    summary: 'The address, and the newest deliveries',
    scope: 'admin',
    query: z.object({ limit: pageSize(50, 200) }),
    response: z.object({ url: z.string().nullable(), deliveries: z.array(WebhookDelivery) }),
  },
  deleteWebhook: { method: 'DELETE', path: '/webhook', summary: 'Stop the webhook', scope: 'admin' },
} as const satisfies Record<string, Route>;
