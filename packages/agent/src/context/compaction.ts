import { type ContentBlock, type Message, textOf, toBlocks } from '../journal/blocks.js';
import type { EntryOf } from '../journal/entries.js';
import type { Session } from '../loop/session.js';
import { ModelError } from '../model/model.js';
import { listTasks } from '../tools/tasks.js';
import { bytesFor, bytesOf, inputTokens, sliceText } from './size.js';
import { transcriptOf } from './transcript.js';

/** Requests are capped near 64 MB, and images weigh far more in bytes than in tokens. */
const MAX_IMAGE_CHARS = 24_000_000;
const DIGEST_CHARS_PER_BLOCK = 300;

const SUMMARY_REQUEST = `Your context is nearly full, and the older part of it will now be replaced by notes that you write.
Call no tool. Write the notes under these headings: Task, Current state, Discoveries, Next steps, Must not be lost.
Carry over what earlier notes said and all that people asked for. Keep exact names, paths and numbers. Leave out file contents.`;

export function needsCompaction(session: Session): boolean {
  const { messages, measured } = session.state;
  const { name, contextWindow, maxTokens } = session.model;
  const triggerRatio = session.options.compaction?.triggerRatio ?? 0.8;
  const limit = Math.min(contextWindow * triggerRatio, Math.max(contextWindow - maxTokens, contextWindow / 2));
  const isFull = inputTokens(session.bytesWith(messages), name, measured).likely >= limit;
  if (!measured) return false;
  // When the fixed part alone fills the window, compacting every round would free nothing.
  return (isFull && bytesOf(messages.slice(1)) > 2 * keepBytesOf(session)) || imageChars(messages) > MAX_IMAGE_CHARS;
}

function keepBytesOf({ model, options }: Session): number {
  return bytesFor(model.contextWindow * (options.compaction?.keepRatio ?? 0.1));
}

/** `overflowed`: the provider has refused this history as too long, so it cannot be asked to summarise it. */
export async function compact(session: Session, { overflowed = false } = {}): Promise<void> {
  const { messages, request, tasks } = session.state;
  const keepBytes = Math.min(keepBytesOf(session), overflowed ? bytesOf(messages) / 4 : Infinity);
  const keptMessages = countKept(messages, keepBytes);
  const dropped = messages.slice(0, messages.length - keptMessages);

  const written = overflowed ? undefined : await askForNotes(session);
  const pinned = await session.options.compaction?.pinned?.(session);
  // With nothing kept, the model has yet to read the last results and hints, so their beginnings are shown.
  const unread = keptMessages === 0 && written?.notes ? digest(messages.slice(-1), keepBytes / 3) : '';
  const requestIsKept = messages
    .slice(dropped.length)
    .some(({ content }) => content.some((block) => block === request[0]));
  const summary: ContentBlock[] = [
    ...(requestIsKept ? [] : request),
    ...section('Notes on the earlier part of this conversation', written?.notes || digest(dropped, keepBytes / 3)),
    ...section('Standing facts', pinned),
    ...section('Your tasks', tasks.length > 0 ? listTasks(tasks) : ''),
    ...section('Latest results, shortened', unread),
  ];
  session.journal.record({ type: 'compaction', summary, keptMessages, call: written?.call });
}

/** The kept tail starts with a reply, so no result is parted from its call. */
function countKept(messages: readonly Message[], keepBytes: number): number {
  let kept = 0;
  for (let bytes = 0, images = 0; kept + 2 < messages.length; kept += 2) {
    const round = messages.slice(-kept - 2, messages.length - kept);
    bytes += bytesOf(round);
    images += imageChars(round);
    if (bytes > keepBytes || images > MAX_IMAGE_CHARS / 2) break;
  }
  return kept;
}

/** The request extends the history as it stands, so nearly all of it is read from the provider's cache. */
async function askForNotes(session: Session): Promise<{ notes: string; call?: EntryOf<'compaction'>['call'] }> {
  const { messages } = session.state;
  const last = messages.at(-1);
  if (last?.role !== 'user') throw new Error('History can be compacted only when the model is due to reply');
  try {
    const { model, blocks, usage, fault } = await session.call('compaction', [
      ...messages.slice(0, -1),
      { role: 'user', content: [...last.content, ...toBlocks(SUMMARY_REQUEST)] },
    ]);
    const isUsable = fault !== 'leaked_markup' && !blocks.some((block) => block.type === 'tool_call');
    return { notes: isUsable ? textOf(blocks).trim() : '', call: { model, usage } };
  } catch (error) {
    if (error instanceof ModelError && error.kind === 'overflow') return { notes: '' };
    throw error;
  }
}

/** Stands in for notes: the opening message, which holds any earlier notes, then the beginnings of the newest blocks. */
function digest(messages: readonly Message[], maxChars: number): string {
  const opening = sliceText(textOf(transcriptOf(messages.slice(0, 1))), 0, Math.floor(maxChars / 2));
  const rest = transcriptOf(messages.slice(1))
    .map((block) => sliceText(textOf([block]), 0, DIGEST_CHARS_PER_BLOCK))
    .join('\n');
  return `${opening}\n${sliceText(rest, Math.max(0, rest.length - Math.floor(maxChars / 2)), rest.length)}`.trim();
}

function section(title: string, body: string | undefined): ContentBlock[] {
  return body ? toBlocks(`# ${title}\n${body}`) : [];
}

function imageChars(messages: readonly Message[]): number {
  return transcriptOf(messages.filter(({ role }) => role === 'user')).reduce(
    (sum, block) => sum + (block.type === 'image' ? block.data.length : 0),
    0,
  );
}
