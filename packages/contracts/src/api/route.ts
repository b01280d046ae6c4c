import { z } from 'zod';
import { Hash, Id, Owner } from '../primitives.js';

export const Scope = z.enum(['read', 'write', 'tenant', 'admin', 'operator']);
export type Scope = z.infer<typeof Scope>;

export const API_LIMITS = {
  jsonBytes: 2 * 2 ** 20,
  /** Routes whose JSON may carry files as base64. */
  filesJsonBytes: 32 * 2 ** 20,
  jsonValues: 100_000,
  jsonDepth: 64,
  attachmentBytes: 20 * 2 ** 20,
  archiveBytes: 256 * 2 ** 20,
} as const;

export const TenantId = z.string().regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, 'expected lower-case letters, digits, - and _');

/** A header loses spaces at its ends and SQL ignores those after a name, so either would make two users one. */
export const UserId = Owner.shape.userId.refine((name) => name === name.trim(), 'expected no space at either end');

export const Ordinal = z.coerce
  .number<number>()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const Flag = z.union([z.boolean(), z.stringbool()]).default(false);

export const pageSize = (usual: number, most: number) =>
  z.coerce.number<number>().int().min(1).max(most).default(usual);

/** A name means the same in every path. */
export const PATH_PARAMETERS = {
  agent_id: Id,
  session_id: Id,
  gameId: Id,
  runId: Id,
  keyId: Id,
  tenantId: TenantId,
  hash: Hash,
  version: Ordinal,
  revision: z.coerce
    .number<number>()
    .int()
    .min(0)
    .max(2 ** 31 - 1),
} as const;
export type PathParameter = keyof typeof PATH_PARAMETERS;

/** A body that is not JSON. */
export interface Bytes {
  mediaType: string;
}

export const EVENT_STREAM = { mediaType: 'text/event-stream' } as const;

/** One route, as the gateway serves it, the client calls it and OpenAPI describes it. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: string;
  summary: string;
  /** The scope that the key needs. */
  scope: Exclude<Scope, 'tenant'> | 'public';
  query?: z.ZodObject;
  body?: z.ZodType | Bytes;
  /** The limit on the body, where it is not `API_LIMITS.jsonBytes`. */
  maxBytes?: number;
  /** 200 when absent, or 204 with no response. */
  status?: number;
  response?: z.ZodType | Bytes;
}

export const isJson = (content: z.ZodType | Bytes): content is z.ZodType => !('mediaType' in content);

export const successStatus = (route: Route): number => route.status ?? (route.response ? 200 : 204);

export const pathParameters = (route: Route): PathParameter[] =>
  Array.from(route.path.matchAll(/\{(\w+)\}/g), (match) => match[1] as PathParameter);

type NamesIn<Path> = Path extends `${string}{${infer Name extends PathParameter}}${infer Rest}`
  ? Name | NamesIn<Rest>
  : never;
type PathInput<R extends Route> = { [Name in NamesIn<R['path']>]: z.output<(typeof PATH_PARAMETERS)[Name]> };

/** What a caller passes: the path's and the query's parameters side by side, and `body`. */
export type RouteInput<R extends Route> = PathInput<R> &
  (R extends { query: infer Query extends z.ZodType } ? z.input<Query> : unknown) &
  (R extends { body: infer Body } ? { body: Body extends z.ZodType ? z.input<Body> : Uint8Array } : unknown);

/** The same once parsed. */
export type ParsedInput<R extends Route> = PathInput<R> &
  (R extends { query: infer Query extends z.ZodType } ? z.output<Query> : unknown) &
  (R extends { body: infer Body } ? { body: Body extends z.ZodType ? z.output<Body> : Uint8Array } : unknown);

export type RouteOutput<R extends Route> = R extends { response: infer Response }
  ? Response extends z.ZodType
    ? z.output<Response>
    : Uint8Array
  : void;

export const FieldError = z.object({ type: z.string(), loc: z.array(z.union([z.string(), z.int()])), msg: z.string() });
export type FieldError = z.infer<typeof FieldError>;

/** The refusals that a creator can meet, so that a client can word each in their language. */
const REFUSAL_CODES = [
  'no-model',
  'too-many-runs',
  'game-busy',
  'game-changed',
  'run-ended',
  'not-waiting',
  'cannot-resume',
  'policy-changed',
  'verifier-unavailable',
  'file-empty',
  'file-kind',
  'file-encoding',
  'file-unreadable',
  'file-expired',
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

export const ApiError = z
  .object({
    detail: z.union([z.string(), z.array(FieldError)]),
    code: z
      .string()
      .optional()
      .describe(`On some refusals: ${REFUSAL_CODES.join(', ')}. More may be added`),
  })
  .meta({ id: 'Error' });
export type ApiError = z.infer<typeof ApiError>;
