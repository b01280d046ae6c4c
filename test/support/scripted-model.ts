import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ModelRoute } from '@ninegate/agent';
import { cacheParts, estimateTokens, isThinking, protocolFault } from './scripted-model/checks.js';
import {
  httpError,
  type Reply,
  type Script,
  type ScriptedRequest,
  type Step,
  toReply,
} from './scripted-model/script.js';
import {
  anthropicFrames,
  openaiFrames,
  readMessages,
  type WireBlock,
  type WireBody,
  wireText,
  writeFrames,
} from './scripted-model/wire.js';

export * from './scripted-model/script.js';

/**
 * A model provider on loopback that speaks Anthropic's and OpenAI's protocols, and is as strict as any real one.
 *
 *     const model = await startScriptedModel({
 *       writer: [call('Read', { path: 'a.ts' }), httpError(529), ['Done.', call('Finish')]],
 *       '*': (request) => `Report of ${request.agent}`,
 *     });
 *     // ...run against model.url and model.apiKey...
 *     expect(model.faults).toEqual([]);
 *     await model.close();
 *
 * A list gives one step to each request. A request that repeats an earlier one, as after a crash, gets the same step.
 * Compactions are answered without the script, unless it has an entry named `compaction`.
 */
export async function startScriptedModel(script: Script = {}): Promise<ScriptedModel> {
  const model = new ScriptedModel(script);
  // On a busy machine, a connection closed for idleness can race with its next request, which then counts as aborted.
  model.server.keepAliveTimeout = 0;
  await once(model.server.listen(0, '127.0.0.1'), 'listening');
  return model;
}

export class ScriptedModel {
  readonly apiKey = 'scripted-model-key';
  readonly requests: ScriptedRequest[] = [];
  /** Protocol faults, rewritten history, and requests that the script had no answer for. */
  readonly faults: string[] = [];
  readonly server = createServer((incoming, response) => void this.serve(incoming, response));

  private readonly positions = new Map<string, number>();
  private readonly answered = new Map<string, Reply>();
  private readonly thinkingBefore = new Map<string, WireBlock[]>();
  private readonly cached = new Set<string>();
  private readonly wholeRequests = new Set<string>();
  /** Agents and models that have had an ordinary request since their last compaction. */
  private readonly growing = new Set<string>();

  constructor(private script: Script) {}

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  route(overrides: Partial<ModelRoute> = {}): ModelRoute {
    const limits = { maxTokens: 8192, contextWindow: 200_000 };
    const address = { protocol: 'anthropic', baseUrl: this.url, apiKey: this.apiKey } as const;
    return { ...address, ...limits, model: 'MiniMax-M3', thinking: { type: 'adaptive' }, ...overrides };
  }

  /** Replaces the script, and starts its lists from the top. */
  play(script: Script): void {
    this.script = script;
    this.positions.clear();
    this.answered.clear();
  }

  requestsOf(agent: string): ScriptedRequest[] {
    return this.requests.filter((request) => request.agent === agent);
  }

  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await this.answer(incoming, response);
    } catch (error) {
      if (incoming.errored) return;
      const message = error instanceof Error ? error.message : String(error);
      this.faults.push(`${String(incoming.headers['x-ninegate-agent'])}: ${message}`);
      sendError(response, httpError(400, `${message} (2013)`));
    }
  }

  private async answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await readRequest(incoming);
    const { body, messages } = request;
    this.requests.push(request);
    response.setHeader('X-Oneapi-Request-Id', request.id);
    response.on('close', () => (request.abandoned = !response.writableEnded));
    const fault = protocolFault(body, messages, this.thinkingBefore);
    if (fault) throw new Error(fault);

    const parts = cacheParts(body, request.system, messages);
    const key = parts.at(-1)?.key ?? '';
    // The request before ended just ahead of the newest reply or, if it got no reply, within the last message.
    const [replyBlocks = 0, lastBlocks = 0] = [-2, -1].map((at) => messages.at(at)?.content.length);
    const ends = [parts.at(-1 - replyBlocks - lastBlocks), ...parts.slice(-lastBlocks)];
    request.extendsEarlier = ends.some((part) => part && this.wholeRequests.has(part.key));
    this.wholeRequests.add(key);
    this.checkGrowth(request);

    const reply = await this.replyTo(request, `${request.agent} ${key}`);
    if (reply.httpError) {
      // An overflow is followed by a compaction that no model writes.
      if (reply.httpError.status < 429) this.growing.delete(`${request.agent} ${body.model}`);
      await reply.gate?.();
      return sendError(response, reply);
    }
    const blocks = this.blocksFor(request, reply);
    const tokens = (isCached: boolean) =>
      parts.reduce((sum, part) => sum + (this.cached.has(part.key) === isCached ? part.tokens : 0), 0);
    request.usage = {
      input_tokens: tokens(false),
      cache_read_input_tokens: tokens(true),
      cache_creation_input_tokens: 0,
      output_tokens: estimateTokens(blocks),
      ...reply.usage,
    };
    for (const part of parts) this.cached.add(part.key);

    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    await reply.gate?.();
    const stopReason = reply.stopReason ?? (blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
    const framesOf = request.protocol === 'anthropic' ? anthropicFrames : openaiFrames;
    writeFrames(response, framesOf(body.model, blocks, stopReason, request.usage), reply.streamFault);
  }

  private checkGrowth({ agent, body, purpose, messages, extendsEarlier }: ScriptedRequest): void {
    const speaker = `${agent} ${body.model}`;
    if (messages.length > 1 && !extendsEarlier && this.growing.has(speaker)) {
      this.faults.push(`${agent}: request ${this.requests.length} does not extend the one before it`);
    }
    if (purpose === 'compaction') this.growing.delete(speaker);
    else this.growing.add(speaker);
  }

  private async replyTo(request: ScriptedRequest, key: string): Promise<Reply> {
    const { script } = this;
    const { agent, purpose } = request;
    const named = typeof script === 'function' ? { '*': script } : script;
    const entry = purpose === 'compaction' ? (named.compaction ?? (() => 'Notes.')) : (named[agent] ?? named['*']);
    if (typeof entry === 'function') return toReply(await entry(request));

    const repeated = this.answered.get(key);
    if (repeated) return repeated;
    const list = purpose === 'compaction' ? purpose : agent;
    const position = this.positions.get(list) ?? 0;
    const step: Step | undefined = entry?.[position];
    if (step === undefined)
      throw new Error(`the script has no step ${position + 1}, for: ${request.lastText.slice(0, 2000)}`);
    this.positions.set(list, position + 1);
    const reply = toReply(typeof step === 'function' ? await step(request) : step);
    if (!reply.httpError && !reply.streamFault) this.answered.set(key, reply);
    return reply;
  }

  private blocksFor({ id, body, protocol }: ScriptedRequest, { blocks: given = [], thinks }: Reply): WireBlock[] {
    const blocks = given.map((block, index) =>
      block.type === 'tool_use' ? { id: `call_${id}_${index}`, ...block } : block,
    );
    if ((thinks ?? (body.thinking && body.thinking.type !== 'disabled')) && !blocks.some(isThinking)) {
      const signature = protocol === 'anthropic' ? `signature-${id}` : undefined;
      blocks.unshift({ type: 'thinking', thinking: 'Thinking it over.', signature });
    }
    for (const { id: callId } of blocks) {
      if (callId) this.thinkingBefore.set(`${body.model} ${callId}`, blocks.filter(isThinking));
    }
    return blocks;
  }
}

async function readRequest(incoming: IncomingMessage): Promise<ScriptedRequest> {
  const protocols = { '/v1/messages': 'anthropic', '/v1/chat/completions': 'openai' } as const;
  const protocol = Object.entries(protocols).find(([path]) => path === incoming.url)?.[1];
  if (!protocol) throw new Error(`nothing is served at ${incoming.url}`);
  const body = (await json(incoming)) as WireBody;
  const messages = readMessages(body);
  const last = messages.at(-1)?.content ?? [];
  return {
    id: randomUUID().replaceAll('-', '').slice(0, 16),
    agent: decodeURIComponent(String(incoming.headers['x-ninegate-agent'])),
    purpose: String(incoming.headers['x-ninegate-purpose']),
    protocol,
    headers: incoming.headers,
    body,
    system: wireText(body.system ?? body.messages.find(({ role }) => role === 'system')?.content),
    toolNames: (body.tools ?? []).map((tool) => tool.name ?? tool.function?.name ?? ''),
    messages,
    lastText: wireText(last),
    lastResults: last
      .filter(({ type }) => type === 'tool_result')
      .map((block) => ({ text: wireText(block.content), isError: block.is_error === true })),
    text: messages.map(({ content }) => wireText(content)).join('\n'),
    extendsEarlier: false,
    abandoned: false,
  };
}

function sendError(response: ServerResponse, { httpError: error }: Reply): void {
  response
    .writeHead(error?.status ?? 500, { 'content-type': 'application/json', ...error?.headers })
    .end(JSON.stringify(error?.body));
}
