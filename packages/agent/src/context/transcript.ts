import { type ContentBlock, type Message, toBlocks } from '../journal/blocks.js';

/** Messages retold as plain content, without thinking. */
export function transcriptOf(messages: readonly Message[]): ContentBlock[] {
  return messages.flatMap((message) =>
    message.content.flatMap((block) => {
      switch (block.type) {
        case 'text':
          return message.role === 'user' ? [block] : toBlocks(`You said: ${block.text}`);
        case 'image':
          return [block];
        case 'tool_call':
          return toBlocks(`You called ${block.name} with ${block.input}`);
        case 'tool_result':
          return [...toBlocks(`Result of ${block.name} (${block.state}):`), ...block.content];
        default:
          return [];
      }
    }),
  );
}

/**
 * One provider refuses another's thinking signatures, and some refuse tool calls that come without thinking.
 * So everything up to the last turn of another model is handed over as a transcript, which all accept.
 */
export function historyFor(model: string, messages: readonly Message[]): readonly Message[] {
  const lastForeign = messages.findLastIndex((message) => message.role === 'assistant' && message.model !== model);
  if (lastForeign < 0) return messages;
  const ownFrom = lastForeign + 2;
  const closing = toBlocks('That is a transcript of the work so far. Go on from there, with real tool calls.');
  return [
    { role: 'user', content: [...transcriptOf(messages.slice(0, ownFrom)), ...closing] },
    ...messages.slice(ownFrom),
  ];
}
