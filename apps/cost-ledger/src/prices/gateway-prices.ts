import type { Tariff } from '@ninegate/contracts';
import Big from 'big.js';
import { type GatewayPrice, type NewApi, NewApiRefusal } from '../new-api/new-api.js';
import type { NewApiSettings } from '../settings.js';
import { type PriceList, type Rates, tariffFromUsd } from './price-list.js';

/** Prices outlive an outage of new-api's own API, but not for ever. */
const USABLE_FOR_MS = 86_400_000;
const PER_CALL = 1;

interface Sheet {
  rates: Rates;
  tariffs: Map<string, Tariff | undefined>;
  readMs: number;
}

function tariffFromRatios(price: GatewayPrice, groupRatio: number, rates: Rates): Tariff | undefined {
  if (price.billing_mode && price.billing_mode !== 'ratio') return undefined;
  if (price.quota_type === PER_CALL) {
    const quotaPerCall = Big(price.model_price).times(rates.quotaPerUsd).times(groupRatio).toFixed();
    return { ...tariffFromUsd('gateway', { input: 0, output: 0 }, rates), quotaPerCall };
  }
  const times = (ratio: number) => Big(price.model_ratio).times(groupRatio).times(ratio).toFixed();
  return {
    source: 'gateway',
    quotaPerToken: {
      input: times(1),
      output: times(price.completion_ratio),
      cacheRead: times(price.cache_ratio ?? 1),
      cacheWrite: times(price.create_cache_ratio ?? 1.25),
    },
    ...rates,
  };
}

export class GatewayPrices implements PriceList {
  #sheet?: Sheet;
  #reading?: Promise<Sheet>;

  constructor(
    private readonly newApi: NewApi,
    private readonly settings: NewApiSettings,
    private readonly now: () => number,
  ) {}

  async tariffOf(model: string): Promise<Tariff | undefined> {
    const { tariffs, rates } = await this.#current();
    const ceiling = this.settings.NINEGATE_NEWAPI_PRICE_CEILINGS.get(model);
    return tariffs.get(model) ?? (ceiling && tariffFromUsd('ceiling', ceiling, rates));
  }

  /** For a charge that is known only by its amount. */
  async unpriced(): Promise<Tariff> {
    return tariffFromUsd('ceiling', { input: 0, output: 0 }, (await this.#current()).rates);
  }

  refresh(): Promise<Sheet> {
    return (this.#reading ??= this.#read().finally(() => (this.#reading = undefined)));
  }

  async #current(): Promise<Sheet> {
    return this.#usable() ?? this.refresh();
  }

  #usable(): Sheet | undefined {
    return this.#sheet && this.now() - this.#sheet.readMs < USABLE_FOR_MS ? this.#sheet : undefined;
  }

  async #read(): Promise<Sheet> {
    const rates = await this.newApi.rates();
    const pricing = await this.newApi.pricing().catch((error: unknown) => {
      // An operator may hide the price page, which leaves the ceilings. A passing fault looks the same, so prices
      // that were read stay in use.
      if (!(error instanceof NewApiRefusal) || this.#usable()?.tariffs.size) throw error;
    });
    const groupRatio = pricing?.group_ratio[this.settings.NINEGATE_NEWAPI_GROUP];
    const tariffs: Sheet['tariffs'] = new Map();
    if (pricing && groupRatio !== undefined) {
      for (const price of pricing.data) tariffs.set(price.model_name, tariffFromRatios(price, groupRatio, rates));
    }
    return (this.#sheet = { rates, tariffs, readMs: this.now() });
  }
}
