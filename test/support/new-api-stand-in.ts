import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Charge {
  key?: string;
  model?: string;
  usage: Usage;
  /** Added to what the prices give, as a tool surcharge is. */
  surcharge?: number;
  /** How long after its `created_at` the row can be read. `Infinity` is an insert that failed. */
  rowLateMs?: number;
  requestId?: string;
}

interface Token {
  id: number;
  name: string;
  key: string;
  used_quota: number;
  deleted?: boolean;
}

const ACCESS_TOKEN = 'stand-in-access-token';
const USER_ID = '7';
const RATIO = { quota_type: 0, model_price: 0 };

const thousandths = (ratio: number) => BigInt(Math.round(ratio * 1000));

/**
 * new-api's billing and management routes, with their awkward sides: ids that are positions, pages that shift, rows
 * that come late, failures under a 200, and rate limits. Its arithmetic shares no code with the ledger's.
 */
export class NewApiStandIn {
  readonly sharedKey = 'sk-shared';
  readonly tokens: Token[] = [{ id: 1, name: 'shared', key: 'shared', used_quota: 0 }];
  readonly status = { quota_per_unit: 500_000, usd_exchange_rate: 7.3 };
  readonly models: Record<string, Record<string, number | string>> = {
    'MiniMax-M3': { ...RATIO, model_ratio: 0.15, completion_ratio: 4, cache_ratio: 0.2 },
    flat: { quota_type: 1, model_price: 0.002, model_ratio: 0, completion_ratio: 0 },
    tiered: { ...RATIO, model_ratio: 0.5, completion_ratio: 2, billing_mode: 'tiered_expr', billing_expr: 'p + c * 2' },
  };
  readonly limits = {
    general: { requests: 360, windowMs: 180_000 },
    reveals: { requests: 20, windowMs: 1_200_000 },
    tokens: 1000,
  };
  groupRatio = 1;
  hidesPrices = false;
  /** Runs before each management request is answered. A message fails the request under a 200. */
  onRequest: (route: string, search: URLSearchParams) => string | void = () => {};
  readonly served = { requests: 0, rows: 0, rateLimited: 0, reveals: 0 };

  #rows: { created_at: number; request_id: string; [field: string]: unknown }[] = [];
  #late: { readableMs: number; row: { created_at: number; request_id: string } }[] = [];
  readonly #recent = { general: [] as number[], reveals: [] as number[] };
  readonly #server = createServer((request, response) => void this.#answer(request, response));

  private constructor(private readonly now: () => number) {}

  static async start(now = Date.now): Promise<NewApiStandIn> {
    const standIn = new NewApiStandIn(now);
    await once(standIn.#server.listen(0, '127.0.0.1'), 'listening');
    return standIn;
  }

  get env() {
    return {
      NINEGATE_NEWAPI_URL: `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`,
      NINEGATE_NEWAPI_ACCESS_TOKEN: ACCESS_TOKEN,
      NINEGATE_NEWAPI_USER_ID: USER_ID,
    };
  }

  newRequestId = () => `${this.now()}${randomBytes(8).toString('hex')}`;

  /** Bills one relayed call. An aborted stream is billed like any other, from what the gateway saw of it. */
  charge({ key = this.sharedKey, model = 'MiniMax-M3', usage, surcharge = 0, rowLateMs = 0, ...given }: Charge) {
    const token = this.tokens.find((each) => !each.deleted && `sk-${each.key}` === key);
    if (!token) throw new Error('401: the token is invalid');
    const quota = this.#quotaOf(model, usage) + surcharge;
    const requestId = given.requestId ?? this.newRequestId();
    token.used_quota += quota;
    const row = {
      type: 2,
      created_at: Math.floor(this.now() / 1000),
      token_name: token.name,
      token_id: token.id,
      model_name: model,
      quota,
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      request_id: requestId,
      other: JSON.stringify({ claude: true, cache_tokens: usage.cacheRead, cache_creation_tokens: usage.cacheWrite }),
    };
    if (rowLateMs < Infinity) this.#late.push({ readableMs: this.now() + rowLateMs, row });
    return { requestId, quota };
  }

  /** An upstream error: refunded, with an error row under the same request id. */
  refund(): string {
    const row = { type: 5, created_at: Math.floor(this.now() / 1000), quota: 0, request_id: this.newRequestId() };
    this.#rows.push(row);
    return row.request_id;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #quotaOf(model: string, { input, output, cacheRead, cacheWrite }: Usage): number {
    const ratio = (name: string, unset = 1) => Number(this.models[model]![name] ?? unset);
    if (input + output === 0) return 0;
    if (ratio('quota_type') === 1) {
      return Math.round(ratio('model_price') * this.status.quota_per_unit * this.groupRatio);
    }
    const weighted =
      BigInt(input) * 1000n +
      BigInt(cacheRead) * thousandths(ratio('cache_ratio')) +
      BigInt(cacheWrite) * thousandths(ratio('create_cache_ratio', 1.25)) +
      BigInt(output) * thousandths(ratio('completion_ratio'));
    const billionths = weighted * thousandths(ratio('model_ratio')) * thousandths(this.groupRatio);
    return Math.max(billionths > 0n ? 1 : 0, Number((billionths + 500_000_000n) / 1_000_000_000n));
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url!, 'http://stand-in');
    const route = `${request.method} ${pathname}`;
    const body = request.method === 'POST' ? await json(request) : undefined;
    this.served.requests += 1;

    const waitS = this.#throttle('general') || (pathname.endsWith('/keys') ? this.#throttle('reveals') : 0);
    if (waitS > 0) {
      this.served.rateLimited += 1;
      return void response.writeHead(429, { 'retry-after': waitS }).end();
    }
    const isKnown =
      request.headers.authorization === `Bearer ${ACCESS_TOKEN}` && request.headers['new-api-user'] === USER_ID;
    const message = isKnown || pathname === '/api/status' ? this.onRequest(route, searchParams) : '无权进行此操作';
    const reply = message ? { message } : this.#route(route, searchParams, body as never);
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ success: !('message' in reply), message: '', ...reply }));
  }

  #throttle(bucket: 'general' | 'reveals'): number {
    const { requests, windowMs } = this.limits[bucket];
    const recent = (this.#recent[bucket] = this.#recent[bucket].filter((ms) => ms > this.now() - windowMs));
    if (recent.length >= requests) return Math.ceil(((recent[0] ?? this.now()) + windowMs - this.now()) / 1000);
    recent.push(this.now());
    return 0;
  }

  #route(route: string, search: URLSearchParams, body: { name: string; ids: number[] }): object {
    const live = this.tokens.filter((token) => !token.deleted);
    switch (route) {
      case 'GET /api/status':
        return { data: this.status };
      case 'GET /api/pricing':
        if (this.hidesPrices) return { message: 'pricing is disabled' };
        return {
          data: Object.entries(this.models).map(([model_name, price]) => ({ model_name, ...price })),
          group_ratio: { default: this.groupRatio },
        };
      case 'GET /api/log/self':
        return { data: this.#log(search) };
      case 'GET /api/token/':
        return { data: pageOf(live.map((token) => ({ ...token, key: '****' })).reverse(), search) };
      case 'POST /api/token/':
        if (live.length >= this.limits.tokens) return { message: '已达到最大令牌数量限制' };
        if (Buffer.byteLength(body.name) > 50) return { message: '令牌名称过长' };
        this.tokens.push({
          id: this.tokens.length + 1,
          name: body.name,
          key: randomBytes(24).toString('hex'),
          used_quota: 0,
        });
        return {};
      case 'POST /api/token/batch/keys':
        if (body.ids.length > 100) return { message: 'too many' };
        this.served.reveals += 1;
        return {
          data: {
            keys: Object.fromEntries(live.filter(({ id }) => body.ids.includes(id)).map(({ id, key }) => [id, key])),
          },
        };
    }
    const doomed = live.find(({ id }) => route === `DELETE /api/token/${id}`);
    if (!doomed) return { message: 'record not found' };
    doomed.deleted = true;
    return {};
  }

  #log(search: URLSearchParams) {
    const nowMs = this.now();
    for (const { readableMs, row } of this.#late) if (readableMs <= nowMs) this.#rows.push(row);
    this.#late = this.#late.filter(({ readableMs }) => readableMs > nowMs);

    const [type, from, to] = ['type', 'start_timestamp', 'end_timestamp'].map((name) => Number(search.get(name)));
    const requestId = search.get('request_id');
    const found = this.#rows.filter(
      (row) =>
        row.created_at >= from! &&
        (!to || row.created_at <= to) &&
        (!type || row.type === type) &&
        (!requestId || row.request_id === requestId),
    );
    const page = pageOf(found.reverse(), search);
    this.served.rows += page.items.length;
    const items = page.items.map((row, index) => ({ ...row, id: (page.page - 1) * page.page_size + index + 1 }));
    return { ...page, items };
  }
}

function pageOf<Item>(all: Item[], search: URLSearchParams) {
  const page = Number(search.get('p')) || 1;
  const size = Math.min(Number(search.get('page_size')) || 10, 100);
  return { page, page_size: size, total: all.length, items: all.slice((page - 1) * size, page * size) };
}
