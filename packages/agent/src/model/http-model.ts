import Anthropic, { APIError, type ClientOptions } from '@anthropic-ai/sdk';
import { createParser } from 'eventsource-parser';
import type { Message } from '../journal/blocks.js';
import { parseJsonObject } from '../tools/input.js';
import { classifyFailure } from './failures.js';
import {
  type CallOptions,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type ModelRoute,
} from './model.js';

export interface StreamReader {
  /** Takes the JSON of one event. */
  take(event: unknown): void;
  /** Undefined unless the stream said that it was complete. */
  finish(): ModelReply | undefined;
}

export interface Protocol {
  path: string;
  /** The body without the history. Any `messages` in it go first. */
  envelope(route: ModelRoute, request: ModelRequest): { messages: object[] };
  wireMessages(message: Message, route: ModelRoute, isLast: boolean): object[];
  reader(options: CallOptions): StreamReader;
}

const REQUEST_ID_HEADER = 'x-oneapi-request-id';
const TAIL_CHARS = 600;
const NEVER_CONNECTED = new Set(['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT']);
const COMMA = Buffer.from(',');

const encode = (value: object) => Buffer.from(JSON.stringify(value));

class Client extends Anthropic {
  constructor({ baseUrl, apiKey }: ModelRoute) {
    const baseURL = baseUrl.replace(/\/(v1\/?)?$/, '');
    if (!URL.canParse(baseURL) || apiKey === '') throw new Error('A model route needs a base URL and an API key');
    // The SDK's own retries would be neither metered nor limited.
    super({ baseURL, apiKey, webhookKey: null, maxRetries: 0, openTelemetry: false, logLevel: 'off' });
    // The SDK fills these from ANTHROPIC_CUSTOM_HEADERS, which is not a setting of ours.
    (this as unknown as { _options: ClientOptions })._options.defaultHeaders = undefined;
  }
}

/** The SDK sends the request; the stream is read here, because the SDK hides cut streams and cut arguments. */
export class HttpModel implements Model {
  readonly name: string;
  readonly provider: string;
  readonly maxTokens: number;
  readonly contextWindow: number;
  private readonly client: Client;
  /** A message never changes, so a long history is encoded once, not again in every round. */
  private readonly encoded = new WeakMap<Message, Buffer[]>();

  constructor(
    private readonly route: ModelRoute,
    private readonly protocol: Protocol,
  ) {
    this.name = route.model;
    this.provider = route.protocol;
    this.maxTokens = route.maxTokens;
    this.contextWindow = route.contextWindow;
    this.client = new Client(route);
  }

  async call(request: ModelRequest, options: CallOptions): Promise<ModelReply> {
    const idleMs = this.route.idleTimeoutMs ?? 120_000;
    const own = new AbortController();
    const idle = setTimeout(() => own.abort(new ModelError('transient', `no data for ${idleMs / 1000} s`)), idleMs);
    const signal = AbortSignal.any([options.signal, own.signal]);
    try {
      const response = await this.send(request, signal, options);
      const requestId = await identify(response.headers, options);
      return { ...(await this.read(response, signal, options, () => idle.refresh())), requestId };
    } finally {
      clearTimeout(idle);
      own.abort();
    }
  }

  private bodyOf(request: ModelRequest): Buffer {
    const { protocol, route, encoded } = this;
    const history = request.messages.flatMap((message, index) => {
      if (index === request.messages.length - 1) return protocol.wireMessages(message, route, true).map(encode);
      const parts = encoded.get(message) ?? protocol.wireMessages(message, route, false).map(encode);
      encoded.set(message, parts);
      return parts;
    });
    const { messages, ...rest } = protocol.envelope(route, request);
    const list = [...messages.map(encode), ...history].flatMap((part) => [COMMA, part]).slice(1);
    return Buffer.concat([
      Buffer.from(`${JSON.stringify(rest).slice(0, -1)},"messages":[`),
      ...list,
      Buffer.from(']}'),
    ]);
  }

  private async send(request: ModelRequest, signal: AbortSignal, options: CallOptions): Promise<Response> {
    const body = this.bodyOf(request);
    const headers = {
      'content-type': 'application/json',
      authorization: `Bearer ${options.apiKey ?? this.route.apiKey}`,
      'x-ninegate-agent': encodeURIComponent(request.agent),
      'x-ninegate-purpose': encodeURIComponent(request.purpose),
    };
    try {
      return await this.client.post(this.protocol.path, { body, headers, signal, stream: true }).asResponse();
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof APIError)) throw error;
      const { status, headers: received, message } = error as APIError;
      if (status === undefined) throw connectionFailure(error);
      await identify(received, options);
      throw this.failure(options, message, status, received?.get('retry-after'));
    }
  }

  private async read(response: Response, signal: AbortSignal, options: CallOptions, onData: () => void) {
    if (response.headers.get('content-type')?.includes('text/html')) {
      throw new ModelError('refused', 'the base URL answered with a web page', { status: response.status });
    }
    const reader = this.protocol.reader(options);
    const parser = createParser({
      onEvent: ({ data }) => {
        if (data === '[DONE]' || data === '') return;
        const event = parseJsonObject(data);
        if (!event) throw new ModelError('transient', 'the stream held an event that is not JSON');
        if (event.error) throw this.failure(options, data);
        reader.take(event);
      },
    });

    // Read to the very end: a gateway that sees its client leave early books the call wrongly.
    let tail = '';
    const chunks = (response.body ?? new Blob([]).stream()).pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const { done, value } = await chunks.read().catch((error: unknown) => {
        // A reply that is whole has been paid for, however its connection ends.
        if (!options.signal.aborted && reader.finish()) return { done: true, value: undefined } as const;
        throw signal.aborted ? signal.reason : connectionFailure(error);
      });
      if (done) break;
      onData();
      tail = (tail + value).slice(-TAIL_CHARS);
      parser.feed(value);
    }
    parser.feed('\n\n');

    const reply = reader.finish();
    if (reply) return reply;
    // new-api appends an upstream error to the stream as bare JSON.
    const lastLine = tail.trimEnd().split('\n').at(-1) ?? '';
    throw lastLine.startsWith('{')
      ? this.failure(options, lastLine)
      : new ModelError('transient', 'the stream ended early');
  }

  /** The message reaches journals and people, and a provider may echo the key in it. */
  private failure(
    { apiKey = this.route.apiKey }: CallOptions,
    message: string,
    status?: number,
    retryAfter?: string | null,
  ): ModelError {
    return classifyFailure(message.replaceAll(apiKey, '[key]'), status, retryAfter);
  }
}

async function identify(headers: Headers | undefined, { onRequestId }: CallOptions): Promise<string | undefined> {
  const requestId = headers?.get(REQUEST_ID_HEADER) || undefined;
  if (requestId) await onRequestId?.(requestId);
  return requestId;
}

function connectionFailure(cause: unknown): ModelError {
  let root = cause;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const { code = '', message } = root as NodeJS.ErrnoException;
  const status = NEVER_CONNECTED.has(code) ? 0 : undefined;
  return new ModelError('transient', `the connection failed (${message || code})`, { cause, status });
}
