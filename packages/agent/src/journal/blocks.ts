import { z } from 'zod';

const TextBlock = z.object({ type: z.literal('text'), text: z.string() });
type TextBlock = z.infer<typeof TextBlock>;

export const ImageBlock = z.object({
  type: z.literal('image'),
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
  /** Base64. */
  data: z.string(),
});
export type ImageBlock = z.infer<typeof ImageBlock>;

export const ContentBlock = z.discriminatedUnion('type', [TextBlock, ImageBlock]);
export type ContentBlock = z.infer<typeof ContentBlock>;

/** What a person or a tool says to the model. */
export type Content = string | readonly ContentBlock[];

export const ToolCall = z.object({
  type: z.literal('tool_call'),
  id: z.string(),
  name: z.string(),
  /** A JSON object, kept as text: a store that reorders keys would otherwise break the provider's cache. */
  input: z.string(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const ReplyBlock = z.discriminatedUnion('type', [
  TextBlock,
  z.object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
  ToolCall,
]);
export type ReplyBlock = z.infer<typeof ReplyBlock>;

export const ToolResult = z.object({
  type: z.literal('tool_result'),
  callId: z.string(),
  name: z.string(),
  state: z.enum(['success', 'error', 'denied', 'interrupted']),
  content: z.array(ContentBlock),
});
export type ToolResult = z.infer<typeof ToolResult>;

const tokens = z.int().nonnegative();

/** `inputTokens` excludes both cache counts, whatever the protocol. */
export const Usage = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cacheReadTokens: tokens,
  cacheWriteTokens: tokens,
});
export type Usage = z.infer<typeof Usage>;

export type Message =
  | { role: 'user'; content: readonly (ContentBlock | ToolResult)[] }
  | { role: 'assistant'; model: string; content: readonly ReplyBlock[] };

/** Providers refuse blank text and half a surrogate pair, and would go on refusing a history that held either. */
export function toBlocks(content: Content): ContentBlock[] {
  const blocks = typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content;
  return blocks
    .filter((block) => block.type !== 'text' || block.text.trim() !== '')
    .map((block) =>
      block.type === 'text' ? { ...block, text: block.text.replaceAll(/\p{Surrogate}/gu, '\uFFFD') } : block,
    );
}

export function textOf(blocks: readonly (ContentBlock | ReplyBlock | ToolResult)[]): string {
  return blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
}
