import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { NewApiSettings } from '../settings.js';
import { ConsumeRow } from './consume-row.js';

/** new-api's cap, which it applies without a word. */
const PAGE_SIZE = 100;
const CONSUME = 2;
const REQUEST_TIMEOUT_MS = 20_000;
/** The window of new-api's general rate limit. */
const LONGEST_PAUSE_S = 180;
const MOST_PAUSES = 5;
/** Budgets are the ledger's job: new-api's own cap is inexact, and a token that reaches it just looks invalid. */
const TOKEN_QUOTA = 2_000_000_000;

/** new-api answered, and said no. */
export class NewApiRefusal extends Error {}

class RateLimited extends Error {
  constructor(readonly retryAfterS: number) {
    super(`new-api's rate limit is reached for ${retryAfterS} s`);
  }
}

const Envelope = z.looseObject({ success: z.boolean(), message: z.string().optional() });
const withData = <Data extends z.ZodType>(data: Data) => z.object({ data });

const GatewayPrice = z.object({
  model_name: z.string(),
  quota_type: z.int(),
  model_ratio: z.number(),
  model_price: z.number(),
  completion_ratio: z.number(),
  cache_ratio: z.number().nullish(),
  create_cache_ratio: z.number().nullish(),
  billing_mode: z.string().nullish(),
});
export type GatewayPrice = z.infer<typeof GatewayPrice>;

const Pricing = z.object({ data: z.array(GatewayPrice), group_ratio: z.record(z.string(), z.number()) });
const Status = withData(z.object({ quota_per_unit: z.number().positive(), usd_exchange_rate: z.number().positive() }));
const Token = z.object({ id: z.int(), name: z.string(), used_quota: z.int() });
export type GatewayToken = z.infer<typeof Token>;

type Search = Record<string, string | number>;

/** new-api's management routes, as one of its ordinary users. */
export class NewApi {
  constructor(
    private readonly settings: NewApiSettings,
    private readonly stopping: AbortSignal,
  ) {}

  async rates() {
    const { data } = Status.parse(await this.#send('GET', 'status'));
    return { quotaPerUsd: data.quota_per_unit, cnyPerUsd: data.usd_exchange_rate };
  }

  async pricing() {
    return Pricing.parse(await this.#send('GET', 'pricing'));
  }

  /** Pages run newest first, so a row that arrives meanwhile can repeat an older one but never hide it. */
  consumeRows(filter: { start_timestamp: number; end_timestamp: number } | { request_id: string }) {
    return this.#pages('log/self', { type: CONSUME, ...filter }, ConsumeRow);
  }

  async tokensByName(): Promise<Map<string, GatewayToken>> {
    const tokens = new Map<string, GatewayToken>();
    for await (const page of this.#pages('token/', {}, Token)) for (const token of page) tokens.set(token.name, token);
    return tokens;
  }

  async createToken(name: string): Promise<void> {
    const group = this.settings.NINEGATE_NEWAPI_GROUP;
    const token = { name, remain_quota: TOKEN_QUOTA, unlimited_quota: false, expired_time: -1, group };
    await this.#patiently(() => this.#send('POST', 'token/', token));
  }

  /** Twenty of these are allowed in twenty minutes, so it fails rather than wait. At most 100 ids. */
  async revealKeys(ids: number[]): Promise<Record<string, string>> {
    const reply = await this.#send('POST', 'token/batch/keys', { ids });
    return withData(z.object({ keys: z.record(z.string(), z.string()) })).parse(reply).data.keys;
  }

  async deleteToken(id: number): Promise<void> {
    await this.#patiently(() => this.#send('DELETE', `token/${id}`));
  }

  async *#pages<Item>(path: string, search: Search, item: z.ZodType<Item>): AsyncIterable<Item[]> {
    const schema = withData(z.object({ items: z.array(item).nullable() }));
    for (let page = 1; ; page++) {
      const pairs = Object.entries({ ...search, p: page, page_size: PAGE_SIZE });
      const query = new URLSearchParams(pairs.map(([name, value]): [string, string] => [name, String(value)]));
      const reply = await this.#patiently(() => this.#send('GET', `${path}?${query.toString()}`));
      const items = schema.parse(reply).data.items ?? [];
      yield items;
      if (items.length < PAGE_SIZE) return;
    }
  }

  async #patiently(request: () => Promise<unknown>): Promise<unknown> {
    for (let pauses = 0; ; pauses++) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof RateLimited) || pauses === MOST_PAUSES) throw error;
        await sleep(Math.min(error.retryAfterS, LONGEST_PAUSE_S) * 1000, undefined, { signal: this.stopping });
      }
    }
  }

  async #send(method: string, path: string, body?: object): Promise<unknown> {
    this.stopping.throwIfAborted();
    const { NINEGATE_NEWAPI_URL, NINEGATE_NEWAPI_ACCESS_TOKEN, NINEGATE_NEWAPI_USER_ID } = this.settings;
    const response = await fetch(`${NINEGATE_NEWAPI_URL.replace(/\/$/, '')}/api/${path}`, {
      method,
      headers: {
        authorization: `Bearer ${NINEGATE_NEWAPI_ACCESS_TOKEN}`,
        'new-api-user': String(NINEGATE_NEWAPI_USER_ID),
        'content-type': 'application/json',
      },
      ...(body && { body: JSON.stringify(body) }),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const text = await response.text();
    const route = `${method} /api/${path.split('?')[0]}`;
    if (response.status === 429) {
      throw new RateLimited(Number.parseInt(response.headers.get('retry-after') ?? '') || LONGEST_PAUSE_S);
    }
    if (response.status >= 500) throw new Error(`new-api answered ${route} with ${response.status}`);
    if (!response.ok) throw new NewApiRefusal(`new-api answered ${route} with ${response.status}`);

    // Its handlers report failure under a 200.
    const reply = Envelope.parse(JSON.parse(text));
    if (!reply.success) throw new NewApiRefusal(`new-api refused ${route}: ${reply.message}`);
    return reply;
  }
}
