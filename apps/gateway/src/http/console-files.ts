import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const ROOT = fileURLToPath(new URL('../../../console/dist', import.meta.url));
const PAGE = 'index.html';

/** The page holds a key, so it runs only its own scripts and talks only to this gateway. */
const contentPolicy = (playOrigins: string) =>
  [
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    `img-src 'self' data: blob: ${playOrigins}`,
    "font-src 'self' data:",
    `frame-src ${playOrigins}`,
    "object-src 'none'",
    "base-uri 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

export async function serveConsole(server: FastifyInstance, playOrigins: string, root = ROOT): Promise<void> {
  await server.register(fastifyStatic, { root, serve: false, cacheControl: false });
  server.get('/', (_request, reply) => reply.redirect('/console/'));
  const send = (request: FastifyRequest<{ Params: { '*'?: string } }>, reply: FastifyReply) => {
    const { '*': asked = '' } = request.params;
    if (!existsSync(path.join(root, PAGE))) {
      return reply.status(404).send({ detail: 'The console has not been built. Run: npm run build' });
    }
    // A path with no extension is one of the page's own screens.
    const file = path.extname(asked) ? asked : PAGE;
    return reply
      .header('content-security-policy', contentPolicy(playOrigins))
      .header('cache-control', file.startsWith('assets/') ? 'public, max-age=31536000, immutable' : 'no-cache')
      .sendFile(file);
  };
  server.get('/console/', send).get('/console/*', send);
}
