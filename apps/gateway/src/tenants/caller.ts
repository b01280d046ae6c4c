import { ForbiddenException } from '@nestjs/common';
import type { Owner, Scope, TenantLimits } from '@ninegate/contracts';
import { notFound } from '../http/refusals.js';

export interface Caller extends Owner {
  /** Who to name in an audit record. */
  keyName: string;
  scopes: Scope[];
  limits: TenantLimits;
}

export function requireScope(caller: Pick<Caller, 'scopes'>, scope: Scope): void {
  if (!caller.scopes.includes(scope)) throw new ForbiddenException(`This key lacks the scope "${scope}".`);
}

/** Everything that a caller names by id passes through here. */
export function visibleTo<Thing extends Owner>(caller: Caller, kind: string, thing: Thing | undefined): Thing {
  if (thing?.tenantId !== caller.tenantId) throw notFound(kind);
  if (thing.userId !== caller.userId && !caller.scopes.includes('tenant')) throw notFound(kind);
  return thing;
}

/** Whose things a listing shows. */
export function audienceOf(caller: Caller, everyone: boolean): { tenantId: string; userId?: string } {
  if (everyone) requireScope(caller, 'tenant');
  return { tenantId: caller.tenantId, userId: everyone ? undefined : caller.userId };
}
