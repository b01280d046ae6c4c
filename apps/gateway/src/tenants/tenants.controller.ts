import { Controller } from '@nestjs/common';
import { RunStore } from '@ninegate/runs';
import { Serves, type Call } from '../http/serves.js';
import { Models } from '../runs/models.js';
import { requireScope } from './caller.js';
import { issueKey, listKeys, revokeKey } from './keys.js';
import { listTenants, putTenant } from './tenants.repository.js';

@Controller()
export class TenantsController {
  constructor(
    private readonly store: RunStore,
    private readonly models: Models,
  ) {}

  @Serves('whoAmI')
  whoAmI({ caller: { tenantId, userId, scopes } }: Call<'whoAmI'>) {
    return { tenantId, userId, scopes, modelConfigured: this.models.configured };
  }

  @Serves('createKey')
  createKey({ caller, body, commit }: Call<'createKey'>) {
    for (const scope of body.scopes) requireScope(caller, scope);
    return commit(({ tx }) => issueKey(tx, caller.tenantId, body));
  }

  @Serves('listKeys')
  async listKeys({ caller }: Call<'listKeys'>) {
    return { keys: await listKeys(this.store.sql, caller.tenantId) };
  }

  @Serves('revokeKey')
  revokeKey({ caller, keyId, commit }: Call<'revokeKey'>) {
    return commit(({ tx }) => revokeKey(tx, caller, keyId));
  }

  @Serves('listTenants')
  async listTenants() {
    return { tenants: await listTenants(this.store.sql) };
  }

  @Serves('putTenant')
  putTenant({ tenantId, body, commit }: Call<'putTenant'>) {
    return commit(({ tx }) => putTenant(tx, tenantId, body.name, body.limits));
  }

  @Serves('createTenantKey')
  createTenantKey({ tenantId, body, commit }: Call<'createTenantKey'>) {
    return commit(({ tx }) => issueKey(tx, tenantId, body));
  }
}
