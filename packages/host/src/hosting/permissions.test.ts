import { Policy } from '@ninegate/contracts';
import { expect, it } from 'vitest';
import { permissionsOf } from './permissions.js';

it.each([
  ['accept_edits', undefined, 'accept_edits'],
  ['accept_edits', 'bypass', 'accept_edits'],
  ['accept_edits', 'default', 'default'],
  ['explore', 'default', 'explore'],
])('under a policy of %s, gives a caller who asks for %s the mode %s', (ceiling, permissionMode, mode) => {
  expect(permissionsOf(Policy.parse({ permissionMode: ceiling }), { permissionMode }).mode).toBe(mode);
});

it('denies what it would ask about when nobody is there', () => {
  const policy = Policy.parse({
    permissionMode: 'default',
    permissionRules: [{ tool: 'delete_files', behavior: 'ask' }],
  });
  expect(permissionsOf(policy, { unattended: true })).toEqual({
    mode: 'dont_ask',
    rules: [{ tool: 'delete_files', behavior: 'deny' }],
  });
});
