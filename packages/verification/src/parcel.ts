import { PROJECT_LIMITS } from '@ninegate/contracts';
import { unzipSync, zipSync } from 'fflate';
import type { z } from 'zod';

const NOTE = 'note.json';
const FOLDER = 'files/';

/** A whole project, or its bundle, with room to spare for screenshots. */
const LIMITS = { bytes: 2 * PROJECT_LIMITS.totalBytes, files: 2 * PROJECT_LIMITS.files };

/** What crosses to or from a verifier in one transfer: named files, and a JSON note about them. */
export interface Parcel<Note> {
  note: Note;
  files: ReadonlyMap<string, Uint8Array>;
}

/** Left uncompressed: a parcel lives for seconds, and a verifier's CPU is the scarce thing. */
export function packParcel<Note>({ note, files }: Parcel<Note>): Uint8Array {
  const entries = Object.fromEntries([...files].map(([name, bytes]) => [FOLDER + name, bytes]));
  return zipSync({ ...entries, [NOTE]: Buffer.from(JSON.stringify(note)) }, { level: 0 });
}

export function unpackParcel<Note>(bytes: Uint8Array, schema: z.ZodType<Note>): Parcel<Note> {
  const total = { bytes: 0, files: 0 };
  const { [NOTE]: note, ...entries } = unzipSync(bytes, {
    filter({ size, compression }) {
      total.bytes += size;
      total.files += 1;
      if (compression !== 0) throw new Error('The parcel is compressed');
      if (total.bytes > LIMITS.bytes || total.files > LIMITS.files) throw new Error('The parcel is too large');
      return true;
    },
  });
  return {
    note: schema.parse(JSON.parse(new TextDecoder().decode(note))),
    files: new Map(Object.entries(entries).map(([name, content]) => [name.slice(FOLDER.length), content])),
  };
}
