import { ApiError, EVENT_STREAM, isJson, PATH_PARAMETERS, pathParameters, ROUTES } from '@ninegate/contracts';
import { RunEndedWebhook, StreamEvent, successStatus, type Bytes, type Route } from '@ninegate/contracts';
import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;
type Direction = 'input' | 'output';

/** Gathers the named schemas that a document refers to. */
class Components {
  readonly schemas: Record<string, unknown> = {};
  /** Schemas with no name that refer to themselves, such as any JSON. */
  private readonly recursive: string[] = [];

  describe(schema: z.ZodType, io: Direction): JsonSchema {
    // Wrapped, so that a named schema is referred to at the top as it is anywhere else.
    const wrapped = z.toJSONSchema(z.object({ schema }), { io, unrepresentable: 'any' });
    const { $defs = {}, properties } = wrapped;
    const names = new Map(Object.entries($defs).map(([id, def]) => [`#/$defs/${id}`, this.nameOf(id, def, io)]));
    const relink = (json: unknown): JsonSchema =>
      JSON.parse(JSON.stringify(json), (key, value: unknown) =>
        key === '$ref' ? `#/components/schemas/${names.get(value as string)}` : value,
      );
    for (const [id, definition] of Object.entries($defs))
      this.schemas[names.get(`#/$defs/${id}`)!] = relink(definition);
    return relink(properties?.schema);
  }

  private nameOf(id: string, definition: JsonSchema, io: Direction): string {
    // A field with a default is optional going in and certain coming out, so each direction has its own component.
    if (!id.startsWith('__')) return io === 'input' ? `${id}Input` : id;
    const text = JSON.stringify(definition);
    return `Value${this.recursive.indexOf(text) + 1 || this.recursive.push(text)}`;
  }

  content(body: z.ZodType | Bytes, io: Direction) {
    if (isJson(body)) return { 'application/json': { schema: this.describe(body, io) } };
    const frames = body === EVENT_STREAM && { contentSchema: this.describe(StreamEvent, 'input') };
    return { [body.mediaType]: { schema: { type: 'string', contentMediaType: body.mediaType, ...frames } } };
  }
}

const header = (name: string, description: string) => ({ name, in: 'header', description, schema: { type: 'string' } });

function parametersOf(route: Route, components: Components) {
  const parameter = (place: string, name: string, schema: z.ZodType) => ({
    name,
    in: place,
    required: !schema.safeParse(undefined).success,
    schema: components.describe(schema, 'output'),
  });
  return [
    ...pathParameters(route).map((name) => parameter('path', name, PATH_PARAMETERS[name])),
    ...Object.entries<z.ZodType>(route.query?.shape ?? {}).map(([name, schema]) => parameter('query', name, schema)),
    ...(route.scope === 'read' || route.scope === 'write'
      ? [header('X-User-ID', 'The user within the tenant. Required unless the key is bound to one')]
      : []),
    ...(route.method === 'GET' ? [] : [header('Idempotency-Key', 'A repeat within a day gets the first response')]),
    ...(route.response === EVENT_STREAM ? [header('Last-Event-ID', 'The id of the last event received')] : []),
  ];
}

export function openApiDocument(version: string) {
  const components = new Components();
  const refusal = { description: 'A refusal, with its cause', content: components.content(ApiError, 'output') };
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    (paths[route.path] ??= {})[route.method.toLowerCase()] = {
      operationId: name,
      summary: route.summary,
      tags: [route.path.split('/')[1]],
      security: route.scope === 'public' ? [] : [{ key: [route.scope] }],
      parameters: parametersOf(route, components),
      requestBody: route.body && { required: true, content: components.content(route.body, 'input') },
      responses: {
        [successStatus(route)]: {
          description: route.summary,
          content: route.response && components.content(route.response, 'output'),
        },
        default: refusal,
      },
    };
  }
  const runEnded = {
    summary: 'A run has ended. Signed as the Standard Webhooks specification says',
    requestBody: { required: true, content: components.content(RunEndedWebhook, 'output') },
    responses: { '2XX': { description: 'Received. Any other answer is retried' } },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Ninegate', version },
    paths,
    webhooks: { runEnded: { post: runEnded } },
    components: { schemas: components.schemas, securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
  };
}
