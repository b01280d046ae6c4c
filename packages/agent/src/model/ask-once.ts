import { type Content, textOf, toBlocks, type Usage } from '../journal/blocks.js';
import type { Outcome } from '../journal/state.js';
import { asStop } from '../loop/stop.js';
import { Tracing, type TracingOptions } from '../loop/tracing.js';
import { callModel, type ModelAccess } from './call-model.js';
import { type Attempt, type Meter, runMetered } from './meter.js';

export interface Question extends ModelAccess {
  agent: string;
  purpose: string;
  system: string;
  content: Content;
  meter?: Meter;
  signal: AbortSignal;
  tracing?: TracingOptions;
}

export type OneAnswer =
  { kind: 'answered'; text: string; model: string; usage: Usage } | Extract<Outcome, { kind: 'stopped' }>;

/** One metered call with retries, no tools and no journal. */
export async function askOnce(question: Question): Promise<OneAnswer> {
  const { agent, purpose, system, meter, signal } = question;
  const tracing = new Tracing(question.tracing);
  const send = (attempt: Attempt) => tracing.chat(attempt, () => attempt.model.call(attempt.request, attempt));
  const messages = [{ role: 'user' as const, content: toBlocks(question.content) }];
  try {
    const { blocks, model, usage } = await callModel(
      question,
      { agent, purpose, system, messages, turn: 1, tools: [], toolChoice: 'auto' },
      { signal, waiting: (wait) => wait(), attempt: (one) => (meter ? runMetered(meter, one, send) : send(one)) },
    );
    return { kind: 'answered', text: textOf(blocks), model, usage };
  } catch (error) {
    const { reason, message } = asStop(error, signal);
    return { kind: 'stopped', reason, detail: message };
  }
}
