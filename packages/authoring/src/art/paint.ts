import { colord } from 'colord';
import sharp from 'sharp';
import { darken, hex, lighten, mix } from './colour.js';
import type { Drawing } from './sets.js';
import { digest, round, svgDocument } from './svg.js';

const STICKER_COLOURS = ['#ff8a3d', '#4fb3ff', '#ff6b8b', '#5fcf80', '#b38cff', '#ffc53d', '#2fcfc4'];
const PAINT = /(?<=(?:fill|stroke|stop-color)=")#[0-9a-f]{3,6}(?=")/gi;
const SAME_HUE_DEGREES = 40;

/** Gives a silhouette a shaded fill and an outline, so that it can stand beside colour emoji. */
function sticker(drawing: Drawing, colour: string): Drawing {
  const { body, width, height } = drawing;
  const line = round(width * 0.06);
  const stops = `<stop stop-color="${lighten(colour, 0.12)}"/><stop offset="1" stop-color="${darken(colour, 0.06)}"/>`;
  const ink = mix(darken(colour, 0.25), '#241a33', 0.55);
  return {
    ...drawing,
    silhouette: false,
    width: width + line * 2,
    height: height + line * 2,
    body:
      `<defs><linearGradient id="shade" gradientUnits="userSpaceOnUse" x2="0" y2="${height}">${stops}</linearGradient>` +
      `<g id="form" transform="translate(${line} ${line})">${body.replaceAll(' fill="currentColor"', '')}</g></defs>` +
      `<use href="#form" fill="${ink}" stroke="${ink}" stroke-width="${line}" stroke-linejoin="round"/>` +
      '<use href="#form" fill="url(#shade)"/>',
  };
}

const chromaOf = ({ r, g, b }: { r: number; g: number; b: number }) => (Math.max(r, g, b) - Math.min(r, g, b)) / 255;
const isGrey = (colour: string) => chromaOf(colord(colour).toRgb()) < 0.16;

/** Of the colours in the markup, the one that covers the most. */
async function mainColour({ body, width, height }: Drawing): Promise<string | undefined> {
  const paints = [...new Set(body.match(PAINT))].map((colour) => ({ colour, ...colord(colour).toRgb(), pixels: 0 }));
  const pixels = await sharp(Buffer.from(svgDocument(body, width, height, 48)))
    .ensureAlpha()
    .raw()
    .toBuffer();
  for (let at = 0; at < pixels.length; at += 4) {
    const [r = 0, g = 0, b = 0, alpha = 0] = pixels.subarray(at, at + 4);
    if (alpha < 255) continue;
    const distances = paints.map((paint) => Math.hypot(paint.r - r, paint.g - g, paint.b - b));
    const nearest = paints[distances.indexOf(Math.min(...distances))];
    if (nearest) nearest.pixels += isGrey(nearest.colour) ? 1 : 2;
  }
  return paints.sort((a, b) => b.pixels - a.pixels)[0]?.colour;
}

/** Moves the main colour and its shades to the target. Eyes, leaves and other details keep theirs. */
async function recoloured(drawing: Drawing, target: string): Promise<Drawing> {
  const main = await mainColour(drawing);
  if (!main) return drawing;
  const [from, to] = [colord(main).toHsl(), colord(target).toHsl()];
  const body = drawing.body.replace(PAINT, (colour) => {
    const { h, l } = colord(colour).toHsl();
    const turn = ((h - from.h + 540) % 360) - 180;
    const isShade = isGrey(main)
      ? isGrey(colour) && Math.abs(l - from.l) < 35
      : !isGrey(colour) && Math.abs(turn) <= SAME_HUE_DEGREES;
    if (!isShade) return colour;
    const lightness = Math.min(94, Math.max(8, to.l + (l - from.l) * 0.9));
    return colord({ h: to.h + (isGrey(main) ? 0 : turn / 3), s: to.s, l: lightness }).toHex();
  });
  return { ...drawing, body };
}

/** A drawing in full colour. `flat` leaves a silhouette as one plain colour. */
export async function painted(drawing: Drawing, { color, flat }: { color?: string; flat?: boolean }): Promise<Drawing> {
  if (!drawing.silhouette) return color ? recoloured(drawing, color) : drawing;
  const colour = hex(color ?? STICKER_COLOURS[digest(drawing.body).readUInt8() % STICKER_COLOURS.length] ?? '');
  return flat
    ? { ...drawing, silhouette: false, body: drawing.body.replaceAll('currentColor', colour) }
    : sticker(drawing, colour);
}
