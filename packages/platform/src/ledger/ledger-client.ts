import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Amount,
  type BalanceRequest,
  type Balances,
  type CallEnding,
  CallReport,
  type CostQuery,
  type CostReport,
  type DifferencePage,
  type DifferenceQuery,
  type GameReport,
  GatewayRequestId,
  type Hold,
  LEDGER_QUEUE,
  LedgerReport,
  type Refusal,
  type Reservation,
  type ReserveRequest,
  type VerifierReport,
} from '@ninegate/contracts';
import { z } from 'zod';
import type { Queues } from '../queues/queues.js';
import { SecretSettings, type Settings } from '../settings/settings.js';
import { LedgerLine, LedgerUnavailableError } from './ledger-line.js';
import { amountOf, isKnownUsage, quotaOf } from './pricing.js';

const MOST_CARRIED = 200;
const RETRY_MS = { first: 50, longest: 1000 };

/** A report is money, so it outlasts a week without the database. */
const REPORT_JOB = { attempts: 120_000, backoff: 5000, removeOnComplete: true, removeOnFail: 1000 };

export const LedgerSettings = SecretSettings.extend({
  NINEGATE_LEDGER_URL: z.url({ protocol: /^tcp$/ }).regex(/:\d+$/, 'expected tcp://host:port'),
});

export class LedgerClient {
  readonly #line: LedgerLine;
  readonly #requestIds = new WeakMap<Hold, string>();
  #settled: CallReport[] = [];

  constructor(
    settings: Settings,
    private readonly queues: Queues,
  ) {
    const { NINEGATE_LEDGER_URL, NINEGATE_SECRET } = settings.read(LedgerSettings);
    this.#line = new LedgerLine(NINEGATE_LEDGER_URL, NINEGATE_SECRET);
  }

  /** Asks once. Repeating an attempt id gives its hold again. */
  reserve(call: ReserveRequest): Promise<Reservation> {
    return this.#carrying((settled) => this.#line.call('reserve', { call, settled }));
  }

  /** Reserves, waiting for as long as other holds are in the way or the ledger is down. */
  async waitForHold(call: ReserveRequest, signal: AbortSignal): Promise<Hold | Refusal> {
    for (let pauseMs = RETRY_MS.first; ; pauseMs = Math.min(pauseMs * 2, RETRY_MS.longest)) {
      signal.throwIfAborted();
      try {
        const reservation = await this.reserve(call);
        if (reservation.kind !== 'wait') return reservation;
      } catch (error) {
        if (!(error instanceof LedgerUnavailableError)) throw error;
      }
      await sleep(pauseMs, undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }

  /** Takes the `X-Oneapi-Request-Id` header as soon as it arrives, also from an error response. */
  async identify(hold: Hold, requestId: string): Promise<void> {
    // A garbled header must not fail a call that is already being paid for.
    if (!GatewayRequestId.safeParse(requestId).success) return;
    this.#requestIds.set(hold, requestId);
    await this.#report({ kind: 'call', attemptId: hold.attemptId, requestId });
  }

  /** Gives what the call counts against the budget: for an aborted one, its worst case until new-api says. */
  async settle(hold: Hold, given: CallEnding): Promise<Amount> {
    const ending: CallEnding = given.kind === 'completed' && !isKnownUsage(given.usage) ? { kind: 'aborted' } : given;
    const requestId = this.#requestIds.get(hold);
    const report = CallReport.parse({ kind: 'call', attemptId: hold.attemptId, requestId, ending });
    this.#settled = [...this.#settled.slice(1 - MOST_CARRIED), report];
    await this.#report(report);

    if (ending.kind === 'completed') return amountOf(hold.tariff, quotaOf(hold.tariff, ending.usage));
    return amountOf(hold.tariff, ending.kind === 'aborted' ? hold.ceilingQuota : 0);
  }

  balance(payer: BalanceRequest): Promise<Balances> {
    return this.#carrying((settled) => this.#line.call('balance', { payer, settled }));
  }

  describeGame(game: Omit<GameReport, 'kind'>): Promise<void> {
    return this.#report({ kind: 'game', ...game });
  }

  recordVerifierTime(play: Omit<VerifierReport, 'kind'>): Promise<void> {
    return this.#report({ kind: 'verifier', ...play });
  }

  costs(query: CostQuery): Promise<CostReport> {
    return this.#line.call('costs', query);
  }

  differences(query: DifferenceQuery): Promise<DifferencePage> {
    return this.#line.call('differences', query);
  }

  /** Closes the connection. Nest calls it when the client is a provider. */
  onApplicationShutdown(): void {
    this.#line.close();
  }

  /** Settlements also ride with the next call, which is why an emptied Redis does not lose them. */
  async #carrying<Reply>(call: (settled: CallReport[]) => Promise<Reply>): Promise<Reply> {
    const settled = this.#settled.splice(0);
    try {
      return await call(settled);
    } catch (error) {
      this.#settled = [...settled, ...this.#settled].slice(-MOST_CARRIED);
      throw error;
    }
  }

  async #report(report: LedgerReport): Promise<void> {
    await this.queues.queue(LEDGER_QUEUE).add(report.kind, LedgerReport.parse(report), REPORT_JOB);
  }
}
