import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { Failure } from '../failure.js';

/** The web's own decoding, in which a byte-order mark names the encoding and UTF-8 is the default. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.includes('\uFFFD') || text.includes('\0')) throw new Failure(`${name} is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}
