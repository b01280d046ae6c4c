import { setTimeout as delay } from 'node:timers/promises';
import type { Meter, MeteredCall, Settlement } from '@ninegate/agent';
import { type BalanceRequest, type CallEnding, newId } from '@ninegate/contracts';
import type { LedgerClient } from '@ninegate/platform';
import type { HostMetrics } from '../hosting/host-metrics.js';

/** Below this, a reply is all thinking and no work. */
const USEFUL_OUTPUT_TOKENS = 4096;
const LOW_BUDGET_SHARE = 0.8;
/** A hold outlives the step limit by this much, so that it is the caller who settles a call that timed out. */
const HOLD_GRACE_MS = 30_000;
const SQUARING_WAIT_MS = 2000;

function endingOf(settlement: Settlement): CallEnding {
  if (settlement.kind !== 'completed') return { kind: settlement.kind };
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = settlement.usage;
  const usage = { input: inputTokens, output: outputTokens, cacheRead: cacheReadTokens, cacheWrite: cacheWriteTokens };
  return { kind: 'completed', usage };
}

const toMicroDollar = (usd: number) => Math.round(usd * 1e6) / 1e6;

/** Puts each model call of one run through the ledger, and keeps the running total that the creator sees. */
export class RunMeter {
  isLow = false;
  private readonly unannouncedUsd = new Map<string, number>();

  constructor(
    private readonly ledger: LedgerClient,
    private readonly metrics: HostMetrics,
    private readonly payer: BalanceRequest,
    private readonly stepMs: number,
    public totalUsd: number,
  ) {}

  /** What the agent has spent since it was last asked, retries and compaction included. */
  takeSpendOf(agent: string): number {
    const usd = this.unannouncedUsd.get(agent) ?? 0;
    this.unannouncedUsd.delete(agent);
    return toMicroDollar(usd);
  }

  /**
   * Takes the ledger's own total. The call also carries the last settlement there, which an emptied Redis could
   * otherwise lose. A ledger that is away does not hold the run up.
   */
  async square(): Promise<void> {
    const asked = this.ledger.balance(this.payer).catch(() => undefined);
    const balances = await Promise.race([asked, delay(SQUARING_WAIT_MS, undefined, { ref: false })]);
    if (balances) this.totalUsd = toMicroDollar(balances.run.spentUsd);
  }

  forStage(stage: string): Meter {
    return { reserve: (call, signal) => this.reserve(stage, call, signal) };
  }

  private async reserve(stage: string, call: MeteredCall, signal: AbortSignal): ReturnType<Meter['reserve']> {
    const { agent, model, maxTokens } = call;
    const hold = await this.ledger.waitForHold(
      {
        ...this.payer,
        attemptId: newId(),
        stage,
        agent,
        model,
        inputTokens: call.inputTokensAtMost,
        maxTokens,
        minTokens: Math.min(maxTokens, USEFUL_OUTPUT_TOKENS),
        timeoutMs: Math.min(Math.ceil(this.stepMs) + HOLD_GRACE_MS, 86_400_000),
      },
      signal,
    );
    if (hold.kind === 'refused') return { kind: 'refused', detail: hold.message };

    // The ledger also knows of calls whose worker died before it could commit them.
    this.totalUsd = Math.max(this.totalUsd, hold.run.spentUsd);
    const limitUsd = hold.run.limitUsd ?? Infinity;
    return {
      kind: 'held',
      maxTokens: hold.maxTokens,
      apiKey: hold.apiKey,
      identify: (requestId) => this.ledger.identify(hold, requestId),
      settle: async (settlement) => {
        const ending = endingOf(settlement);
        const { usd } = await this.ledger.settle(hold, ending);
        this.metrics.countCall(model, stage, ending, usd);
        this.totalUsd = toMicroDollar(this.totalUsd + usd);
        this.unannouncedUsd.set(agent, (this.unannouncedUsd.get(agent) ?? 0) + usd);
        this.isLow = this.totalUsd >= limitUsd * LOW_BUDGET_SHARE || hold.maxTokens < maxTokens / 4;
      },
    };
  }
}
