import { z } from 'zod';
import { type ContentBlock, textOf, toBlocks } from '../journal/blocks.js';
import { defineTool, type Tool, toolError } from '../tools/tool.js';
import { sliceText } from './size.js';

/** Keeps the beginning of a long result, and says how to read the rest. `id` is its place among the offloaded. */
export function offload(
  content: ContentBlock[],
  maxChars: number,
  id: number,
): { content: ContentBlock[]; offloaded?: string } {
  const text = textOf(content);
  if (text.length <= maxChars) return { content };
  const images = content.filter((block) => block.type === 'image');
  return { content: [...toBlocks(page(text, id, 0, maxChars)), ...images], offloaded: text };
}

export function readResultTool(maxChars: number): Tool {
  return defineTool({
    name: 'ReadResult',
    description: 'Reads more of a tool result that was cut for length.',
    input: z.object({ id: z.int().positive(), offset: z.int().nonnegative() }),
    readOnly: true,
    maxResultChars: Infinity,
    run({ id, offset }, { state }) {
      const text = state.offloaded[id - 1];
      if (text === undefined) return toolError(`No result was cut under id ${id}.`);
      if (offset >= text.length) return toolError(`Result ${id} has only ${text.length} characters.`);
      return page(text, id, offset, maxChars);
    },
  });
}

function page(text: string, id: number, offset: number, maxChars: number): string {
  const end = offset + maxChars;
  const shown = sliceText(text, offset, end);
  if (end >= text.length) return shown;
  return `${shown}\n[Cut at ${end} of ${text.length} characters. For more: ReadResult {"id":${id},"offset":${end}}]`;
}
