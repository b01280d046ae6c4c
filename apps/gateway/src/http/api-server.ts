import compress from '@fastify/compress';
import cors from '@fastify/cors';
import { API_LIMITS } from '@ninegate/contracts';
import type { Health } from '@ninegate/platform';
import type { FastifyInstance, FastifyServerOptions } from 'fastify';
import { Histogram } from 'prom-client';
import type { GatewaySettings } from '../settings.js';
import type { Doorkeeper } from '../tenants/doorkeeper.js';

export const SERVER_OPTIONS = {
  bodyLimit: API_LIMITS.jsonBytes,
  // The time to receive a request, not to answer it.
  requestTimeout: 600_000,
  routerOptions: { ignoreTrailingSlash: true },
  exposeHeadRoutes: false,
} satisfies FastifyServerOptions;

export async function prepareApiServer(
  server: FastifyInstance,
  doorkeeper: Doorkeeper,
  { values }: GatewaySettings,
  health: Health,
): Promise<void> {
  // With keys, a foreign page has nothing to borrow. With the header alone, any page could be any user.
  const origins = values.NINEGATE_CORS_ORIGINS ?? (values.NINEGATE_TRUST_USER_HEADER ? [] : '*');
  await server.register(cors, {
    origin: origins,
    methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: ['last-event-id', 'retry-after', 'idempotent-replayed', 'content-disposition'],
    maxAge: 3600,
  });
  await server.register(compress, { encodings: ['gzip'], globalDecompression: false });

  // The route says what its body is, whatever the request calls it.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  server.addHook('onRoute', (options) => {
    options.bodyLimit = options.config?.route?.maxBytes ?? API_LIMITS.jsonBytes;
  });

  // A hook and not a Nest guard, so that a stranger is refused before the body is read.
  server.addHook('onRequest', async (request, reply) => {
    reply.header('x-content-type-options', 'nosniff');
    const { route } = request.routeOptions.config;
    if (!route || route.scope === 'public') return;
    reply.header('cache-control', 'no-store');
    request.caller = await doorkeeper.admit(request.headers, route.scope);
  });

  const durations = new Histogram({
    name: 'ninegate_http_request_seconds',
    help: 'Time to answer a call of the API, streams aside',
    labelNames: ['method', 'route', 'status'],
    registers: [health.metrics],
  });
  server.addHook('onResponse', async ({ method, routeOptions }, reply) => {
    const { route } = routeOptions.config;
    if (!route || route.path.endsWith('/stream')) return;
    durations.observe({ method, route: route.path, status: reply.statusCode }, reply.elapsedTime / 1000);
  });
}
