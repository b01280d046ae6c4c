import { z } from 'zod';
import { Id, Owner } from './primitives.js';

export const LEDGER_QUEUE = 'ledger';

/** The model name of a replayed run, which costs nothing. */
export const RECORDED_MODEL = 'recording';

const Label = z.string().min(1).max(100);
const Tokens = z.int().min(0).max(100_000_000);
const Decimal = z.string().regex(/^\d+(\.\d+)?$/);
export const BudgetUsd = z.number().min(0).max(1e9);

/** `input` leaves out what was read from or written to the cache, as the Anthropic format does. */
export const BilledTokens = z.object({ input: Tokens, output: Tokens, cacheRead: Tokens, cacheWrite: Tokens });
export type BilledTokens = z.infer<typeof BilledTokens>;

/** What a model cost at one time. */
export const Tariff = z.object({
  /** `gateway` is new-api's own price, `ceiling` a bound on a price that only new-api can work out. */
  source: z.enum(['gateway', 'ceiling', 'list']),
  quotaPerToken: z.object({ input: Decimal, output: Decimal, cacheRead: Decimal, cacheWrite: Decimal }),
  quotaPerCall: Decimal.optional(),
  /** Past this much input, the whole call costs `factor` times as much. */
  longInput: z.object({ aboveTokens: Tokens, factor: z.number() }).optional(),
  quotaPerUsd: z.number().positive(),
  cnyPerUsd: z.number().positive(),
});
export type Tariff = z.infer<typeof Tariff>;

export const Amount = z.object({ quota: z.int(), usd: z.number(), cny: z.number() }).meta({ id: 'Amount' });
export type Amount = z.infer<typeof Amount>;

export const BudgetScope = z.enum(['run', 'game', 'user', 'tenant']);
export type BudgetScope = z.infer<typeof BudgetScope>;

export const Balance = z
  .object({
    scope: BudgetScope,
    /** Includes the worst case of each call whose charge is not yet known. */
    spentUsd: z.number(),
    /** The worst case of the calls now in flight. */
    heldUsd: z.number(),
    limitUsd: z.number().nullable(),
  })
  .meta({ id: 'Balance' });
export type Balance = z.infer<typeof Balance>;

export const Payer = Owner.extend({ gameId: Id, runId: Id });
export type Payer = z.infer<typeof Payer>;

export const BalanceRequest = Payer.extend({ runBudgetUsd: BudgetUsd.optional() });
export type BalanceRequest = z.infer<typeof BalanceRequest>;

export const Balances = z.record(BudgetScope, Balance);
export type Balances = z.infer<typeof Balances>;

export const ReserveRequest = BalanceRequest.extend({
  /** New for every request to the model, retries included. */
  attemptId: Id,
  stage: Label,
  agent: Label,
  model: Label,
  /** No fewer than the request has. */
  inputTokens: Tokens,
  maxTokens: Tokens.min(1),
  /** The least `max_tokens` that is still worth a call. */
  minTokens: Tokens.min(1),
  /** After this long unsettled, the caller is taken for dead and the call for aborted. */
  timeoutMs: z.int().min(1).max(86_400_000).default(900_000),
});
export type ReserveRequest = z.input<typeof ReserveRequest>;

export const Hold = z.object({
  kind: z.literal('held'),
  attemptId: Id,
  maxTokens: Tokens,
  /** The most that the call can cost. */
  ceilingQuota: z.int(),
  tariff: Tariff,
  run: Balance,
  /** The game's own new-api token, to be sent in place of the shared key. */
  apiKey: z.string().optional(),
});
export type Hold = z.infer<typeof Hold>;

export const Refusal = z.object({
  kind: z.literal('refused'),
  /** The budget that is used up, or `price` for a model that has none. */
  cause: z.enum([...BudgetScope.options, 'price']),
  message: z.string(),
});
export type Refusal = z.infer<typeof Refusal>;

export const Reservation = z.discriminatedUnion('kind', [
  Hold,
  z.object({ kind: z.literal('wait'), scope: BudgetScope }),
  Refusal,
]);
export type Reservation = z.infer<typeof Reservation>;

export const CallEnding = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('completed'), usage: BilledTokens }),
  /** Sent, and not read to its end: a cut stream, a timeout, a cancellation, no response at all. */
  z.object({ kind: z.literal('aborted') }),
  /** Answered with an HTTP error status, or certainly never sent. */
  z.object({ kind: z.literal('rejected') }),
]);
export type CallEnding = z.infer<typeof CallEnding>;

export const GatewayRequestId = z.string().min(1).max(128);

export const CallReport = z.object({
  kind: z.literal('call'),
  attemptId: Id,
  requestId: GatewayRequestId.optional(),
  ending: CallEnding.optional(),
});
export type CallReport = z.infer<typeof CallReport>;

export const GameReport = z.object({
  kind: z.literal('game'),
  gameId: Id,
  title: z.string().max(1000).optional(),
  delivered: z.object({ runId: Id, version: z.int().positive() }).optional(),
});
export type GameReport = z.infer<typeof GameReport>;

export const VerifierReport = Owner.extend({
  kind: z.literal('verifier'),
  /** One for each time that a project is really played. */
  playId: Id,
  gameId: Id,
  runId: Id.optional(),
  busyMs: z.int().min(0).max(86_400_000),
});
export type VerifierReport = z.infer<typeof VerifierReport>;

/** What the ledger's queue carries. Reports may arrive twice and in any order. */
export const LedgerReport = z.discriminatedUnion('kind', [CallReport, GameReport, VerifierReport]);
export type LedgerReport = z.infer<typeof LedgerReport>;

export const CostDimension = z.enum(['tenant', 'user', 'game', 'version', 'run', 'stage', 'model', 'day', 'month']);
export type CostDimension = z.infer<typeof CostDimension>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const TimeZone = z.string().max(64).refine(isTimeZone, 'expected a time zone such as Asia/Shanghai');

const Whose = Owner.extend({ gameId: Id, runId: Id }).partial();

export const CostQuery = Whose.extend({
  by: z.array(CostDimension).max(9).default([]),
  from: z.iso.date().optional().describe('The first day, in the time zone'),
  to: z.iso.date().optional().describe('The last day, included'),
  timeZone: TimeZone.optional().describe("An IANA name. By default, the ledger's own"),
});
export type CostQuery = z.input<typeof CostQuery>;

export const CostFigures = z
  .object({
    cost: Amount,
    estimated: Amount.describe('The part of the cost that no row of new-api confirms'),
    pending: Amount.describe('On top of the cost: the most that calls of unknown charge can come to'),
    cacheSavings: Amount.describe('What the cached input would have cost more at the full price'),
    calls: z.int(),
    tokens: z.object({ input: z.int(), output: z.int(), cacheRead: z.int(), cacheWrite: z.int() }),
    verifierSeconds: z.number(),
  })
  .meta({ id: 'CostFigures' });
export type CostFigures = z.infer<typeof CostFigures>;

/** Has the keys that the query grouped by. Null is cost that belongs to none, such as a run that made no version. */
export const CostRow = CostFigures.extend({
  tenant: z.string().nullish(),
  user: z.string().nullish(),
  game: z.string().nullish(),
  title: z.string().nullish(),
  version: z.int().nullish(),
  run: z.string().nullish(),
  stage: z.string().nullish(),
  model: z.string().nullish(),
  day: z.string().optional(),
  month: z.string().optional(),
}).meta({ id: 'CostRow' });
export type CostRow = z.infer<typeof CostRow>;

export const CostReport = z
  .object({
    timeZone: z.string(),
    by: z.array(CostDimension),
    rows: z.array(CostRow),
    total: CostFigures,
    games: z.int().describe('Those that a run worked on'),
    deliveredGames: z.int(),
    costPerDeliveredGame: Amount.nullable().describe('All cost, failures included, over the games delivered'),
  })
  .meta({ id: 'CostReport' });
export type CostReport = z.infer<typeof CostReport>;

export const DifferenceQuery = Whose.extend({
  limit: z.int().min(1).max(1000).default(200),
  after: Id.optional().describe('The `next` of the page before'),
});
export type DifferenceQuery = z.input<typeof DifferenceQuery>;

export const Difference = z
  .object({
    attemptId: Id,
    kind: z.enum(['differing', 'missing', 'gateway-only']),
    at: z.iso.datetime(),
    tenantId: z.string().nullable(),
    userId: z.string().nullable(),
    gameId: Id.nullable(),
    runId: Id.nullable(),
    title: z.string().nullable(),
    model: z.string().nullable(),
    requestId: z.string().nullable(),
    ours: Amount.nullable().describe("From the call's own usage; null if that never arrived"),
    gateway: Amount.nullable().describe('What new-api charged; null if it has no row'),
    difference: Amount.describe("new-api's figure less ours"),
    explanation: z.string(),
  })
  .meta({ id: 'Difference' });
export type Difference = z.infer<typeof Difference>;

export const DifferencePage = z
  .object({ differences: z.array(Difference), next: Id.nullable() })
  .meta({ id: 'DifferencePage' });
export type DifferencePage = z.infer<typeof DifferencePage>;

export const DifferenceRuling = z.strictObject({
  note: z.string().min(1).max(1000),
  requestId: GatewayRequestId.optional().describe('For a missing call: the gateway-only row that was its charge'),
  quota: z.int().min(0).max(1e12).optional().describe('For a missing call that has no row at all: the charge to book'),
});
export type DifferenceRuling = z.infer<typeof DifferenceRuling>;

/** Runs and games are limited for life; users and tenants by the calendar month. */
export const BudgetSubject = z
  .discriminatedUnion('scope', [
    z.object({ scope: z.literal('run'), runId: Id }),
    z.object({ scope: z.literal('game'), gameId: Id }),
    Owner.extend({ scope: z.literal('user') }),
    Owner.pick({ tenantId: true }).extend({ scope: z.literal('tenant') }),
  ])
  .meta({ id: 'BudgetSubject' });
export type BudgetSubject = z.infer<typeof BudgetSubject>;

export const BudgetChange = z.strictObject({
  subject: BudgetSubject,
  limitUsd: BudgetUsd.nullable().describe('Null returns to the default'),
});
export type BudgetChange = z.infer<typeof BudgetChange>;

export const Budget = Balance.extend({ subject: BudgetSubject }).meta({ id: 'Budget' });
export type Budget = z.infer<typeof Budget>;

export const BudgetList = z
  .object({ defaultsUsd: z.record(BudgetScope, z.number().nullable()), budgets: z.array(Budget) })
  .meta({ id: 'BudgetList' });
export type BudgetList = z.infer<typeof BudgetList>;

export const LedgerEntry = z
  .object({
    attemptId: Id,
    at: z.iso.datetime(),
    reason: z.enum(['completed', 'aborted', 'rejected', 'expired', 'reconciled', 'ruled']),
    quota: z.int().describe('What this entry adds to the cost'),
    pendingQuota: z.int().describe('What it adds to the pending amount'),
    runId: Id.nullable(),
    stage: z.string().nullable(),
    agent: z.string().nullable(),
    model: z.string().nullable(),
    requestId: z.string().nullable(),
    outcome: z.string().describe('Where the call stands now'),
    note: z.string().nullable(),
    tariff: Tariff,
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

/** The proof of a game's cost. */
export const GameBooks = z
  .object({
    entries: z.array(LedgerEntry),
    tokens: z.array(
      z.object({ name: z.string(), usedQuota: z.int().nullable().describe("new-api's own count, once closed") }),
    ),
  })
  .meta({ id: 'GameBooks' });
export type GameBooks = z.infer<typeof GameBooks>;

/** Settlements ride along, so that a budget is never judged without what is still in the queue. */
const Settled = z.array(CallReport).max(1000);

/** The ledger's synchronous calls, by message pattern. */
export const LEDGER_CALLS = {
  reserve: { request: z.object({ call: ReserveRequest, settled: Settled }), reply: Reservation },
  balance: { request: z.object({ payer: BalanceRequest, settled: Settled }), reply: Balances },
  costs: { request: CostQuery, reply: CostReport },
  differences: { request: DifferenceQuery, reply: DifferencePage },
} as const;
export type LedgerCall = keyof typeof LEDGER_CALLS;
