import type { ProjectFiles } from '@ninegate/contracts';
import { toText } from '../project/files.js';

const SOURCE_FILE = /^src\/.*\.([cm]?[jt]sx?|json|txt|csv|ya?ml)$/;
const ESCAPE = /\\u\{(10[0-9a-f]{4}|[0-9a-f]{1,5})\}|\\u([0-9a-f]{4})/gi;

/** Numbers and words are put together at run time, so all of ASCII is always kept. */
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

/** Each character that the game's source could put on screen, in order. */
export function glyphsUsed(files: ProjectFiles): { all: string; beyondAscii: string } {
  const found = new Set<string>();
  for (const [path, bytes] of files) {
    if (!SOURCE_FILE.test(path)) continue;
    const text = toText(bytes).replace(ESCAPE, (_, long?: string, short?: string) =>
      String.fromCodePoint(parseInt(long ?? short ?? '', 16)),
    );
    for (const [glyph] of text.matchAll(/\P{ASCII}/gu)) {
      for (const cased of glyph + glyph.toUpperCase() + glyph.toLowerCase()) found.add(cased);
    }
  }
  const beyondAscii = [...found]
    .filter((glyph) => glyph > '~')
    .sort()
    .join('');
  return { all: ASCII + beyondAscii, beyondAscii };
}
