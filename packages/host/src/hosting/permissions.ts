import type { Permissions } from '@ninegate/agent';
import type { PermissionMode, Policy, RunOptions } from '@ninegate/contracts';

const LEAST_TO_MOST: readonly PermissionMode[] = ['explore', 'dont_ask', 'default', 'accept_edits', 'bypass'];

/** The caller's mode within the policy's. With nobody there to ask, whatever would ask is denied. */
export function permissionsOf(policy: Policy, { permissionMode, unattended }: RunOptions): Permissions {
  const mode = LEAST_TO_MOST.find((one) => one === permissionMode || one === policy.permissionMode) ?? 'explore';
  const rules = policy.permissionRules.map(({ tool, content, behavior }) => ({
    tool,
    subject: content,
    behavior: unattended && behavior === 'ask' ? 'deny' : behavior,
  }));
  return { mode: unattended && mode === 'default' ? 'dont_ask' : mode, rules };
}
