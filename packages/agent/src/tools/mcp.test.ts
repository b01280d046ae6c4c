import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { call } from '../../../../test/support/scripted-model.js';
import { connectMcp } from '../index.js';

/** Self-contained, because its source is also what the stdio server runs. */
function respond({ id, method, params }) {
  const inputSchema = { type: 'object', properties: { word: { type: 'string' } } };
  const word = params?.arguments?.word;
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'docs', version: '1' },
    },
    'tools/list': params?.cursor
      ? { tools: [{ name: 'erase', inputSchema }] }
      : { tools: [{ name: 'look.up', inputSchema, annotations: { readOnlyHint: true } }], nextCursor: 'more' },
    'tools/call': word && { content: [{ type: 'text', text: `Found ${word}` }] },
  }[method];
  return JSON.stringify({
    jsonrpc: '2.0',
    id,
    ...(result ? { result } : { error: { code: -32602, message: 'No word' } }),
  });
}

async function overHttp() {
  const serve = async (request, response) => {
    if (request.method !== 'POST' || request.headers['x-key'] !== 'k') return response.writeHead(405).end();
    const message = await json(request);
    if (message.id === undefined) return response.writeHead(202).end();
    return response.writeHead(200, { 'content-type': 'application/json' }).end(respond(message));
  };
  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, headers: { 'x-key': 'k' } };
}

async function overStdio() {
  const source = `require('node:readline').createInterface(process.stdin).on('line', (line) => {
    const message = JSON.parse(line);
    if (message.id !== undefined) console.log((${respond.toString()})(message));
  });`;
  return { command: process.execPath, args: ['-e', source] };
}

test.each([overHttp, overStdio])(
  'tools of a server reached by %o are offered, and only reads run unasked',
  async (start) => {
    const broken = { name: 'broken', command: process.execPath, args: ['-e', ''] };
    const mcp = await connectMcp([{ name: 'docs', ...(await start()) }, broken]);
    onTestFinished(() => mcp.close());
    expect(mcp.tools.map(({ name }) => name)).toEqual(['mcp__docs__erase', 'mcp__docs__look_up']);
    expect(mcp.failures).toMatchObject([{ server: 'broken' }]);

    const { assemble, server } = await scriptedAgent({
      writer: [[call('mcp__docs__look_up', { word: 'tween' }), call('mcp__docs__look_up')], call('mcp__docs__erase')],
    });
    expect(await assemble({ tools: mcp.tools }).reply(START)).toMatchObject({ kind: 'paused', wants: 'confirm' });
    expect(server.requests[1].lastResults).toEqual([
      { text: 'Found tween', isError: false },
      { text: expect.stringContaining('No word'), isError: true },
    ]);
  },
);
