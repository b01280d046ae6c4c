import { createHash } from 'node:crypto';
import { z } from 'zod';
import { defineSlot } from '../journal/journal.js';
import type { Round } from '../journal/state.js';
import type { AgentContext, Middleware } from '../loop/middleware.js';
import { Stop } from '../loop/stop.js';

export interface StuckOptions {
  /**
   * Where the work stands after a round. A value not seen before is progress, so returning to an earlier
   * state is not. Undefined means that the round says nothing either way. Default: `roundSignature`.
   */
  signature?: (context: AgentContext, round: Round) => string | undefined | Promise<string | undefined>;
  /** Rounds in a row without progress before the nudge. Default: 3. */
  nudgeAfter?: number;
  /** And before the stop. Default: two more. */
  stopAfter?: number;
  nudge?: string;
  /** Tells apart several stuck breakers on one agent. */
  key?: string;
}

const REMEMBERED_SIGNATURES = 40;
const NUDGE =
  'Your last rounds made no progress: they led back to a state seen before. Find out why, and try a different approach.';

/** The same calls with the same results. */
export function roundSignature({ calls, results }: Round): string {
  return JSON.stringify([calls.map(({ name, input }) => [name, input]), results.map(({ content }) => content)]);
}

/** Judges only rounds whose tools ran, so a provider's outage can never look like being stuck. */
export function stuckBreaker(options: StuckOptions = {}): Middleware {
  const { nudgeAfter = 3, stopAfter = nudgeAfter + 2, nudge = NUDGE, key = 'progress' } = options;
  const slot = defineSlot({
    key: `breaker.stuck.${key}`,
    schema: z.object({ seen: z.array(z.string()), stalled: z.int() }),
    initial: { seen: [], stalled: 0 },
    perAllowance: true,
  });
  return {
    async afterTools(context, round) {
      const signature = options.signature ? await options.signature(context, round) : roundSignature(round);
      if (signature === undefined) return undefined;
      const hash = createHash('sha256').update(signature).digest('base64url').slice(0, 10);
      const { seen, stalled } = context.get(slot);
      const now = seen.includes(hash)
        ? { seen, stalled: stalled + 1 }
        : { seen: [...seen, hash].slice(-REMEMBERED_SIGNATURES), stalled: 0 };
      context.set(slot, now);
      if (now.stalled === nudgeAfter) context.hint('stuck', nudge);
      else if (now.stalled >= stopAfter) throw new Stop('stuck', `${now.stalled} rounds in a row made no progress`);
      return undefined;
    },
  };
}
