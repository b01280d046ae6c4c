import { Injectable } from '@nestjs/common';
import { type Policy, profileOf } from '@ninegate/contracts';
import { unusable } from '../http/refusals.js';
import { GatewaySettings } from '../settings.js';

/** What the server can generate with. The gateway calls no model, and only knows whether the others can. */
@Injectable()
export class Models {
  readonly configured: boolean;
  readonly usual: string;
  private readonly others: string[];

  constructor({ values }: GatewaySettings) {
    this.configured = Boolean(values.NINEGATE_MODEL_BASE_URL && values.NINEGATE_MODEL_API_KEY);
    this.usual = values.NINEGATE_MODEL;
    this.others = values.NINEGATE_OTHER_MODELS ?? [];
  }

  names(policy: Policy): string[] {
    const routed = Object.values(policy.routes).flatMap(({ model, fallback }) => [model ?? [], fallback ?? []].flat());
    return [...new Set([this.usual, ...this.others, ...routed, ...Object.keys(policy.models)])];
  }

  /** As the Agent Service describes a model. Its parameters are policy's, so there are none to set. */
  card(policy: Policy, name: string) {
    const { contextTokens, vision } = profileOf(policy, name);
    return {
      type: 'chat_model',
      name,
      label: name,
      status: 'active',
      input_types: ['text/plain', ...(vision ? ['image/png', 'image/jpeg', 'image/webp', 'image/gif'] : [])],
      output_types: ['text/plain'],
      context_size: contextTokens,
      output_size: policy.routes.writer.maxTokens,
      parameter_schema: { type: 'object', properties: {} },
    };
  }

  requireConfigured(): void {
    if (this.configured) return;
    throw unusable(
      'No model is configured. Set NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY, in the environment or in a ' +
        '.env file, and start Ninegate again.',
      'no-model',
    );
  }

  requireKnown(policy: Policy, model: string | undefined): void {
    const names = this.names(policy);
    if (model === undefined || names.includes(model)) return;
    throw unusable(`The server has no model "${model}". It has: ${names.join(', ')}. NINEGATE_OTHER_MODELS adds more.`);
  }
}
