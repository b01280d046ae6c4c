import { ApiError, isJson, pathParameters, UserId, type Route } from '@ninegate/contracts';

export interface Connection {
  baseUrl: string;
  apiKey: string;
  /** The user within the key's tenant. `local` when absent, unless the key is bound to a user. */
  userId?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Repeating a mutating call with the same key returns the first result. */
  idempotencyKey?: string;
}

/** The gateway answered, but not with what was asked for. */
export class GatewayError extends Error {
  override name = 'GatewayError';

  constructor(
    readonly status: number,
    readonly detail: ApiError['detail'],
    readonly code?: string,
  ) {
    super(typeof detail === 'string' ? detail : detail.map(({ loc, msg }) => `${loc.join('.')}: ${msg}`).join('; '));
  }
}

/** No answer came. */
export class GatewayUnreachableError extends Error {
  override name = 'GatewayUnreachableError';
}

export type Input = Record<string, unknown>;

function addressOf(baseUrl: string, route: Route, input: Input): URL {
  let path = route.path;
  for (const name of pathParameters(route)) path = path.replace(`{${name}}`, encodeURIComponent(String(input[name])));
  const url = new URL(baseUrl.replace(/\/$/, '') + path);
  for (const name of Object.keys(route.query?.shape ?? {})) {
    for (const value of [input[name] ?? []].flat()) url.searchParams.append(name, `${value as string}`);
  }
  return url;
}

/** A header is bytes, so a user's name travels as UTF-8. */
const asHeader = (text: string) => String.fromCharCode(...new TextEncoder().encode(text));

export const unanswered =
  ({ baseUrl }: Connection, signal?: AbortSignal) =>
  (cause: unknown): never => {
    signal?.throwIfAborted();
    throw new GatewayUnreachableError(`The gateway at ${baseUrl} did not answer`, { cause });
  };

/** Makes one request, and returns its response only if that is a success. */
export async function send(
  connection: Connection,
  route: Route,
  input: Input,
  { signal, idempotencyKey }: CallOptions,
): Promise<Response> {
  const url = addressOf(connection.baseUrl, route, input);
  const headers = new Headers({
    authorization: `Bearer ${connection.apiKey}`,
    'x-user-id': asHeader(UserId.parse(connection.userId ?? 'local')),
  });
  if (idempotencyKey) headers.set('idempotency-key', idempotencyKey);
  if (route.body) headers.set('content-type', isJson(route.body) ? 'application/json' : route.body.mediaType);
  const body =
    route.body && (isJson(route.body) ? JSON.stringify(input.body) : (input.body as Uint8Array<ArrayBuffer>));

  const response = await fetch(url, { method: route.method, headers, body, signal }).catch(
    unanswered(connection, signal),
  );
  if (response.ok) return response;
  const refusal = ApiError.safeParse(await response.json().catch(() => undefined));
  throw new GatewayError(
    response.status,
    refusal.data?.detail ?? `${url.href} answered ${response.status}`,
    refusal.data?.code,
  );
}
