import { z } from 'zod';
import { defineSlot, readSlot } from '../journal/journal.js';
import type { AgentState } from '../journal/state.js';
import type { AgentContext, Middleware } from '../loop/middleware.js';
import { Stop } from '../loop/stop.js';

export interface TimeOptions {
  /** For one attempt of a model call, or one tool call. */
  stepMs?: number;
  /** For the whole allowance, across pauses and restarts. */
  runMs: number;
  /** Tells apart several time breakers on one agent. */
  key?: string;
}

/** The longest delay that `setTimeout` takes; beyond it, it fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Counts only the time during which nothing is waiting, and aborts when a deadline on that count passes. */
class WorkClock {
  private waits = 0;
  private since = performance.now();
  private timer?: NodeJS.Timeout;
  private readonly deadlines = new Set<{ atMs: number; detail: string }>();

  constructor(
    private countedMs: number,
    private readonly context: AgentContext,
  ) {}

  get elapsedMs(): number {
    return this.countedMs + (this.waits > 0 ? 0 : performance.now() - this.since);
  }

  async within<Value>(limitMs: number, detail: string, work: () => Promise<Value>): Promise<Value> {
    if (limitMs <= 0) throw new Stop('timeout', detail);
    const deadline = { atMs: this.elapsedMs + limitMs, detail };
    this.update(() => this.deadlines.add(deadline));
    return work().finally(() => this.update(() => this.deadlines.delete(deadline)));
  }

  paused<Value>(wait: () => Promise<Value>): Promise<Value> {
    this.update(() => (this.waits += 1));
    return wait().finally(() => this.update(() => (this.waits -= 1)));
  }

  private update(change: () => void): void {
    this.countedMs = this.elapsedMs;
    this.since = performance.now();
    change();
    clearTimeout(this.timer);
    const [next] = [...this.deadlines].sort((a, b) => a.atMs - b.atMs);
    if (!next || this.waits > 0) return;
    const delayMs = Math.min(Math.max(0, next.atMs - this.countedMs), MAX_TIMER_MS);
    this.timer = setTimeout(() => this.context.abort(new Stop('timeout', next.detail)), delayMs);
  }
}

function spentSlot(key: string) {
  return defineSlot({ key: `breaker.time.${key}`, schema: z.number(), initial: 0, perAllowance: true });
}

/** The time counted against this allowance, as of the last model or tool call. */
export function timeSpentMs(state: Readonly<AgentState>, key = 'run'): number {
  return readSlot(state, spentSlot(key));
}

export function timeBreaker({ stepMs = Infinity, runMs, key = 'run' }: TimeOptions): Middleware {
  const spent = spentSlot(key);
  // One breaker can serve several agents at once, such as a team's members.
  const clocks = new WeakMap<AgentContext, WorkClock>();

  async function timed<Value>(context: AgentContext, limitMs: number, detail: string, work: () => Promise<Value>) {
    const clock = clocks.get(context) ?? new WorkClock(context.get(spent), context);
    clocks.set(context, clock);
    try {
      return await clock.within(limitMs, detail, work);
    } finally {
      context.set(spent, Math.round(clock.elapsedMs));
    }
  }

  return {
    reply: (context, next) => timed(context, runMs - context.get(spent), `The run took over ${runMs / 1000} s`, next),
    modelCall: (context, attempt, next) =>
      timed(context, stepMs, `A call to ${attempt.model.name} took over ${stepMs / 1000} s`, () => next(attempt)),
    toolCall: (context, call, next) => timed(context, stepMs, `${call.name} took over ${stepMs / 1000} s`, next),
    waiting: (context, next) => clocks.get(context)?.paused(next) ?? next(),
  };
}
