import { z } from 'zod';
import { type ReplyBlock, textOf, type Usage } from '../journal/blocks.js';
import { parseJsonObject } from '../tools/input.js';
import { type BlockDelta, ModelError, type ModelReply } from './model.js';

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
export const TokenCount = z.int().nonnegative().nullish();
export const IMAGE_LEFT_OUT = '[An image was left out, because this model cannot see images.]';

/** The models' own tool syntax, which shows as text when a provider fails to parse it. */
const TOOL_MARKUP = /\]<\]minimax\[>\[|<minimax:tool_call>|<tool_call>|<invoke name=|<｜DSML｜|<｜tool▁call/;
const ORDINARY_ENDS = new Set(['end_turn', 'tool_use', 'stop_sequence']);

/** Turns the blocks of a stream that ended properly into a reply that is safe to store, run and send back. */
export function assembleReply(streamed: readonly ReplyBlock[], stopReason: string, usage: Usage): ModelReply {
  const endedEarly = !ORDINARY_ENDS.has(stopReason);
  const blocks: ReplyBlock[] = [];
  const callIds = new Set<string>();

  for (const [index, block] of streamed.entries()) {
    const wasInterrupted = endedEarly && index === streamed.length - 1;
    if (block.type === 'thinking' && wasInterrupted && block.signature === '') break;
    if (block.type !== 'tool_call') {
      blocks.push(block);
      continue;
    }
    const input = block.input.trim() || '{}';
    // Arguments cut at a lucky place still parse. Later calls go too, since they may rely on this one.
    if (wasInterrupted || !input.startsWith('{') || !parseJsonObject(input) || block.name === '') {
      return { blocks, usage, stopReason, fault: 'cut_off' };
    }
    const id = block.id === '' || callIds.has(block.id) ? `${block.id || 'call'}_${index}` : block.id;
    callIds.add(id);
    blocks.push({ ...block, id, input });
  }

  if (callIds.size === 0 && TOOL_MARKUP.test(textOf(blocks)))
    return { blocks, usage, stopReason, fault: 'leaked_markup' };
  return { blocks, usage, stopReason, fault: endedEarly && stopReason !== 'refusal' ? 'cut_off' : undefined };
}

/** The delta for `text` added to a block; by default, for all that the block holds. */
export function deltaOf(block: ReplyBlock, index: number, text?: string): BlockDelta | undefined {
  switch (block.type) {
    case 'text':
      return { kind: 'text', index, text: text ?? block.text };
    case 'thinking':
      return { kind: 'thinking', index, text: text ?? block.thinking };
    case 'tool_call':
      return { kind: 'tool_call', index, text: text ?? block.input, callId: block.id, name: block.name };
    case 'redacted_thinking':
      return undefined;
  }
}

export function parseEvent<Event>(schema: z.ZodType<Event>, json: unknown): Event {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new ModelError('transient', `the stream held a malformed event: ${z.prettifyError(parsed.error)}`);
}
