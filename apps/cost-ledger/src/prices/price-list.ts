import { RECORDED_MODEL, type Tariff } from '@ninegate/contracts';
import Big from 'big.js';
import type { CostLedgerSettings, UsdPrice } from '../settings.js';

export type Rates = Pick<Tariff, 'quotaPerUsd' | 'cnyPerUsd'>;

export interface PriceList {
  tariffOf(model: string): Promise<Tariff | undefined>;
}

export const noPriceMessage = (model: string) =>
  `The model ${model} has no price, so it is not called. Give it one in NINEGATE_MODEL_PRICES or, ` +
  'if you use new-api, there or in NINEGATE_NEWAPI_PRICE_CEILINGS.';

const FREE: UsdPrice = { input: 0, output: 0 };
const DEEPSEEK_FLASH: UsdPrice = { input: 0.3, output: 1.2, cacheRead: 0.006 };

/** The makers' list prices in USD per million tokens. DeepSeek's are its peak-hour ones, so a budget holds all day. */
const LIST_PRICES = new Map<string, UsdPrice & Pick<Tariff, 'longInput'>>([
  ['MiniMax-M3', { input: 0.3, output: 1.2, cacheRead: 0.06, longInput: { aboveTokens: 512_000, factor: 2 } }],
  ['deepseek-flash', DEEPSEEK_FLASH],
  ['deepseek-v4-flash', DEEPSEEK_FLASH],
  ['deepseek-v4-pro', { input: 1.32, output: 3.96, cacheRead: 0.044 }],
]);

export function tariffFromUsd(source: Tariff['source'], price: UsdPrice, rates: Rates): Tariff {
  const quota = (usdPerMillion: number) => Big(usdPerMillion).times(rates.quotaPerUsd).div(1e6).toFixed();
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  return {
    source,
    quotaPerToken: {
      input: quota(input),
      output: quota(output),
      cacheRead: quota(cacheRead),
      cacheWrite: quota(cacheWrite),
    },
    ...rates,
  };
}

/** Without new-api, quota keeps new-api's default worth. */
const ownRates = (settings: CostLedgerSettings) => ({ quotaPerUsd: 500_000, cnyPerUsd: settings.NINEGATE_CNY_PER_USD });

export function directPrices(settings: CostLedgerSettings): PriceList {
  return {
    async tariffOf(model) {
      const configured = settings.NINEGATE_MODEL_PRICES.get(model);
      if (configured) return tariffFromUsd('list', configured, ownRates(settings));
      const listed = LIST_PRICES.get(model);
      return listed && { ...tariffFromUsd('list', listed, ownRates(settings)), longInput: listed.longInput };
    },
  };
}

/** A replay never reaches a provider, so it is free whatever the prices are, and whether or not they can be read. */
export const withFreeRecording = (prices: PriceList, settings: CostLedgerSettings): PriceList => ({
  tariffOf: async (model) =>
    model === RECORDED_MODEL ? tariffFromUsd('list', FREE, ownRates(settings)) : prices.tariffOf(model),
});
