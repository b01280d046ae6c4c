import { AGENT_SERVICE_ROUTES } from './agent-service.js';
import { COST_ROUTES } from './costs.js';
import { GAME_ROUTES } from './games.js';
import { OPERATOR_ROUTES } from './operator.js';
import { RUN_ROUTES } from './runs.js';
import { TENANT_ROUTES } from './tenants.js';

export * from './agent-service.js';
export * from './costs.js';
export * from './games.js';
export * from './messages.js';
export * from './operator.js';
export * from './route.js';
export * from './runs.js';
export * from './stream.js';
export * from './tenants.js';

/** Every route of the gateway, by the name of its client method. */
export const ROUTES = {
  ...AGENT_SERVICE_ROUTES,
  ...RUN_ROUTES,
  ...GAME_ROUTES,
  ...COST_ROUTES,
  ...TENANT_ROUTES,
  ...OPERATOR_ROUTES,
};
export type Routes = typeof ROUTES;
export type RouteName = keyof Routes;
