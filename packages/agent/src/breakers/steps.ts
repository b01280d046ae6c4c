import { z } from 'zod';
import { defineSlot } from '../journal/journal.js';
import type { Round } from '../journal/state.js';
import type { AgentContext, Middleware } from '../loop/middleware.js';
import { Stop } from '../loop/stop.js';

export interface StepsOptions {
  /** Default: 40. */
  maxRounds?: number;
  /** The model is told when this many rounds are left. Default: 3. */
  warnAtRoundsLeft?: number;
  /** Default: 8. */
  maxRepairs?: number;
  /** The subjects, such as a game's systems, that this round tried to repair and that still fail. */
  failedRepairs?: (context: AgentContext, round: Round) => readonly string[];
}

/** Failed repairs of each subject in this allowance. */
const repairsSlot = defineSlot({
  key: 'breaker.repairs',
  schema: z.array(z.tuple([z.string(), z.int()])),
  initial: [],
  perAllowance: true,
});

export function stepsBreaker(options: StepsOptions = {}): Middleware {
  const { maxRounds = 40, warnAtRoundsLeft = 3, maxRepairs = 8, failedRepairs } = options;
  return {
    async reasoning(context, next) {
      if (context.state.rounds >= maxRounds) throw new Stop('steps', `All ${maxRounds} rounds are used`);
      await next();
    },
    afterTools(context, round) {
      if (maxRounds - context.state.rounds === warnAtRoundsLeft) {
        context.hint('steps', `Rounds left: ${warnAtRoundsLeft}. Start nothing new, and bring the work to an end.`);
      }
      const subjects = new Set(failedRepairs?.(context, round));
      if (subjects.size === 0) return undefined;
      const counts = new Map(context.get(repairsSlot));
      for (const subject of subjects) counts.set(subject, (counts.get(subject) ?? 0) + 1);
      context.set(repairsSlot, [...counts]);
      for (const [subject, count] of counts) {
        if (count > maxRepairs) throw new Stop('steps', `${subject} still fails after its ${maxRepairs} repairs`);
        if (count === maxRepairs && subjects.has(subject)) {
          context.hint('steps', `All ${maxRepairs} repairs of ${subject} are used. Another failed one stops the run.`);
        }
      }
      return undefined;
    },
  };
}
