import { createHash } from 'node:crypto';
import subsetFont from 'subset-font';
import { z } from 'zod';
import type { Work } from '../project/credits.js';
import { readJson, toJsonBytes } from '../project/files.js';
import { facesOf, FontStyle, readFace, workOf, type Face } from './faces.js';
import { glyphsUsed } from './glyphs.js';

export const FONT_FOLDER = 'assets/fonts/';
const RECORD_PATH = `${FONT_FOLDER}fonts.json`;
const RECENT_SUBSETS = 64;

/** `cut` holds a hash of the face and glyphs behind each file, so that an unchanged one is not cut again. */
const FontRecord = z.object({ style: FontStyle, cut: z.record(z.string(), z.string()).default({}) });

export function setFontStyle(files: Map<string, Uint8Array>, style: FontStyle): void {
  files.set(RECORD_PATH, toJsonBytes({ ...readJson(files, RECORD_PATH, FontRecord), style }));
}

/** Every new game starts from the same few subsets. */
const recent = new Map<string, Uint8Array>();

async function cutSubset(stamp: string, face: Face, glyphs: string): Promise<Uint8Array> {
  const bytes =
    recent.get(stamp) ?? new Uint8Array(await subsetFont(readFace(face), glyphs, { targetFormat: 'woff2' }));
  if (recent.size >= RECENT_SUBSETS) recent.clear();
  recent.set(stamp, bytes);
  return bytes;
}

/** Cuts again each font whose glyphs have changed, and returns the works behind the files that it wrote. */
export async function refreshFonts(files: Map<string, Uint8Array>): Promise<Map<string, Work[]>> {
  const written = new Map<string, Work[]>();
  const record = readJson(files, RECORD_PATH, FontRecord);
  if (!record) return written;

  const { all, beyondAscii } = glyphsUsed(files);
  for (const [family, face] of Object.entries(facesOf(record.style))) {
    const path = `${FONT_FOLDER}${family}.woff2`;
    const glyphs = face.script === 'latin' ? all.replace(/[^ -\u2e7f]/g, '') : beyondAscii;
    const stamp = createHash('sha256')
      .update(JSON.stringify([face, glyphs]))
      .digest('hex')
      .slice(0, 16);
    if (record.cut[family] === stamp && files.has(path)) continue;
    record.cut[family] = stamp;
    files.set(path, await cutSubset(stamp, face, glyphs));
    written.set(path, [workOf(face)]);
  }
  if (written.size > 0) files.set(RECORD_PATH, toJsonBytes(record));
  return written;
}
