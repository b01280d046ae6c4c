import { PROJECT_LIMITS } from '@ninegate/contracts';
import { textOf } from '@ninegate/workspace';
import { z } from 'zod';

/** A whole project, or its bundle, with room to spare for screenshots. */
const LIMITS = { bytes: 2 * PROJECT_LIMITS.totalBytes, files: 2 * PROJECT_LIMITS.files };
const NEWLINE = 0x0a;

const Head = z.object({
  note: z.unknown(),
  sizes: z.array(z.tuple([z.string(), z.int().nonnegative()])).max(LIMITS.files),
});

/** What crosses to or from a verifier in one transfer: named files, and a JSON note about them. */
export interface Parcel<Note> {
  note: Note;
  files: ReadonlyMap<string, Uint8Array>;
}

/** A line of JSON, then the files end to end. An archive would compress or sum megabytes that live for seconds. */
export function packParcel<Note>({ note, files }: Parcel<Note>): Uint8Array {
  const sizes = [...files].map(([name, bytes]) => [name, bytes.length]);
  return Buffer.concat([Buffer.from(`${JSON.stringify({ note, sizes })}\n`), ...files.values()]);
}

/** The files are views into `bytes`. */
export function unpackParcel<Note>(bytes: Uint8Array, schema: z.ZodType<Note>): Parcel<Note> {
  if (bytes.length > LIMITS.bytes) throw new Error('The parcel is too large');
  let end = bytes.indexOf(NEWLINE) + 1;
  const { note, sizes } = Head.parse(JSON.parse(textOf(bytes.subarray(0, end))));
  const files = new Map(sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
  if (end !== bytes.length) throw new Error('The parcel is not as long as it says');
  return { note: schema.parse(note), files };
}
