import type { BilledTokens, CallReport, Tariff } from '@ninegate/contracts';
import { isKnownUsage, quotaOf } from '@ninegate/platform';

export const NO_TOKENS = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
export type TokenCounts = typeof NO_TOKENS;

/** The facts about one model call. What it costs follows from them alone, in whatever order they arrived. */
export interface Call extends TokenCounts {
  id: string;
  /** These are empty where a charge of new-api's cannot be attributed. */
  tenantId: string;
  userId: string;
  gameId: string;
  runId: string;
  stage: string;
  agent: string;
  model: string;
  tariffId: string;
  /** The game's own token, if the call was sent with it. */
  tokenName: string | null;
  /** The month whose user and tenant budgets it counts against. */
  month: string;
  maxTokens: number;
  ceilingQuota: number;
  reservedMs: number;
  /** When it ended or, until then, when its hold expires. */
  endMs: number;
  /** `unseen` is a charge that only new-api knows of. */
  ending: 'completed' | 'aborted' | 'rejected' | 'expired' | 'unseen' | null;
  /** As the caller saw it in the response. */
  requestId: string | null;
  /** The request id of the row that is booked on this call, and that row's charge. */
  rowId: string | null;
  gatewayQuota: number | null;
  /** What it means that new-api still has no row. */
  absence: 'missing' | 'uncharged' | null;
  /** The outcome that finance has accepted. A later change of outcome opens the difference again. */
  ruledOutcome: Outcome | null;
  ruledQuota: number | null;
  note: string | null;
}

export const BLANK_CALL: Call = {
  id: '',
  tenantId: '',
  userId: '',
  gameId: '',
  runId: '',
  stage: '',
  agent: '',
  model: '',
  tariffId: '',
  tokenName: null,
  month: '',
  maxTokens: 0,
  ceilingQuota: 0,
  reservedMs: 0,
  endMs: 0,
  ending: null,
  ...NO_TOKENS,
  requestId: null,
  rowId: null,
  gatewayQuota: null,
  absence: null,
  ruledOutcome: null,
  ruledQuota: null,
  note: null,
};

export type Outcome =
  'held' | 'awaiting' | 'estimated' | 'matched' | 'differing' | 'uncharged' | 'missing' | 'gateway-only';

const countsOf = ({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: TokenCounts) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
});

const usageOf = (call: Call): BilledTokens => ({
  input: call.inputTokens,
  output: call.outputTokens,
  cacheRead: call.cacheReadTokens,
  cacheWrite: call.cacheWriteTokens,
});

/** What the caller's own report makes the charge, where that can be worked out. */
export function ownQuotaOf(call: Call, tariff: Tariff): number | null {
  if (call.ending === 'rejected') return 0;
  return call.ending === 'completed' && tariff.source !== 'ceiling' ? quotaOf(tariff, usageOf(call)) : null;
}

export function outcomeOf(call: Call, tariff: Tariff): Outcome {
  if (call.gatewayQuota !== null) {
    if (call.requestId === null) return 'gateway-only';
    // Its row was a guess, and the request id that came since says otherwise.
    if (call.rowId !== call.requestId) return 'awaiting';
    return (ownQuotaOf(call, tariff) ?? call.gatewayQuota) === call.gatewayQuota ? 'matched' : 'differing';
  }
  if (call.ending === null) return 'held';
  return tariff.source === 'list' ? 'estimated' : (call.absence ?? 'awaiting');
}

const NOTHING = { held: 0, cost: 0, estimated: 0, pending: 0 };

function chargeOf(call: Call, tariff: Tariff): typeof NOTHING {
  if (call.gatewayQuota !== null) return { ...NOTHING, cost: call.gatewayQuota };
  if (call.ending === null) return { ...NOTHING, held: call.ceilingQuota };
  if (call.absence === 'uncharged') return NOTHING;

  // With a direct key no row will ever come, so an unknown charge is booked at its worst.
  const estimate = call.ruledQuota ?? ownQuotaOf(call, tariff) ?? (tariff.source === 'list' ? call.ceilingQuota : null);
  if (estimate !== null) return { ...NOTHING, cost: estimate, estimated: estimate };
  return { ...NOTHING, pending: call.ending === 'completed' ? quotaOf(tariff, usageOf(call)) : call.ceilingQuota };
}

/** All that a call adds to budgets and totals, in quota. */
export function standingOf(call: Call, tariff: Tariff) {
  const usage = usageOf(call);
  const uncached = { ...usage, input: usage.input + usage.cacheRead, cacheRead: 0 };
  const saves = usage.cacheRead > 0 && tariff.source !== 'ceiling';
  const isCall = call.model !== '' && (call.gatewayQuota !== null || (call.ending ?? 'unseen') !== 'unseen');
  return {
    ...chargeOf(call, tariff),
    cacheSavings: saves ? quotaOf(tariff, uncached) - quotaOf(tariff, usage) : 0,
    calls: isCall ? 1 : 0,
    ...countsOf(call),
  };
}

/** The first word on each fact stands. Only an expiry, which was a guess, gives way to a late report. */
export function withReport(call: Call, { requestId, ending }: CallReport, nowMs: number): Call {
  let next = call;
  if (requestId && call.requestId === null) next = { ...next, requestId, absence: null };
  if (ending && (call.ending === null || call.ending === 'expired')) {
    next = { ...next, ending: ending.kind, endMs: nowMs, absence: null };
    if (ending.kind !== 'completed') return next;
    if (!isKnownUsage(ending.usage)) return { ...next, ending: 'aborted' };
    const { input, output, cacheRead, cacheWrite } = ending.usage;
    next = {
      ...next,
      inputTokens: input,
      outputTokens: output,
      cacheReadTokens: cacheRead,
      cacheWriteTokens: cacheWrite,
    };
  }
  return next;
}

/** A call that reported its own usage keeps it. Any other takes the row's, or none when its row is taken away. */
export function withRow(
  call: Call,
  row: (TokenCounts & { requestId: string; quota: number; createdMs: number }) | null,
): Call {
  const counts = call.ending === 'completed' ? {} : countsOf(row ?? NO_TOKENS);
  const absence = !row && call.ending === 'unseen' ? 'uncharged' : null;
  const endMs = row && call.ending === null ? row.createdMs : call.endMs;
  return { ...call, ...counts, endMs, rowId: row?.requestId ?? null, gatewayQuota: row?.quota ?? null, absence };
}
