const NEST = ['contracts', 'platform'];
const AGENT_APP = [...NEST, 'agent', 'authoring', 'host', 'runs', 'workspace'];

/** Which of our own packages each room may import. docs/architecture.md explains why. */
export const ROOMS = {
  'packages/contracts': [],
  'packages/agent': ['contracts'],
  'packages/workspace': ['contracts'],
  'packages/runs': ['contracts'],
  'packages/harness': ['contracts'],
  'packages/game-kit': [],
  'packages/authoring': ['contracts', 'game-kit'],
  'packages/client': ['contracts'],
  'packages/platform': ['contracts'],
  'packages/host': [...NEST, 'agent', 'authoring', 'runs', 'workspace'],
  'packages/verification': [...NEST, 'workspace'],
  'apps/gateway': [...NEST, 'authoring', 'runs', 'verification', 'workspace'],
  'apps/studio-team': AGENT_APP,
  'apps/writer': [...AGENT_APP, 'verification'],
  'apps/verifier': [...NEST, 'harness', 'verification', 'workspace'],
  'apps/cost-ledger': NEST,
  'apps/console': ['contracts', 'client'],
  'apps/cli': ['contracts', 'agent', 'client', 'harness', 'authoring'],
};
