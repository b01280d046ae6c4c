import { z } from 'zod';
import { type ContentBlock, type Message, type ReplyBlock, textOf, type ToolCall } from '../journal/blocks.js';
import { assembleReply, deltaOf, IMAGE_LEFT_OUT, NO_USAGE, parseEvent, TokenCount } from './assemble.js';
import type { Protocol, StreamReader } from './http-model.js';
import type { CallOptions, ModelRequest, ModelRoute } from './model.js';

export const openaiProtocol: Protocol = {
  path: '/v1/chat/completions',
  envelope,
  wireMessages,
  reader: (options) => new Reader(options),
};

/** This format has no thinking budget. */
const THINKING = { adaptive: { type: 'adaptive' }, disabled: { type: 'disabled' }, budget: { type: 'enabled' } };

function envelope(route: ModelRoute, request: ModelRequest) {
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }));
  return {
    model: route.model,
    max_tokens: request.maxTokens,
    stream: true,
    stream_options: { include_usage: true },
    thinking: route.thinking.type === 'default' ? undefined : THINKING[route.thinking.type],
    ...(tools.length > 0 && { tools, tool_choice: request.toolChoice }),
    messages: request.system ? [{ role: 'system', content: request.system }] : [],
  };
}

function wireMessages(message: Message, route: ModelRoute): object[] {
  if (message.role === 'assistant') {
    const thoughts = message.content.filter((block) => block.type === 'thinking');
    const calls = message.content
      .filter((block) => block.type === 'tool_call')
      .map(({ id, name, input }) => ({ id, type: 'function', function: { name, arguments: input } }));
    return [
      {
        role: 'assistant',
        content: textOf(message.content),
        ...(thoughts.length > 0 && { reasoning_content: thoughts.map(({ thinking }) => thinking).join('') }),
        ...(calls.length > 0 && { tool_calls: calls }),
      },
    ];
  }
  const results = message.content
    .filter((block) => block.type === 'tool_result')
    .map(({ callId, state, content }) => ({
      role: 'tool',
      tool_call_id: callId,
      content: (state === 'success' ? '' : 'Error: ') + (textOf(content) || 'See the image below.'),
    }));
  // A tool message cannot hold images, so they follow in a user message.
  const parts = message.content
    .flatMap((block) => (block.type === 'tool_result' ? block.content.filter(({ type }) => type === 'image') : [block]))
    .map((block) => wirePart(block, route));
  return parts.length > 0 ? [...results, { role: 'user', content: parts }] : results;
}

function wirePart(block: ContentBlock, route: ModelRoute): object {
  if (block.type === 'text') return block;
  if (route.images === false) return { type: 'text', text: IMAGE_LEFT_OUT };
  return { type: 'image_url', image_url: { url: `data:${block.mediaType};base64,${block.data}` } };
}

const Text = z.string().nullish();
const WireCall = z.object({
  index: z.int().default(0),
  id: Text,
  function: z.object({ name: Text, arguments: Text }).nullish(),
});
const WireChunk = z.object({
  choices: z
    .array(
      z.object({
        delta: z.object({ content: Text, reasoning_content: Text, tool_calls: z.array(WireCall).nullish() }).nullish(),
        finish_reason: Text,
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: TokenCount,
      completion_tokens: TokenCount,
      prompt_cache_hit_tokens: TokenCount,
      prompt_tokens_details: z.object({ cached_tokens: TokenCount }).nullish(),
    })
    .nullish(),
});

const STOP_REASONS = new Map([
  ['stop', 'end_turn'],
  ['tool_calls', 'tool_use'],
  ['length', 'max_tokens'],
  ['content_filter', 'refusal'],
]);

class Reader implements StreamReader {
  private readonly blocks: ReplyBlock[] = [];
  private readonly text = { type: 'text' as const, text: '' };
  private readonly thought = { type: 'thinking' as const, thinking: '', signature: '' };
  private readonly calls = new Map<number, ToolCall>();
  private usage = NO_USAGE;
  private stopReason?: string;

  constructor(private readonly options: CallOptions) {}

  take(json: unknown): void {
    const { choices, usage } = parseEvent(WireChunk, json);
    const { delta, finish_reason: finishReason } = choices?.[0] ?? {};
    if (delta?.reasoning_content) {
      this.thought.thinking += delta.reasoning_content;
      this.grew(this.thought, delta.reasoning_content);
    }
    if (delta?.content) {
      this.text.text += delta.content;
      this.grew(this.text, delta.content);
    }
    for (const { index, id, function: part } of delta?.tool_calls ?? []) {
      const call = this.calls.get(index) ?? { type: 'tool_call', id: '', name: '', input: '' };
      this.calls.set(index, call);
      call.id ||= id ?? '';
      call.name ||= part?.name ?? '';
      call.input += part?.arguments ?? '';
      this.grew(call, part?.arguments ?? '');
    }
    if (finishReason) this.stopReason = STOP_REASONS.get(finishReason) ?? finishReason;
    if (usage) {
      const cacheReadTokens = usage.prompt_tokens_details?.cached_tokens || usage.prompt_cache_hit_tokens || 0;
      const inputTokens = Math.max(0, (usage.prompt_tokens ?? 0) - cacheReadTokens);
      this.usage = { inputTokens, outputTokens: usage.completion_tokens ?? 0, cacheReadTokens, cacheWriteTokens: 0 };
    }
  }

  finish() {
    return this.stopReason ? assembleReply(this.blocks, this.stopReason, this.usage) : undefined;
  }

  private grew(block: ReplyBlock, text: string): void {
    if (!this.blocks.includes(block)) this.blocks.push(block);
    const delta = deltaOf(block, this.blocks.indexOf(block), text);
    if (delta?.text) this.options.onDelta?.(delta);
  }
}
