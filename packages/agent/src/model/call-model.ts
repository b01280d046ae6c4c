import { setTimeout as sleep } from 'node:timers/promises';
import { bytesOf, inputTokens } from '../context/size.js';
import { historyFor } from '../context/transcript.js';
import type { ReplyEntry } from '../journal/entries.js';
import { Stop } from '../loop/stop.js';
import type { Attempt, RateLimiter } from './meter.js';
import { type Model, ModelError, type ModelReply, type ModelRequest } from './model.js';

export interface RetryPolicy {
  /** Across the model and its fallback. */
  maxAttempts: number;
  /** Failures in a row before the other model is tried. */
  attemptsPerModel: number;
  baseDelayMs: number;
  maxDelayMs: number;
}

export interface ModelAccess {
  model: Model;
  fallback?: Model;
  limiter?: RateLimiter;
  retry?: Partial<RetryPolicy>;
}

export interface CallSite {
  signal: AbortSignal;
  measured?: ReplyEntry;
  waiting(wait: () => Promise<void>): Promise<void>;
  attempt(attempt: Attempt): Promise<ModelReply>;
}

export type AnsweredCall = ModelReply & { model: string; requestBytes: number };

/** Two to four minutes of patience in all. */
const DEFAULT_RETRY: RetryPolicy = { maxAttempts: 10, attemptsPerModel: 3, baseDelayMs: 1000, maxDelayMs: 60_000 };

/** Fails with a `Stop` when no model will answer, and with a `ModelError` only when the history is too long. */
export async function callModel(
  access: ModelAccess,
  ask: Omit<ModelRequest, 'maxTokens'>,
  site: CallSite,
): Promise<AnsweredCall> {
  const { signal } = site;
  const retry = { ...DEFAULT_RETRY, ...access.retry };
  let { model, fallback: spare } = access;

  for (let attempt = 1, failuresInARow = 0; ; attempt++) {
    signal.throwIfAborted();
    const { limiter } = access;
    if (limiter) await site.waiting(() => limiter.acquire(model.name, signal));
    const request = { ...ask, messages: historyFor(model.name, ask.messages), maxTokens: model.maxTokens };
    const requestBytes = bytesOf([request.system, request.tools, request.messages]);
    const inputTokensAtMost = inputTokens(requestBytes, model.name, site.measured).atMost;
    try {
      return {
        ...(await site.attempt({ model, request, inputTokensAtMost, signal })),
        model: model.name,
        requestBytes,
      };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ModelError) || error.kind === 'overflow') throw error;
      if (error.kind === 'quota') throw new Stop('budget', `The model gateway is out of quota: ${error.message}`);
      if (error.kind === 'refused') {
        if (!spare) throw new Stop('provider', `${model.name} refused the request: ${error.message}`);
        [model, spare, failuresInARow] = [spare, undefined, 0];
      } else if (attempt >= retry.maxAttempts) {
        throw new Stop('provider', `${model.name} is unavailable after ${attempt} attempts: ${error.message}`);
      } else if (spare && ++failuresInARow >= retry.attemptsPerModel) {
        [model, spare, failuresInARow] = [spare, model, 0];
      } else {
        await site.waiting(() => sleep(backoffMs(retry, attempt, error.facts.retryAfterMs), undefined, { signal }));
      }
    }
  }
}

function backoffMs({ baseDelayMs, maxDelayMs }: RetryPolicy, attempt: number, retryAfterMs = 0): number {
  const ceiling = Math.min(maxDelayMs, baseDelayMs * 2 ** (attempt - 1));
  return Math.max(Math.min(retryAfterMs, maxDelayMs), ceiling * (0.5 + Math.random() / 2));
}
