import { createHash } from 'node:crypto';
import type { WireBlock, WireBody, WireMessage } from './wire.js';

const IMAGE_TOKENS = 1500;

export function estimateTokens(value: unknown): number {
  let images = 0;
  const json = JSON.stringify(value, (_key, inner: { type?: string } | null) => {
    if (inner?.type !== 'image' && inner?.type !== 'image_url') return inner;
    images += 1;
    return undefined;
  });
  return Math.ceil(Buffer.byteLength(json) / 3.5) + images * IMAGE_TOKENS;
}

/** A request in the order in which a provider caches it. Each key stands for its part and all before it. */
export function cacheParts(body: WireBody, system: string, messages: WireMessage[]): { key: string; tokens: number }[] {
  const hash = createHash('sha256').update(body.model);
  const parts = [
    [body.tools, system],
    ...messages.flatMap(({ role, content }) => content.map((block) => [role, block])),
  ];
  return parts.map((part) => {
    hash.update(JSON.stringify(part, (key, inner: unknown) => (key === 'cache_control' ? undefined : inner)));
    return { key: hash.copy().digest('base64'), tokens: estimateTokens(part) };
  });
}

/** What a strict provider would answer with 400. `thinkingBefore` holds the thinking that was sent with each call. */
export function protocolFault(
  body: WireBody,
  messages: WireMessage[],
  thinkingBefore: Map<string, WireBlock[]>,
): string | undefined {
  const choice = typeof body.tool_choice === 'object' ? body.tool_choice.type : body.tool_choice;
  if (choice !== undefined && choice !== 'auto' && choice !== 'none') return 'a tool is forced';
  if ((body.thinking?.budget_tokens ?? 0) >= body.max_tokens) return 'the thinking budget is not below max_tokens';
  if (messages.at(-1)?.role !== 'user') return 'the last message is not from the user';

  let due: (string | undefined)[] = [];
  for (const [index, { role, content }] of messages.entries()) {
    if (role !== (index % 2 === 0 ? 'user' : 'assistant')) return `message ${index} breaks the alternation of roles`;
    if (content.length === 0 || content.some(({ text }) => text?.trim() === '')) return `message ${index} is blank`;
    if (content.at(-1)?.type === 'thinking') return `message ${index} ends in thinking`;
    const answered = content.filter(({ type }) => type === 'tool_result').map((block) => block.tool_use_id);
    const leading = content.slice(0, answered.length).map((block) => block.tool_use_id);
    if (answered.join() !== due.join() || leading.join() !== due.join()) {
      return `message ${index} must begin with the results of [${due.join()}], and holds [${answered.join()}]`;
    }
    due = content.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
    const replayed = content.filter(isThinking);
    const sent = thinkingBefore.get(`${body.model} ${due[0]}`);
    if (due.length > 0 && !sent && [...thinkingBefore.keys()].some((key) => key.endsWith(` ${due[0]}`))) {
      return `call ${due[0]} was made by another model`;
    }
    if (sent && sent.map(thoughtOf).join() !== replayed.map(thoughtOf).join()) {
      return `the thinking before ${due[0]} was dropped or changed`;
    }
  }
  return undefined;
}

export function isThinking({ type }: WireBlock): boolean {
  return type === 'thinking' || type === 'redacted_thinking';
}

function thoughtOf({ thinking, signature, data }: WireBlock): string {
  return JSON.stringify([thinking, signature, data]);
}
