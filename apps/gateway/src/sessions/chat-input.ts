import { Answer, BRIEF_MAX_ATTACHMENTS, BRIEF_MAX_CHARS, newId, zonelessTime } from '@ninegate/contracts';
import type {
  Attachment,
  ConfirmEvent,
  DataBlock,
  ExternalResultEvent,
  Msg,
  Owner,
  UserMsg,
} from '@ninegate/contracts';
import mime from 'mime';
import type { Attachments } from '../attachments/attachments.js';
import { parsePart } from '../http/parse-input.js';
import { unusable } from '../http/refusals.js';
import type { GivenAnswer } from '../runs/answers.js';

export interface ChatBrief {
  text: string;
  attachments: Attachment[];
  /** As they are to be stored: each file's address is its hash. */
  messages: Msg[];
}

function storeFile(
  files: Attachments,
  owner: Owner,
  { name, source }: DataBlock,
  position: number,
): Promise<Attachment> {
  if (source.type === 'url') throw unusable('The server fetches no addresses. Send the file itself, as base64.');
  const fileName = name || `attachment-${position}.${mime.getExtension(source.media_type) ?? 'bin'}`;
  return files.store(fileName, Buffer.from(source.data, 'base64'), owner, source.media_type);
}

export async function briefOf(files: Attachments, owner: Owner, input: UserMsg[]): Promise<ChatBrief> {
  const blocks = input.flatMap(({ content }) => content);
  const text = blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
  if (text.length > BRIEF_MAX_CHARS) throw unusable(`A brief may hold at most ${BRIEF_MAX_CHARS} characters.`);
  if (blocks.filter(({ type }) => type === 'data').length > BRIEF_MAX_ATTACHMENTS) {
    throw unusable(`A brief may have at most ${BRIEF_MAX_ATTACHMENTS} attachments.`);
  }

  const attachments: Attachment[] = [];
  for (const block of blocks) {
    block.id ??= newId();
    if (block.type !== 'data') continue;
    const attachment = await storeFile(files, owner, block, attachments.length + 1);
    attachments.push(attachment);
    block.name &&= attachment.name;
    block.source = { type: 'url', url: attachment.hash, media_type: attachment.mediaType };
  }

  const now = zonelessTime(Date.now());
  const messages = input.map(({ id = newId(), created_at = now, finished_at = created_at, ...message }) => ({
    ...message,
    id,
    created_at,
    finished_at,
  }));
  return { text, attachments, messages };
}

export function answerOf(event: ConfirmEvent | ExternalResultEvent): GivenAnswer {
  if (event.type === 'USER_CONFIRM_RESULT') {
    const { confirmed, tool_call } = event.confirm_results[0]!;
    return { toolCallId: tool_call.id, input: tool_call.input, approved: confirmed, text: '' };
  }
  const { id, output } = event.execution_results[0]!;
  const text = typeof output === 'string' ? output : output.map((block) => block.text).join('\n');
  return { toolCallId: id, ...parsePart(Answer, { text }, 'body', 'input') };
}
