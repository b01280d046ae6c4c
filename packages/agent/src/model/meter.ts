import type { Usage } from '../journal/blocks.js';
import { Stop } from '../loop/stop.js';
import { type CallOptions, type Model, ModelError, type ModelReply, type ModelRequest } from './model.js';

/** One try of one model call. */
export interface Attempt extends CallOptions {
  model: Model;
  request: ModelRequest;
  inputTokensAtMost: number;
}

export interface MeteredCall {
  agent: string;
  turn: number;
  purpose: string;
  model: string;
  /** Cached and uncached together. */
  inputTokensAtMost: number;
  maxTokens: number;
}

export type Settlement = { requestId?: string } & (
  | { kind: 'completed'; usage: Usage }
  /** Cancelled, cut, unanswered, or answered without token counts. The gateway may still charge for it. */
  | { kind: 'aborted' }
  /** Free: answered with an HTTP error or, with status 0, never sent. */
  | { kind: 'rejected'; status: number }
);

export interface Hold {
  kind: 'held';
  /** The call's output cap: what was asked for, or less. */
  maxTokens: number;
  /** A key to make this attempt with, in place of the route's. */
  apiKey?: string;
  identify(requestId: string): Promise<void>;
  /** Called exactly once, even after an abort. */
  settle(settlement: Settlement): Promise<void>;
}

export interface Meter {
  /** May wait for room; that time does not count against the time breaker. */
  reserve(call: MeteredCall, signal: AbortSignal): Promise<Hold | { kind: 'refused'; detail: string }>;
}

export interface RateLimiter {
  /** Resolves when one request may be sent. */
  acquire(model: string, signal: AbortSignal): Promise<void>;
}

export async function runMetered(
  meter: Meter,
  attempt: Attempt,
  next: (attempt: Attempt) => Promise<ModelReply>,
): Promise<ModelReply> {
  const { request, model, inputTokensAtMost, signal } = attempt;
  const { agent, turn, purpose, maxTokens } = request;
  const hold = await meter.reserve({ agent, turn, purpose, model: model.name, inputTokensAtMost, maxTokens }, signal);
  if (hold.kind === 'refused') throw new Stop('budget', hold.detail);

  let requestId: string | undefined;
  let reply: ModelReply;
  try {
    reply = await next({
      ...attempt,
      apiKey: hold.apiKey ?? attempt.apiKey,
      request: { ...request, maxTokens: Math.min(maxTokens, hold.maxTokens) },
      async onRequestId(id) {
        requestId = id;
        await hold.identify(id);
        await attempt.onRequestId?.(id);
      },
    });
  } catch (error) {
    const status = error instanceof ModelError ? error.facts.status : undefined;
    await hold.settle(status === undefined ? { kind: 'aborted', requestId } : { kind: 'rejected', status, requestId });
    throw error;
  }
  const { usage } = reply;
  const isCounted = Object.values(usage).some((tokens) => tokens > 0);
  await hold.settle(isCounted ? { kind: 'completed', usage, requestId } : { kind: 'aborted', requestId });
  return reply;
}
