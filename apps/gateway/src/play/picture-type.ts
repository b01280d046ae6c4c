const SIGNATURES = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/gif': /^GIF8/,
};

/** By its bytes, as a blob has no name. Only kinds that can carry no script. */
export function pictureTypeOf(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('latin1');
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}
