import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { unescape } from 'node:querystring';
import type { Duplex } from 'node:stream';
import type { ProjectFiles } from '@ninegate/contracts';
import mime from 'mime';

/** The same for every job, so that no game can tell one run from another. Browsers treat it as secure. */
export const GAME_ORIGIN = 'http://game.localhost';

const MAX_REMEMBERED = 20;

/**
 * One job's whole network: the proxy of its browser context. It answers from the bundle and forwards nothing, so
 * whatever a page, a frame or a worker asks for ends here.
 */
export class GameServer {
  files: ProjectFiles = new Map();
  /** Outside hosts that the game tried to reach. */
  readonly blocked = new Set<string>();
  /** Its own paths that the bundle does not have. */
  readonly missing = new Set<string>();

  private readonly server = createServer((request, response) => this.answer(request, response))
    .on('connect', (request, socket) => this.refuseTunnel(request, socket))
    .on('upgrade', (request, socket) => this.refuseTunnel(request, socket));

  static async start(): Promise<GameServer> {
    const game = new GameServer();
    await once(game.server.listen(0, '127.0.0.1').unref(), 'listening');
    return game;
  }

  get proxyUrl(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const url = URL.parse(request.url ?? '');
    if (url?.origin !== GAME_ORIGIN) {
      remember(this.blocked, url?.hostname ?? 'an unknown host');
      response.writeHead(403).end();
      return;
    }
    const path = unescape(url.pathname).replaceAll(/\/+/g, '/').slice(1) || 'index.html';
    const bytes = this.files.get(path);
    if (!bytes) {
      if (path !== 'favicon.ico') remember(this.missing, path);
      response.writeHead(404).end();
      return;
    }
    const type = mime.getType(path) ?? 'application/octet-stream';
    response
      .writeHead(200, {
        'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
        'content-length': bytes.length,
        'cache-control': 'max-age=3600, immutable',
      })
      .end(bytes);
  }

  private refuseTunnel(request: IncomingMessage, socket: Duplex): void {
    remember(this.blocked, request.headers.host?.replace(/:\d+$/, '') ?? 'an unknown host');
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}

function remember(set: Set<string>, item: string): void {
  if (set.size < MAX_REMEMBERED) set.add(item.slice(0, 200));
}
