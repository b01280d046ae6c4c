import { isUtf8 } from 'node:buffer';
import { Injectable } from '@nestjs/common';
import { API_LIMITS, type Attachment, type Owner } from '@ninegate/contracts';
import { selectAll, type Sql } from '@ninegate/runs';
import { BlobStore, textOf } from '@ninegate/workspace';
import { LRUCache } from 'lru-cache';
import mime from 'mime';
import pLimit, { type Limit } from 'p-limit';
import { z } from 'zod';
import { mebibytes, unusable } from '../http/refusals.js';
import { firstChars } from '../first-chars.js';
import { readDocument, type DocumentKind } from './read-document.js';

const TEXT = /^text\/|^application\/(json|xml|yaml|x-yaml|toml)$/;
const ART = /^image\/(png|jpeg|webp|gif|svg\+xml)$|^audio\/|^font\//;
const DOCUMENT_KINDS = new Map<string, DocumentKind>([
  ['application/pdf', 'pdf'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
]);
const READERS_AT_ONCE = 2;

/** Text as it would have been typed here, wherever it was saved. */
export const plainText = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');

function plainFile(name: string, bytes: Uint8Array): string {
  // UTF-16 with no mark can be valid UTF-8, full of zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return plainText(textOf(bytes));
  throw unusable(`${name} is not text in UTF-8. Save it as UTF-8 and attach it again.`, 'file-encoding');
}

@Injectable()
export class Attachments {
  private readonly readers = pLimit(READERS_AT_ONCE);
  /** Each user asks for one reader at a time, so a pile of documents keeps nobody else waiting. */
  private readonly turns = new LRUCache<string, Limit>({ max: 1000, memoMethod: () => pLimit(1) });

  constructor(private readonly blobs: BlobStore) {}

  /** Outside any transaction: a blob that nothing comes to name is harmless. */
  async store(name: string, bytes: Uint8Array, owner: Owner, declaredType?: string): Promise<Attachment> {
    if (bytes.length === 0) throw unusable(`${name} is empty.`, 'file-empty');
    if (bytes.length > API_LIMITS.attachmentBytes) {
      throw unusable(`${name} is larger than ${mebibytes(API_LIMITS.attachmentBytes)}.`);
    }
    const mediaType = [mime.getType(name), declaredType].find(
      (type) => type && (TEXT.test(type) || ART.test(type) || DOCUMENT_KINDS.has(type)),
    );
    if (!mediaType) {
      throw unusable(
        `${name} is not a kind of file that can be attached. Attach documents as Word (.docx), PDF, Markdown, plain ` +
          'text, CSV, JSON or YAML, pictures as PNG, JPEG, WebP, GIF or SVG, or a sound or a font.',
        'file-kind',
      );
    }
    const kind = DOCUMENT_KINDS.get(mediaType);
    if (!kind) {
      const content = TEXT.test(mediaType) ? Buffer.from(plainFile(name, bytes)) : bytes;
      return { name, mediaType, hash: await this.blobs.put(content) };
    }
    const inTurn = this.turns.memo(`${owner.tenantId}/${owner.userId}`);
    const text = await inTurn(() => this.readers(() => readDocument(name, kind, bytes)));
    const hash = await this.blobs.put(Buffer.from(plainText(text)));
    return { name: `${firstChars(name, 197)}.md`, mediaType: 'text/markdown', hash };
  }

  async grant(tx: Sql, { tenantId, userId }: Owner, attachment: Attachment): Promise<Attachment> {
    await tx.query('REPLACE INTO attachments (tenantId, userId, hash, createdAt) VALUES (?)', [
      [tenantId, userId, attachment.hash, Date.now()],
    ]);
    return attachment;
  }

  /** The blob store is shared, so knowing a hash is no right to its bytes. */
  async requireOwn(sql: Sql, { tenantId, userId }: Owner, attachments: readonly Attachment[]): Promise<void> {
    if (attachments.length === 0) return;
    const own = await selectAll(
      sql,
      z.object({ hash: z.string() }),
      'SELECT hash FROM attachments WHERE tenantId = ? AND userId = ? AND hash IN (?)',
      [tenantId, userId, attachments.map(({ hash }) => hash)],
    );
    const unknown = attachments.find(({ hash }) => !own.some((row) => row.hash === hash));
    if (unknown)
      throw unusable(
        `${unknown.name} has not been uploaded in the last day. Post it to /attachments first.`,
        'file-expired',
      );
  }
}
