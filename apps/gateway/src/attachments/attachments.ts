import { Injectable } from '@nestjs/common';
import { API_LIMITS, type Attachment, type Owner } from '@ninegate/contracts';
import { selectAll, type Sql } from '@ninegate/runs';
import { BlobStore } from '@ninegate/workspace';
import mime from 'mime';
import { z } from 'zod';
import { strictText } from '../http/parse-input.js';
import { mebibytes, unusable } from '../http/refusals.js';

const DOCUMENT = /^text\/|^application\/(json|xml|yaml|x-yaml|toml)$/;
const ART = /^image\/(png|jpeg|webp|gif|svg\+xml)$|^audio\/|^font\//;

/** Text as it would have been typed here, wherever it was saved. */
export const plainText = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');

function plainDocument(name: string, bytes: Uint8Array): Uint8Array {
  try {
    return Buffer.from(plainText(strictText(bytes)));
  } catch {
    throw unusable(`${name} is not text in UTF-8. Save it as UTF-8 and attach it again.`);
  }
}

@Injectable()
export class Attachments {
  constructor(private readonly blobs: BlobStore) {}

  /** Outside any transaction: a blob that nothing comes to name is harmless. */
  async store(name: string, bytes: Uint8Array, declaredType?: string): Promise<Attachment> {
    if (bytes.length === 0) throw unusable(`${name} is empty.`);
    if (bytes.length > API_LIMITS.attachmentBytes) {
      throw unusable(`${name} is larger than ${mebibytes(API_LIMITS.attachmentBytes)}.`);
    }
    const mediaType = [mime.getType(name), declaredType].find(
      (type) => type && (DOCUMENT.test(type) || ART.test(type)),
    );
    if (!mediaType) {
      throw unusable(
        `${name} is not a kind of file that can be attached. Attach documents as Markdown, plain text, CSV, JSON or ` +
          'YAML, pictures as PNG, JPEG, WebP, GIF or SVG, or a sound or a font.',
      );
    }
    return {
      name,
      mediaType,
      hash: await this.blobs.put(DOCUMENT.test(mediaType) ? plainDocument(name, bytes) : bytes),
    };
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
      throw unusable(`${unknown.name} has not been uploaded in the last day. Post it to /attachments first.`);
  }
}
