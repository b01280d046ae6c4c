import type { IncomingHttpHeaders } from 'node:http';
import { Injectable, UnauthorizedException, type OnModuleInit } from '@nestjs/common';
import { UserId, type Scope } from '@ninegate/contracts';
import { RunStore } from '@ninegate/runs';
import { parsePart, strictText } from '../http/parse-input.js';
import { InvalidFields } from '../http/refusals.js';
import { GatewaySettings } from '../settings.js';
import { requireScope, type Caller } from './caller.js';
import { findLiveKey, installBootstrapKey } from './keys.js';
import { RateLimiter } from './rate-limiter.js';
import { ensureTenant, findTenant, LOCAL_TENANT } from './tenants.repository.js';

const USER_HEADER = ['header', 'X-User-ID'];

function userOf(headers: IncomingHttpHeaders): string {
  const header = headers['x-user-id'];
  const invalid = (type: string, msg: string) => new InvalidFields([{ type, loc: USER_HEADER, msg }]);
  if (typeof header !== 'string') throw invalid('missing', 'Name the user in this header');
  if (header === '') throw new UnauthorizedException('The header X-User-ID is empty.');
  let userId: string;
  try {
    // Strictly, or two users' names could be read as one.
    userId = strictText(Buffer.from(header, 'latin1'));
  } catch {
    throw invalid('encoding', 'Expected UTF-8');
  }
  return parsePart(UserId, userId, ...USER_HEADER);
}

/** Decides who a request comes from, and whether it may go on. */
@Injectable()
export class Doorkeeper implements OnModuleInit {
  constructor(
    private readonly store: RunStore,
    private readonly settings: GatewaySettings,
    private readonly rates: RateLimiter,
  ) {}

  async onModuleInit(): Promise<void> {
    await ensureTenant(this.store.sql, LOCAL_TENANT);
    await installBootstrapKey(this.store.sql, this.settings.values.NINEGATE_BOOTSTRAP_KEY);
  }

  async admit(headers: IncomingHttpHeaders, scope: Scope): Promise<Caller> {
    const { userId, ...key } = await this.keyOf(headers);
    requireScope(key, scope);
    const actsForUser = scope === 'read' || scope === 'write';
    const caller = { ...key, userId: userId ?? (actsForUser ? userOf(headers) : '') };
    // An operator who has set a limit too low must still be able to raise it.
    if (scope !== 'operator') await this.rates.admit(caller);
    return caller;
  }

  /** Read afresh for every call, so a revocation holds at once on every replica. */
  async keyOf({ authorization }: IncomingHttpHeaders): Promise<Omit<Caller, 'userId'> & { userId?: string }> {
    if (authorization === undefined && this.settings.values.NINEGATE_TRUST_USER_HEADER) {
      const { tenantId, limits } = (await findTenant(this.store.sql, LOCAL_TENANT))!;
      return { tenantId, limits, keyName: 'proxy', scopes: ['read', 'write'] };
    }
    const bearer = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1];
    if (!bearer) throw new UnauthorizedException('Send a key in the header "Authorization: Bearer KEY".');
    const key = await findLiveKey(this.store.sql, bearer);
    if (!key) throw new UnauthorizedException('This key is unknown or has been revoked.');
    const { tenantId, userId, scopes, limits } = key;
    return { tenantId, userId, scopes, limits, keyName: `${key.name} (key ${key.id})` };
  }
}
