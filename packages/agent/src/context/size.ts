import type { ReplyEntry } from '../journal/entries.js';

/** Above what providers charge for their largest image. */
const IMAGE_TOKENS_AT_MOST = 5000;
/** The provider's own wrapping of system prompt and tools. */
const TEMPLATE_TOKENS_AT_MOST = 1000;
/** Chinese text is three bytes a character and up to a token each; code and English are lighter. */
const BYTES_PER_TOKEN = 3;

/** Messages and schemas never change, so a round measures only those that it added. */
const measuredBytes = new WeakMap<object, number>();

/** The size of any part of a request as JSON, with each image at a flat rate. */
export function bytesOf(value: unknown): number {
  if (Array.isArray(value)) {
    const punctuation = Math.max(2, value.length + 1);
    return value.reduce((sum: number, item) => sum + bytesOf(item), punctuation);
  }
  if (typeof value !== 'object' || value === null) return measure(value);
  const bytes = measuredBytes.get(value) ?? measure(value);
  measuredBytes.set(value, bytes);
  return bytes;
}

function measure(value: unknown): number {
  let images = 0;
  const json = JSON.stringify(value, (_key, inner: { type?: unknown } | null) => {
    if (inner?.type !== 'image') return inner;
    images += 1;
    return undefined;
  });
  return Buffer.byteLength(json ?? 'null') + images * IMAGE_TOKENS_AT_MOST;
}

export function bytesFor(tokens: number): number {
  return Math.floor(tokens * BYTES_PER_TOKEN);
}

/**
 * What the provider counted for the previous request is exact, so only the growth since is guessed.
 * No tokenizer makes more than one token of a byte, which gives the upper bound.
 */
export function inputTokens(bytes: number, model: string, measured?: ReplyEntry): { likely: number; atMost: number } {
  const known = { tokens: 0, bytes: 0 };
  if (measured?.model === model && measured.requestBytes <= bytes) {
    const { inputTokens: fresh, cacheReadTokens, cacheWriteTokens } = measured.usage;
    known.tokens = fresh + cacheReadTokens + cacheWriteTokens;
    known.bytes = known.tokens > 0 ? measured.requestBytes : 0;
  }
  const grown = bytes - known.bytes;
  return {
    likely: known.tokens + Math.ceil(grown / BYTES_PER_TOKEN),
    atMost: known.tokens + grown + TEMPLATE_TOKENS_AT_MOST,
  };
}

/** Like `slice`, but moves each end back rather than split a surrogate pair, which databases and providers refuse. */
export function sliceText(text: string, start: number, end: number): string {
  const whole = (index: number) => ((text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index);
  return text.slice(whole(start), whole(end));
}
