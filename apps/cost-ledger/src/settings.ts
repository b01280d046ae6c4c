import { BudgetUsd, TimeZone } from '@ninegate/contracts';
import { LedgerSettings, Port, type Settings } from '@ninegate/platform';
import { z } from 'zod';

const Usd = z.coerce.number().pipe(BudgetUsd);
const Seconds = z.coerce.number().positive().max(2_000_000);
const PerMillion = z.number().min(0).max(1e6);

export const UsdPrice = z.strictObject({
  input: PerMillion,
  output: PerMillion,
  cacheRead: PerMillion.optional(),
  cacheWrite: PerMillion.optional(),
});
export type UsdPrice = z.infer<typeof UsdPrice>;

const PriceList = z
  .string()
  .default('{}')
  .transform((text, context) => {
    try {
      return new Map(Object.entries(z.record(z.string(), UsdPrice).parse(JSON.parse(text))));
    } catch {
      context.addIssue('expected USD per million tokens, as in {"my-model":{"input":0.3,"output":1.2}}');
      return z.NEVER;
    }
  });

const CostLedgerSettings = LedgerSettings.extend({
  NINEGATE_HOST: z.string().default('127.0.0.1'),
  NINEGATE_FINANCE_PORT: Port.default(8081),
  NINEGATE_FINANCE_KEY: z
    .string()
    .transform((keys) => keys.split(',').map((key) => key.trim()))
    .pipe(z.array(z.string().min(16))),
  NINEGATE_TIME_ZONE: TimeZone.default('UTC'),
  NINEGATE_RUN_BUDGET_USD: Usd.default(5),
  NINEGATE_GAME_BUDGET_USD: Usd.optional(),
  NINEGATE_USER_BUDGET_USD: Usd.optional(),
  NINEGATE_TENANT_BUDGET_USD: Usd.optional(),
  NINEGATE_MODEL_PRICES: PriceList,
  NINEGATE_CNY_PER_USD: z.coerce.number().positive().max(1e6).default(7.3),
});

const NewApiSettings = z.object({
  NINEGATE_NEWAPI_URL: z.url({ protocol: /^https?$/ }),
  NINEGATE_NEWAPI_ACCESS_TOKEN: z.string().regex(/^[!-~]+$/, 'expected no spaces'),
  NINEGATE_NEWAPI_USER_ID: z.coerce.number().int().positive(),
  NINEGATE_NEWAPI_GROUP: z.string().default('default'),
  NINEGATE_NEWAPI_TOKEN_NAME: z.string().optional(),
  NINEGATE_NEWAPI_PRICE_CEILINGS: PriceList,
  NINEGATE_NEWAPI_GAME_TOKENS: z.coerce.number().int().min(0).max(100_000).default(0),
  NINEGATE_NEWAPI_TOKEN_IDLE_S: Seconds.default(3600),
  NINEGATE_NEWAPI_INTERVAL_S: Seconds.default(60),
  NINEGATE_NEWAPI_OVERLAP_S: Seconds.default(120),
  NINEGATE_NEWAPI_GRACE_S: Seconds.default(600),
});
export type NewApiSettings = z.infer<typeof NewApiSettings>;

export type CostLedgerSettings = z.infer<typeof CostLedgerSettings> & { newApi?: NewApiSettings };

/** Any one new-api setting chooses new-api, so that a half-configured ledger fails rather than book estimates. */
export function readSettings(settings: Settings): CostLedgerSettings {
  const usesNewApi = Object.keys(settings.env).some((name) => name.startsWith('NINEGATE_NEWAPI_'));
  return { ...settings.read(CostLedgerSettings), newApi: usesNewApi ? settings.read(NewApiSettings) : undefined };
}
