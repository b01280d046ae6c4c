import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { NewApiStandIn, Usage } from './new-api-stand-in.js';

const REQUEST_ID = 'X-Oneapi-Request-Id';

/** The last figures that a stream carried, however early it ended. With none, new-api estimates the prompt. */
function usageIn(stream: string, request: string): Usage {
  const last = (field: string) => Number([...stream.matchAll(RegExp(`"${field}":(\\d+)`, 'g'))].at(-1)?.[1] ?? 0);
  const usage = {
    input: last('input_tokens'),
    output: last('output_tokens'),
    cacheRead: last('cache_read_input_tokens'),
    cacheWrite: last('cache_creation_input_tokens'),
  };
  return Object.values(usage).some(Boolean) ? usage : { ...usage, input: Math.ceil(request.length / 4) };
}

/** new-api's `/v1/messages` in front of a model on loopback, billed in the stand-in's books. */
export async function startRelay(standIn: NewApiStandIn, upstream: { url: string; apiKey: string }) {
  async function relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // In this order, as in new-api: a shared key sent as `x-api-key` would be billed in place of a game's own token.
    const key = String(request.headers['x-api-key'] ?? request.headers.authorization?.replace('Bearer ', ''));
    const body = await text(request);
    const clientGone = new AbortController();
    response.on('close', () => clientGone.abort());

    const passed = Object.entries(request.headers).filter(([name]) =>
      /^(x-ninegate|anthropic|content-type)/.test(name),
    );
    const reply = await fetch(upstream.url + request.url, {
      method: 'POST',
      headers: [...(passed as [string, string][]), ['authorization', `Bearer ${upstream.apiKey}`]],
      body,
      signal: clientGone.signal,
    });
    const type = { 'content-type': reply.headers.get('content-type') ?? 'application/json' };
    if (!reply.ok) {
      response.writeHead(reply.status, { ...type, [REQUEST_ID]: standIn.refund() }).end(await reply.text());
      return;
    }

    const requestId = standIn.newRequestId();
    response.writeHead(200, { ...type, [REQUEST_ID]: requestId }).flushHeaders();
    let stream = '';
    const copy = new WritableStream<string>({
      write(chunk) {
        stream += chunk;
        response.write(chunk);
      },
    });
    // Whichever side breaks off, the stream just ends.
    await reply
      .body!.pipeThrough(new TextDecoderStream())
      .pipeTo(copy)
      .catch(() => {});
    const isRefunded = stream.includes('{"type":"error"');
    if (!isRefunded) standIn.charge({ key, requestId, model: JSON.parse(body).model, usage: usageIn(stream, body) });
    response.end();
  }

  const server = createServer((request, response) => void relay(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
