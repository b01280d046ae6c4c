import { BudgetScope, type Refusal, type Reservation, type ReserveRequest } from '@ninegate/contracts';
import { LedgerDeniedError } from '@ninegate/platform';
import type { z } from 'zod';
import { keysOf } from '../books/accounts.js';
import type { Books } from '../books/books.js';
import { BLANK_CALL, type Call } from '../books/call.js';
import type { GameTokens } from '../game-tokens/game-tokens.js';
import { noPriceMessage, type PriceList } from '../prices/price-list.js';
import type { Tariffs } from '../prices/tariffs.js';
import { balanceOf, type Budgets } from './budgets.js';
import { grant, type Limited } from './grant.js';

type Request = z.output<typeof ReserveRequest>;

const IDENTITY = ['tenantId', 'userId', 'gameId', 'runId', 'stage', 'agent', 'model'] as const;

const dollars = (micros: number) => `$${(micros / 1e6).toFixed(micros % 10_000 === 0 ? 2 : 4)}`;

function usedUp({ scope, spentMicros, limitMicros }: Limited): Refusal {
  const budget = `The ${scope}'s ${scope === 'user' || scope === 'tenant' ? 'monthly ' : ''}budget`;
  const message = `${budget} of ${dollars(limitMicros ?? 0)} has too little left for the next model call: ${dollars(spentMicros)} is spent.`;
  return { kind: 'refused', cause: scope, message };
}

function assertRepeat(call: Call, request: Request): void {
  if (IDENTITY.some((field) => call[field] !== request[field]) || call.maxTokens > request.maxTokens) {
    throw new LedgerDeniedError(`Attempt ${call.id} was already reserved for another call`);
  }
  if (call.ending !== null || call.gatewayQuota !== null) {
    throw new LedgerDeniedError(`Attempt ${call.id} is over. Each request to a model needs an id of its own`);
  }
}

/** Admits a model call, or not. */
export class Holds {
  constructor(
    private readonly books: Books,
    private readonly budgets: Budgets,
    private readonly prices: PriceList,
    private readonly tariffs: Tariffs,
    private readonly tokens?: GameTokens,
  ) {}

  async reserve(request: Request): Promise<Reservation> {
    const { attemptId, model } = request;
    const tariff = await this.prices.tariffOf(model);
    if (!tariff) return { kind: 'refused', cause: 'price', message: noPriceMessage(model) };
    const tariffId = await this.tariffs.save(tariff);
    const token = tariff.source === 'list' ? undefined : await this.tokens?.forGame(request);
    const month = this.budgets.month();

    const scope = { callIds: [attemptId], accounts: keysOf({ ...request, month }) };
    const result = await this.books.change(scope, (books) => {
      const limited = (scope: BudgetScope) => this.budgets.limited(books, request, month, scope);
      let call = books.call(attemptId);
      if (call) {
        assertRepeat(call, request);
      } else {
        const granted = grant(request, tariff, BudgetScope.options.map(limited));
        if (granted.kind !== 'granted') return granted;
        call = {
          ...BLANK_CALL,
          ...Object.fromEntries(IDENTITY.map((field) => [field, request[field]])),
          id: attemptId,
          tariffId,
          tokenName: token?.name ?? null,
          month,
          maxTokens: granted.maxTokens,
          ceilingQuota: granted.ceilingQuota,
          reservedMs: books.nowMs,
          endMs: books.nowMs + request.timeoutMs,
        };
        books.write(call, 'reserved');
      }
      return { kind: 'held' as const, call, run: balanceOf(limited('run')) };
    });
    if (result.kind !== 'held') {
      return result.kind === 'wait' ? { kind: 'wait', scope: result.budget.scope } : usedUp(result.budget);
    }

    const { maxTokens, ceilingQuota, tokenName } = result.call;
    // A repeated attempt keeps the token that it was first given.
    const apiKey = tokenName === token?.name ? token.key : tokenName ? await this.tokens?.keyOf(tokenName) : undefined;
    const held = { attemptId, maxTokens, ceilingQuota, tariff: this.tariffs.get(result.call.tariffId) };
    return { kind: 'held', ...held, run: result.run, apiKey };
  }
}
