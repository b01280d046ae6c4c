import type { BudgetScope, Tariff } from '@ninegate/contracts';
import { ceilingOf } from '@ninegate/platform';
import { type Account, microsOf } from '../books/accounts.js';

export type Limited = Pick<Account, 'spentMicros' | 'heldMicros' | 'limitMicros'> & { scope: BudgetScope };

export type Grant =
  { kind: 'granted'; maxTokens: number; ceilingQuota: number } | { kind: 'wait' | 'refused'; budget: Limited };

interface Wanted {
  inputTokens: number;
  maxTokens: number;
  minTokens: number;
}

const unspent = ({ limitMicros, spentMicros }: Limited) => Math.max(0, (limitMicros ?? Infinity) - spentMicros);
const free = (budget: Limited) => Math.max(0, unspent(budget) - budget.heldMicros);

/** The largest `max_tokens` whose worst case fits in every budget. */
export function grant(wanted: Wanted, tariff: Tariff, budgets: Limited[]): Grant {
  const ceiling = (maxTokens: number) => ceilingOf(tariff, wanted.inputTokens, maxTokens);
  const micros = (maxTokens: number) => microsOf(ceiling(maxTokens), tariff);
  const room = Math.min(...budgets.map(free));
  let [fits, tooMany] = [wanted.maxTokens, wanted.maxTokens + 1];

  if (micros(fits) > room) {
    fits = Math.min(wanted.minTokens, wanted.maxTokens);
    const least = micros(fits);
    const usedUp = budgets.find((budget) => least > unspent(budget));
    if (usedUp) return { kind: 'refused', budget: usedUp };
    const crowded = budgets.find((budget) => least > free(budget));
    if (crowded) return { kind: 'wait', budget: crowded };
  }
  while (tooMany - fits > 1) {
    const middle = Math.floor((fits + tooMany) / 2);
    if (micros(middle) <= room) fits = middle;
    else tooMany = middle;
  }
  return { kind: 'granted', maxTokens: fits, ceilingQuota: ceiling(fits) };
}
