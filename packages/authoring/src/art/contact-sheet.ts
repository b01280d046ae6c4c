import { create, type Font } from 'fontkit';
import sharp from 'sharp';
import { BODY_FACE, readFace } from '../fonts/faces.js';
import { toBytes } from '../project/files.js';
import { lazy } from '../project/installed.js';
import type { AssetMatch } from './search.js';
import { drawingFor } from './sprite.js';
import { round, svgDocument } from './svg.js';

const CELL = { width: 128, height: 128, picture: 96, label: 13 };
const COLUMNS = 8;

const labelFont = lazy(() => create(readFace(BODY_FACE)) as Font);

/** Drawn as outlines, so that the sheet does not depend on the fonts of the machine. */
function label(text: string, middle: number, baseline: number): string {
  const font = labelFont();
  const glyphs = font.glyphsForString(text);
  const width = glyphs.reduce((sum, glyph) => sum + glyph.advanceWidth, 0);
  const scale = Math.min(CELL.label / font.unitsPerEm, (CELL.width - 6) / width);
  let x = 0;
  const paths = glyphs.map((glyph) => {
    const path = `<path transform="translate(${x})" d="${glyph.path.toSVG()}"/>`;
    x += glyph.advanceWidth;
    return path;
  });
  return `<g transform="translate(${round(middle - (width * scale) / 2)} ${baseline}) scale(${scale} ${-scale})">${paths.join('')}</g>`;
}

export async function sheetOf(pictures: readonly { name: string; bytes: Uint8Array }[]): Promise<Uint8Array> {
  const width = CELL.width * Math.max(1, Math.min(COLUMNS, pictures.length));
  const height = CELL.height * Math.max(1, Math.ceil(pictures.length / COLUMNS));
  const cells = await Promise.all(
    pictures.map(async ({ name, bytes }, index) => {
      const left = (index % COLUMNS) * CELL.width;
      const top = Math.floor(index / COLUMNS) * CELL.height;
      const input = await sharp(bytes)
        .resize(CELL.picture, CELL.picture, { fit: 'contain', background: '#0000' })
        .png()
        .toBuffer();
      return {
        picture: { input, left: left + (CELL.width - CELL.picture) / 2, top: top + 8 },
        label: label(name, left + CELL.width / 2, top + CELL.height - 8),
      };
    }),
  );
  // A middle tone, on which both white and black pictures show.
  const ground = `<rect width="${width}" height="${height}" fill="#c9d1dc"/>${cells.map((cell) => cell.label).join('')}`;
  return sharp(toBytes(svgDocument(ground, width, height)))
    .composite(cells.map((cell) => cell.picture))
    .png()
    .toBuffer();
}

/** A PNG of search results, each above its id. */
export async function contactSheet(matches: readonly AssetMatch[]): Promise<Uint8Array> {
  const pictures = matches.map(async (match) => {
    const { body, width, height } = await drawingFor(match);
    return { name: match.id, bytes: toBytes(svgDocument(body, width, height, CELL.picture)) };
  });
  return sheetOf(await Promise.all(pictures));
}
