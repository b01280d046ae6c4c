import type { Amount, BilledTokens, Tariff } from '@ninegate/contracts';
import Big from 'big.js';

const wholeQuota = (quota: Big) => quota.round(0, Big.roundHalfUp).toNumber();

/** new-api's arithmetic: decimal, rounded once, and at least 1 unless the model is free. */
export function quotaOf(tariff: Tariff, usage: BilledTokens): number {
  if (usage.input + usage.output === 0) return 0;
  if (tariff.quotaPerCall) return wholeQuota(Big(tariff.quotaPerCall));

  const { quotaPerToken, longInput } = tariff;
  const isLong = longInput && usage.input + usage.cacheRead + usage.cacheWrite > longInput.aboveTokens;
  const exact = (['input', 'output', 'cacheRead', 'cacheWrite'] as const)
    .reduce((sum, kind) => sum.plus(Big(quotaPerToken[kind]).times(usage[kind])), Big(0))
    .times(isLong ? longInput.factor : 1);
  return Math.max(wholeQuota(exact), Number(quotaPerToken.input) > 0 ? 1 : 0);
}

/** The most that a call can cost: every input token at its dearest rate, and the output used to the end. */
export function ceilingOf(tariff: Tariff, inputTokens: number, maxTokens: number): number {
  const usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: maxTokens };
  return Math.max(
    ...['input', 'cacheRead', 'cacheWrite'].map((kind) => quotaOf(tariff, { ...usage, [kind]: inputTokens })),
  );
}

export function amountOf(tariff: Tariff, quota: number): Amount {
  const usd = Big(quota).div(tariff.quotaPerUsd);
  return { quota, usd: usd.round(9).toNumber(), cny: usd.times(tariff.cnyPerUsd).round(9).toNumber() };
}

/** A reply that reports no tokens at all has an unknown cost, not none. */
export const isKnownUsage = (usage: BilledTokens) => Object.values(usage).some((tokens) => tokens > 0);
