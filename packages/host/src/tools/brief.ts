import { type ContentBlock, ImageBlock } from '@ninegate/agent';
import { type Attachment, PROJECT_PATHS } from '@ninegate/contracts';
import type { HostedRun } from '../hosting/hosted-run.js';
import { readableText } from './project-text.js';
import { imageOf } from './reference-tools.js';

const MAX_DOCUMENT_CHARS = 120_000;
/** Past these, a picture is named but not shown: providers refuse large ones, and each is paid for in every round. */
const SHOWN_PICTURES = { count: 6, bytes: 2 * 2 ** 20 };

export interface Upload extends Attachment {
  /** Where it lies in the project. */
  path: string;
  bytes: Uint8Array;
}

export async function loadUploads({ services, facts }: HostedRun): Promise<Upload[]> {
  const taken = new Set<string>();
  const placed = facts.request.attachments.map((attachment, index) => {
    const plain = attachment.name.replaceAll(/[^\p{L}\p{N}._-]+/gu, '-').replace(/^[.-]+/, '') || 'file';
    const name = taken.has(plain.toLowerCase()) ? `${index + 1}-${plain}` : plain;
    taken.add(name.toLowerCase());
    return { ...attachment, path: PROJECT_PATHS.uploads + name };
  });
  return Promise.all(placed.map(async (upload) => ({ ...upload, bytes: await services.blobs.get(upload.hash) })));
}

/** The creator's words and attached documents, and the names of the other attachments. */
export function briefText({ facts }: HostedRun, uploads: readonly Upload[]): string {
  let room = MAX_DOCUMENT_CHARS;
  const attached = uploads.map(({ path, mediaType, bytes }) => {
    const text = mediaType.startsWith('image/') ? undefined : readableText(bytes);
    if (text === undefined) return `The creator's own file for the game: ${path} (${mediaType})`;
    if (text.length > room) return `The creator's document ${path} is too long to show here. Read all of it.`;
    room -= text.length;
    return `<document path="${path}">\n${text}\n</document>`;
  });
  const tag = facts.base ? 'change-request' : 'brief';
  return [`<${tag}>\n${facts.request.text.trim()}\n</${tag}>`, ...attached].join('\n');
}

export function briefPictures(uploads: readonly Upload[]): ContentBlock[] {
  return uploads
    .flatMap(({ path, mediaType, bytes }) => {
      const type = ImageBlock.shape.mediaType.safeParse(mediaType).data;
      return type && bytes.length <= SHOWN_PICTURES.bytes ? [{ path, type, bytes }] : [];
    })
    .slice(0, SHOWN_PICTURES.count)
    .flatMap(({ path, type, bytes }) => [{ type: 'text', text: path } as const, imageOf(bytes, type)]);
}
