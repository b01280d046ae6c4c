import type Phaser from 'phaser';
import type { AnyObject } from '../observe.js';

const SIZE = 32;
/** No font has this character, so it shows what a missing glyph looks like. */
const NEVER_DRAWN = '\u{10FFFD}';
const NEEDS_GLYPH = /[^\s\p{Cc}\p{Cf}\p{M}]/gu;

const pictures = new Map<string, string>();
let context: OffscreenCanvasRenderingContext2D | null | undefined;

function pictureOf(character: string, family: string): string {
  const key = `${family} ${character}`;
  context ??= new OffscreenCanvas(SIZE * 2, SIZE * 2).getContext('2d', { willReadFrequently: true });
  if (!pictures.has(key) && context) {
    context.font = `${SIZE}px ${family}`;
    context.clearRect(0, 0, SIZE * 2, SIZE * 2);
    context.fillText(character, SIZE / 4, SIZE * 1.4);
    const pixels = new Uint32Array(context.getImageData(0, 0, SIZE * 2, SIZE * 2).data.buffer);
    pictures.set(key, String(pixels.reduce((hash, pixel) => (Math.imul(hash, 31) + (pixel >>> 24)) | 0, 0)));
  }
  return pictures.get(key) ?? '';
}

/** The characters of a text that its font draws as boxes, or leaves out. */
export function missingGlyphs(object: AnyObject, text: string): string[] {
  const characters = [...new Set(text.match(NEEDS_GLYPH))];
  const { fontData } = object as Partial<Phaser.GameObjects.BitmapText>;
  if (fontData) return characters.filter((character) => !(character.charCodeAt(0) in fontData.chars));
  const family = (object as Partial<Phaser.GameObjects.Text>).style?.fontFamily;
  if (!family) return [];
  return characters.filter(
    (character) => character > '\x7f' && pictureOf(character, family) === pictureOf(NEVER_DRAWN, family),
  );
}
