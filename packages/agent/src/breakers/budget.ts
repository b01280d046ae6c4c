import { z } from 'zod';
import { defineSlot } from '../journal/journal.js';
import type { Middleware } from '../loop/middleware.js';
import { type Meter, runMetered } from '../model/meter.js';

export interface BudgetOptions {
  meter: Meter;
  /** Asked before each round until it says yes; the model is then told once to wrap up. */
  isLow?: () => boolean | Promise<boolean>;
  warning?: string;
}

const warned = defineSlot({ key: 'breaker.budget', schema: z.boolean(), initial: false, perAllowance: true });
const WARNING =
  'The budget is nearly spent. Start nothing new, and bring the work to an end in as few rounds as you can.';

/** Passes every attempt of every model call through the meter, and stops when the meter refuses. */
export function budgetBreaker({ meter, isLow, warning = WARNING }: BudgetOptions): Middleware {
  return {
    async reasoning(context, next) {
      if (!context.get(warned) && (await isLow?.())) {
        context.set(warned, true);
        context.hint('budget', warning);
      }
      await next();
    },
    modelCall: (context, attempt, next) =>
      runMetered({ reserve: (call, signal) => context.waiting(() => meter.reserve(call, signal)) }, attempt, next),
  };
}
