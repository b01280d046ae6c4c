import type { Permissions } from '@ninegate/agent';
import { permissionWithin, type Policy, type RunOptions } from '@ninegate/contracts';

/** The caller's mode within the policy's. With nobody there to ask, whatever would ask is denied. */
export function permissionsOf(policy: Policy, { permissionMode, unattended }: RunOptions): Permissions {
  const mode = permissionWithin(policy.permissionMode, permissionMode);
  const rules = policy.permissionRules.map(({ tool, content, behavior }) => ({
    tool,
    subject: content,
    behavior: unattended && behavior === 'ask' ? 'deny' : behavior,
  }));
  return { mode: unattended && mode === 'default' ? 'dont_ask' : mode, rules };
}
