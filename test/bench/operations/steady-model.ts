import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { newId } from '@ninegate/contracts';
import { call, toReply } from '../../support/scripted-model.js';
import { anthropicFrames } from '../../support/scripted-model/wire.js';
import * as runs from '../../support/scripted-runs.js';

const REPLY_BYTES = 4096;
const FILES = 5;
const ROUND_MARK = 'call_of_round_';

/** A 4 KB source file that no other round writes. */
function edit(round: number) {
  const line = () => `export const v${newId()} = ${round};\n`;
  const content = Array.from({ length: Math.ceil(REPLY_BYTES / line().length) }, line).join('');
  return call('write_file', { path: `src/part${round % FILES}.ts`, content });
}

export interface Pace {
  rounds: number;
  answerMs: number;
  /** Called when the writer's request for a round has arrived. Its time counts as the model's. */
  onRound?: (round: number) => Promise<void>;
}

export const USUAL_PACE: Pace = { rounds: 40, answerMs: 1000 };

/**
 * A model that designs in one reply, then has the writer change a file in each round until the last. The scripted
 * model of the tests checks and keeps every request, which at this load would cost more than the services do.
 */
export async function startSteadyModel() {
  const state = { pace: USUAL_PACE, calls: 0 };

  async function replyTo(agent: unknown, body: Buffer) {
    if (agent === 'leader') return { round: 0, reply: runs.newGame().leader[0]! };
    const markAt = body.lastIndexOf(ROUND_MARK) + ROUND_MARK.length;
    const round = markAt < ROUND_MARK.length ? 1 : Number.parseInt(body.toString('latin1', markAt, markAt + 4)) + 1;
    await state.pace.onRound?.(round);
    if (round === 1) return { round, reply: runs.writeGame() };
    return { round, reply: round === state.pace.rounds ? runs.finish : edit(round) };
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    state.calls += 1;
    const thinking = delay(state.pace.answerMs);
    const body = await buffer(request);
    const { round, reply } = await replyTo(request.headers['x-ninegate-agent'], body);
    const blocks = toReply(reply).blocks!.map((block, index) => ({ ...block, id: `${ROUND_MARK}${round}_${index}` }));
    const usage = {
      input_tokens: 1000,
      output_tokens: 1000,
      cache_read_input_tokens: body.length >> 2,
      cache_creation_input_tokens: 0,
    };
    await thinking;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(anthropicFrames('MiniMax-M3', blocks, 'tool_use', usage).join(''));
  }

  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  // A stack that fails to start must not leave the benchmark waiting on this server.
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }).unref(), 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    apiKey: 'the-key-of-the-steady-model',
    close: () => server.close().closeAllConnections(),
  });
}
