import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { ContentBlock, Message, ReplyBlock, Usage } from '../journal/blocks.js';
import { assembleReply, deltaOf, IMAGE_LEFT_OUT, NO_USAGE, parseEvent, TokenCount } from './assemble.js';
import type { Protocol, StreamReader } from './http-model.js';
import { type CallOptions, ModelError, type ModelRequest, type ModelRoute } from './model.js';

const MIN_THINKING_BUDGET = 1024;

export const anthropicProtocol: Protocol = {
  path: '/v1/messages',
  envelope,
  wireMessages,
  reader: (options) => new Reader(options),
};

function wireMessages({ role, content }: Message, route: ModelRoute, isLast: boolean): Anthropic.MessageParam[] {
  const blocks = content.map((block) => wireBlock(block, route));
  if (isLast && route.cacheControl) Object.assign(blocks.at(-1) ?? {}, { cache_control: { type: 'ephemeral' } });
  return [{ role, content: blocks }];
}

function envelope(route: ModelRoute, request: ModelRequest): Anthropic.MessageCreateParamsStreaming {
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: { type: 'object' as const, ...inputSchema },
  }));
  return {
    model: route.model,
    max_tokens: request.maxTokens,
    stream: true,
    thinking: thinkingOf(route, request.maxTokens),
    system: request.system || undefined,
    ...(tools.length > 0 && { tools, tool_choice: { type: request.toolChoice } }),
    messages: [],
  };
}

/** The meter can shrink `maxTokens` for any call, so the budget is fitted each time, leaving room to answer. */
function thinkingOf({ thinking }: ModelRoute, maxTokens: number): Anthropic.ThinkingConfigParam | undefined {
  if (thinking.type === 'default') return undefined;
  if (thinking.type !== 'budget') return { type: thinking.type };
  const budget = Math.max(MIN_THINKING_BUDGET, Math.min(thinking.tokens, Math.floor(maxTokens * 0.75)));
  return budget < maxTokens ? { type: 'enabled', budget_tokens: budget } : { type: 'disabled' };
}

function wireBlock(block: Message['content'][number], route: ModelRoute): Anthropic.ContentBlockParam {
  switch (block.type) {
    case 'text':
    case 'image':
      return wireContent(block, route);
    case 'thinking':
    case 'redacted_thinking':
      return block;
    case 'tool_call':
      return { type: 'tool_use', id: block.id, name: block.name, input: JSON.parse(block.input) };
    case 'tool_result':
      return {
        type: 'tool_result',
        tool_use_id: block.callId,
        content: block.content.map((inner) => wireContent(inner, route)),
        ...(block.state !== 'success' && { is_error: true }),
      };
  }
}

function wireContent(block: ContentBlock, route: ModelRoute): Anthropic.TextBlockParam | Anthropic.ImageBlockParam {
  if (block.type === 'text') return { type: 'text', text: block.text };
  if (route.images === false) return { type: 'text', text: IMAGE_LEFT_OUT };
  return { type: 'image', source: { type: 'base64', media_type: block.mediaType, data: block.data } };
}

const Text = z.string().nullish();
const WireUsage = z.object({
  input_tokens: TokenCount,
  output_tokens: TokenCount,
  cache_read_input_tokens: TokenCount,
  cache_creation_input_tokens: TokenCount,
});
/** Loose on purpose: the protocol adds kinds of event and block, which a client must pass over. */
const WireEvent = z.object({
  type: z.string(),
  index: z.int().default(0),
  message: z.object({ usage: WireUsage.nullish() }).nullish(),
  usage: WireUsage.nullish(),
  content_block: z
    .object({
      type: z.string(),
      text: Text,
      thinking: Text,
      signature: Text,
      data: Text,
      id: Text,
      name: Text,
      input: z.unknown().optional(),
    })
    .nullish(),
  delta: z.object({ text: Text, thinking: Text, signature: Text, partial_json: Text, stop_reason: Text }).nullish(),
});
type WireEvent = z.infer<typeof WireEvent>;

class Reader implements StreamReader {
  private blocks: ReplyBlock[] = [];
  /** By the index on the wire. A block of an unknown kind maps to undefined. */
  private readonly open = new Map<number, ReplyBlock | undefined>();
  private usage: Usage = NO_USAGE;
  private stopReason?: string;
  private isComplete = false;

  constructor(private readonly options: CallOptions) {}

  take(json: unknown): void {
    const event = parseEvent(WireEvent, json);
    switch (event.type) {
      case 'message_start':
        // A gateway that retries upstream starts again in the same stream.
        if (this.blocks.length > 0) this.options.onRestart?.();
        this.blocks = [];
        this.open.clear();
        this.usage = NO_USAGE;
        this.stopReason = undefined;
        return this.count(event.message?.usage);
      case 'content_block_start':
        return this.start(event);
      case 'content_block_delta':
        return this.extend(event);
      case 'message_delta':
        this.stopReason = event.delta?.stop_reason ?? this.stopReason;
        return this.count(event.usage);
      case 'message_stop':
        this.isComplete = true;
    }
  }

  finish() {
    return this.isComplete && this.stopReason ? assembleReply(this.blocks, this.stopReason, this.usage) : undefined;
  }

  private start({ index, content_block: wire }: WireEvent): void {
    const block = wire ? blockOf(wire) : undefined;
    this.open.set(index, block);
    if (!block) return;
    const delta = deltaOf(block, this.blocks.push(block) - 1);
    if (delta?.text) this.options.onDelta?.(delta);
  }

  private extend({ index, delta: wire }: WireEvent): void {
    if (!this.open.has(index)) throw new ModelError('transient', 'the stream added to a block that it never began');
    const block = this.open.get(index);
    if (!block || !wire) return;
    const text = wire.text || wire.thinking || wire.partial_json || '';
    if (block.type === 'text') block.text += text;
    if (block.type === 'tool_call') block.input += text;
    if (block.type === 'thinking') {
      block.thinking += text;
      block.signature += wire.signature ?? '';
    }
    const delta = deltaOf(block, this.blocks.indexOf(block), text);
    if (delta?.text) this.options.onDelta?.(delta);
  }

  /** MiniMax's opening counts are wrong, so later ones replace them; others send only the output count again. */
  private count(wire: WireEvent['usage']): void {
    if (!wire) return;
    const known = this.usage;
    const namesInput = wire.input_tokens || wire.cache_read_input_tokens || wire.cache_creation_input_tokens;
    const input = namesInput ? wire : {};
    this.usage = {
      inputTokens: input.input_tokens ?? known.inputTokens,
      outputTokens: wire.output_tokens ?? known.outputTokens,
      cacheReadTokens: input.cache_read_input_tokens ?? known.cacheReadTokens,
      cacheWriteTokens: input.cache_creation_input_tokens ?? known.cacheWriteTokens,
    };
  }
}

function blockOf(wire: NonNullable<WireEvent['content_block']>): ReplyBlock | undefined {
  switch (wire.type) {
    case 'text':
      return { type: 'text', text: wire.text ?? '' };
    case 'thinking':
      return { type: 'thinking', thinking: wire.thinking ?? '', signature: wire.signature ?? '' };
    case 'redacted_thinking':
      return { type: 'redacted_thinking', data: wire.data ?? '' };
    case 'tool_use': {
      // Usually an empty object that the deltas replace, but a gateway may send the arguments whole.
      const whole = JSON.stringify(wire.input ?? {});
      return { type: 'tool_call', id: wire.id ?? '', name: wire.name ?? '', input: whole === '{}' ? '' : whole };
    }
    default:
      return undefined;
  }
}
