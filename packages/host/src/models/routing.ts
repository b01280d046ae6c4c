import { createModel, type Model, type ModelAccess } from '@ninegate/agent';
import { type AgentRole, type Policy, profileOf, routeFieldsOf } from '@ninegate/contracts';
import type { HostSettings } from '../host-settings.js';

/** With the backoff between them, these sit out seven to fourteen minutes of overload before the run stops. */
const MAX_ATTEMPTS = 20;

const NO_MODEL_MESSAGE = 'No model is configured. Set NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY.';

/** The model and fallback of one role. `chosen` is the caller's own choice for the run. */
export function routeModels(settings: HostSettings, policy: Policy, role: AgentRole, chosen?: string): ModelAccess {
  const { NINEGATE_MODEL_BASE_URL: baseUrl, NINEGATE_MODEL_API_KEY: apiKey } = settings;
  if (!baseUrl || !apiKey) throw new Error(NO_MODEL_MESSAGE);
  const { model = settings.NINEGATE_MODEL, fallback, maxTokens } = policy.routes[role];

  const open = (name: string): Model =>
    createModel({ baseUrl, apiKey, model: name, maxTokens, ...routeFieldsOf(profileOf(policy, name)) });
  return {
    model: open(chosen ?? model),
    fallback: fallback ? open(fallback) : undefined,
    retry: { maxAttempts: MAX_ATTEMPTS },
  };
}
