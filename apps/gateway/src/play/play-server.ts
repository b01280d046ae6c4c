import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { PROJECT_PATHS } from '@ninegate/contracts';
import { Log } from '@ninegate/platform';
import { isGameDeleted, RunStore } from '@ninegate/runs';
import { BlobStore, loadManifest, MissingBlobError } from '@ninegate/workspace';
import fastify, { type FastifyReply, type FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import mime from 'mime';
import { GatewaySettings } from '../settings.js';
import { Compressor } from './compressor.js';
import { GAME_FOLDER, gamePolicy, shellPage, shellPolicy, withGuestScript } from './pages.js';
import { pictureTypeOf } from './picture-type.js';
import { PlayAddresses, type AddressKind } from './play-addresses.js';

type Request = FastifyRequest<{ Params: { token: string; '*'?: string } }>;

interface Content {
  /** Equal names mean equal bytes. */
  name: string;
  mediaType: string;
  policy: string;
  load: () => Promise<Uint8Array>;
}

/** Published games, previews and pictures, on a port that holds no API and takes no key. */
@Injectable()
export class PlayServer implements OnModuleDestroy {
  private readonly server = fastify();
  private readonly compressor = new Compressor();
  private readonly bundles = new LRUCache<string, Map<string, string>>({
    maxSize: 100_000,
    sizeCalculation: (files) => files.size + 1,
    fetchMethod: async (bundleHash) =>
      new Map((await loadManifest(this.blobs, bundleHash)).map(({ path, hash }) => [path, hash])),
  });

  constructor(
    private readonly store: RunStore,
    private readonly blobs: BlobStore,
    private readonly addresses: PlayAddresses,
    private readonly settings: GatewaySettings,
    log: Log,
  ) {
    const { server } = this;
    server.get('/play/:token', (request: Request, reply) =>
      reply.redirect(`/play/${encodeURIComponent(request.params.token)}/`, 308),
    );
    server.get('/play/:token/*', async (request: Request, reply) => this.send(reply, await this.gameFile(request)));
    server.get('/media/:token', async (request: Request, reply) => this.send(reply, await this.media(request)));
    server.setNotFoundHandler((_request, reply) => this.send(reply, undefined));
    server.setErrorHandler((err, _request, reply) => {
      if (err instanceof MissingBlobError) {
        log.warn({ err }, 'A file was asked for that retention has cleared, or that the store has lost');
        return this.send(reply, undefined);
      }
      log.error({ err }, 'A game could not be served');
      return reply.status(503).type('text/plain').send('This game cannot be loaded just now. Try again shortly.');
    });
  }

  async listen(): Promise<void> {
    const { NINEGATE_HOST: host, NINEGATE_PLAY_PORT: port } = this.settings.values;
    this.addresses.listeningAt(await this.server.listen({ host, port }));
  }

  async onModuleDestroy(): Promise<void> {
    await this.server.close();
  }

  private async addressed(kind: AddressKind, request: Request) {
    const named = this.addresses.read(kind, request.params.token);
    if (!named) return undefined;
    // On another game's host, it would have that game's saves.
    if (this.addresses.originPerGame && !request.hostname.startsWith(`${named.gameId}.`)) return undefined;
    return (await isGameDeleted(this.store.sql, named.gameId)) ? undefined : named;
  }

  private async gameFile(request: Request): Promise<Content | undefined> {
    const named = await this.addressed('play', request);
    if (!named) return undefined;
    const { token, '*': rest = '' } = request.params;
    const ownOrigin = this.addresses.originPerGame;
    const folderUrl = `${this.publicOrigin(request, named.gameId)}/play/${token}/${GAME_FOLDER}`;
    if (rest === '' || rest === PROJECT_PATHS.page) {
      const load = async () => shellPage(named.gameId, ownOrigin);
      return { name: `shell-${named.gameId}`, mediaType: 'text/html', policy: shellPolicy(folderUrl), load };
    }
    if (!rest.startsWith(GAME_FOLDER)) return undefined;

    // A loader joins `assets/` and `/goose.png`, and an ordinary server takes no notice.
    const path = rest.replaceAll(/\/+/g, '/').slice(GAME_FOLDER.length) || PROJECT_PATHS.page;
    const hash = (await this.bundles.forceFetch(named.hash)).get(path);
    if (!hash) return undefined;
    const mediaType = mime.getType(path) ?? 'application/octet-stream';
    const file = { name: hash, mediaType, policy: gamePolicy(folderUrl, ownOrigin), load: () => this.blobs.get(hash) };
    if (mediaType !== 'text/html') return file;
    return { ...file, name: `page-${hash}`, load: async () => withGuestScript(await file.load()) };
  }

  private async media(request: Request): Promise<Content | undefined> {
    const named = await this.addressed('media', request);
    if (!named) return undefined;
    const bytes = await this.blobs.get(named.hash);
    const mediaType = pictureTypeOf(bytes) ?? 'application/octet-stream';
    return { name: named.hash, mediaType, policy: "sandbox; default-src 'none'", load: async () => bytes };
  }

  /** With no public address set, a player may come by any name of this machine, such as through a forwarded port. */
  private publicOrigin({ host }: Request, gameId: string): string {
    const byHost = !this.settings.values.NINEGATE_PLAY_URL && /^[\w.-]+(:\d+)?$/.test(host);
    return byHost ? `http://${host}` : this.addresses.originOf(gameId);
  }

  private async send(reply: FastifyReply, content: Content | undefined): Promise<FastifyReply> {
    // A sandboxed game has no origin, so even its own files are foreign to it.
    reply.headers({ 'access-control-allow-origin': '*', 'x-content-type-options': 'nosniff' });
    if (!content) return reply.status(404).type('text/plain').send('There is no game or file at this address.');

    const { name, mediaType, policy, load } = content;
    const { headers } = reply.request;
    const etag = `W/"${name}"`;
    const encoding = this.compressor.encodingFor(mediaType, headers['accept-encoding']);
    const isKnown = headers['if-none-match'] === etag;
    const body = isKnown ? undefined : await (encoding ? this.compressor.compress(name, encoding, load) : load());
    reply.headers({
      etag,
      vary: 'accept-encoding',
      'cache-control': 'public, max-age=31536000, immutable',
      'content-security-policy': policy,
      // Shuts what the content policy cannot, above all WebRTC.
      'connection-allowlist': '(response-origin)',
      'referrer-policy': 'no-referrer',
      'x-dns-prefetch-control': 'off',
      'x-robots-tag': 'noindex',
    });
    if (!body) return reply.status(304).send();
    if (encoding) reply.header('content-encoding', encoding);
    return reply.type(mediaType.startsWith('text/') ? `${mediaType}; charset=utf-8` : mediaType).send(body);
  }
}
