import { API_LIMITS, isJson, PATH_PARAMETERS, pathParameters, type FieldError, type Route } from '@ninegate/contracts';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { InvalidFields, notFound, unusable } from './refusals.js';

const MOST_FIELD_ERRORS = 20;

export const strictText = (bytes: Uint8Array): string => new TextDecoder('utf-8', { fatal: true }).decode(bytes);

/** zod visits all of a value before it refuses any of it, so the size of that work is settled first. */
function checkExtent(json: unknown): void {
  let count = 0;
  const visit = (value: unknown, depth: number) => {
    if (++count > API_LIMITS.jsonValues) throw unusable(`The body holds more than ${API_LIMITS.jsonValues} values.`);
    if (depth > API_LIMITS.jsonDepth) throw unusable(`The body is nested more than ${API_LIMITS.jsonDepth} deep.`);
    if (typeof value !== 'object' || value === null) return;
    for (const child of Array.isArray(value) ? value : Object.values(value)) visit(child, depth + 1);
  };
  visit(json, 0);
}

function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  let json: unknown;
  try {
    json = JSON.parse(strictText(bytes));
  } catch (error) {
    const msg = `The body is not JSON in UTF-8: ${(error as Error).message}`;
    throw new InvalidFields([{ type: 'json_invalid', loc: ['body'], msg }]);
  }
  checkExtent(json);
  return json;
}

/** Of a union's branches, the one whose type matched has the errors worth reading. */
function fieldErrors(issues: readonly z.core.$ZodIssue[], at: FieldError['loc']): FieldError[] {
  return issues.slice(0, MOST_FIELD_ERRORS).flatMap((issue) => {
    const loc = [...at, ...issue.path.map((step) => (typeof step === 'number' ? step : String(step)))];
    const isOtherType = ({ code, path }: z.core.$ZodIssue) => code === 'invalid_type' && path.length === 0;
    const causes =
      issue.code === 'invalid_union'
        ? issue.errors.find((branch) => !branch.some(isOtherType))
        : issue.code === 'invalid_key' && issue.issues;
    return causes ? fieldErrors(causes, loc) : [{ type: issue.code, loc, msg: issue.message }];
  });
}

export function parsePart<Schema extends z.ZodType>(schema: Schema, value: unknown, ...at: string[]): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new InvalidFields(fieldErrors(parsed.error.issues, at));
  return parsed.data;
}

export const bodyOf = (request: FastifyRequest) => (request.body as Buffer | undefined) ?? Buffer.alloc(0);

export function parseInput(route: Route, request: FastifyRequest): Record<string, unknown> {
  const input: Record<string, unknown> = route.query ? parsePart(route.query, request.query, 'query') : {};
  for (const name of pathParameters(route)) {
    const parsed = PATH_PARAMETERS[name].safeParse((request.params as Record<string, string>)[name]);
    if (!parsed.success) throw notFound(name.replace(/_id$|Id$/, ''));
    input[name] = parsed.data;
  }
  if (route.body) {
    input.body = isJson(route.body) ? parsePart(route.body, parseJson(bodyOf(request)), 'body') : bodyOf(request);
  }
  return input;
}
