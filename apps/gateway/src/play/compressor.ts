import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import { LRUCache } from 'lru-cache';

const COMPRESSIBLE = /^text\/|javascript|json|xml|wasm|font\/(ttf|otf)|audio\/wav/;
const brotli = promisify(zlib.brotliCompress);
const gzip = promisify(zlib.gzip);

const ENCODERS: Record<string, (bytes: Uint8Array) => Promise<Buffer>> = {
  br: (bytes) => brotli(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 7 } }),
  gzip: (bytes) => gzip(bytes),
};

/** Compresses each file once, however many players ask for it, and however many games hold it. */
export class Compressor {
  private readonly cache = new LRUCache<string, Buffer, () => Promise<Buffer>>({
    maxSize: 64 * 2 ** 20,
    sizeCalculation: (bytes) => bytes.length + 200,
    fetchMethod: (_key, _stale, { context: compress }) => compress(),
    ignoreFetchAbort: true,
  });

  encodingFor(mediaType: string, accepted = ''): string | undefined {
    return (COMPRESSIBLE.test(mediaType) && negotiate(accepted, Object.keys(ENCODERS))) || undefined;
  }

  /** `name` stands for the content. */
  compress(name: string, encoding: string, load: () => Promise<Uint8Array>): Promise<Buffer> {
    return this.cache.forceFetch(`${encoding}:${name}`, { context: async () => ENCODERS[encoding]!(await load()) });
  }
}
