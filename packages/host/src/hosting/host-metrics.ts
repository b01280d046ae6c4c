import type { CallEnding } from '@ninegate/contracts';
import { Counter, type Registry } from 'prom-client';

export class HostMetrics {
  private readonly calls: Counter;
  private readonly tokens: Counter;
  private readonly usd: Counter;

  constructor(registry: Registry) {
    const counter = (name: string, help: string, labelNames: string[]) =>
      new Counter({ name: `ninegate_${name}_total`, help, labelNames, registers: [registry] });
    this.calls = counter('model_calls', 'Attempts at a model call, by how they ended', ['model', 'stage', 'ending']);
    this.tokens = counter('model_tokens', 'Tokens of completed model calls', ['model', 'stage', 'kind']);
    this.usd = counter('model_cost_usd', 'What model calls counted against budgets', ['model', 'stage']);
  }

  countCall(model: string, stage: string, ending: CallEnding, usd: number): void {
    this.calls.inc({ model, stage, ending: ending.kind });
    this.usd.inc({ model, stage }, usd);
    if (ending.kind !== 'completed') return;
    for (const [kind, count] of Object.entries(ending.usage)) this.tokens.inc({ model, stage, kind }, count);
  }
}
