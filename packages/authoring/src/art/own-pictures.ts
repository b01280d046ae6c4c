import sharp from 'sharp';
import { AuthoringError } from '../project/error.js';
import { toBytes, toText } from '../project/files.js';

const MAX_SIDE_PIXELS = 1600;
const MAX_INPUT_PIXELS = 50_000_000;

const SVG_FAULTS: [RegExp, string][] = [
  [/<!ENTITY/i, 'it declares entities'],
  [/<(\w+:)?(script|foreignObject)\b|\son[a-z]+\s*=/i, 'it holds a script or HTML'],
  [/href\s*=\s*["'](?!#|data:image\/)|url\((?!\s*["']?(#|data:))|@import/i, 'it refers to something outside itself'],
  [/<text\b/i, 'it holds <text>, which looks different on every device. Let the game draw the words'],
];

async function decoded<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    throw new AuthoringError(`it cannot be read as a picture: ${(cause as Error).message.trim()}`, { cause });
  }
}

/** A browser draws an SVG image only if it has a namespace, and sizes it only by its own width and height. */
export async function checkedSvg(source: string): Promise<Uint8Array> {
  const fault = SVG_FAULTS.find(([pattern]) => pattern.test(source));
  if (fault) throw new AuthoringError(`the SVG is refused: ${fault[1]}`);
  const [tag] = /<svg\b[^<>]*>/.exec(source) ?? [];
  const [, , width, height] =
    /viewBox\s*=\s*["']([^"']*)/
      .exec(tag ?? '')?.[1]
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  if (!tag || !width || !height || width < 0 || height < 0) {
    throw new AuthoringError('expected a whole drawing such as <svg viewBox="0 0 128 128">…</svg>');
  }

  const scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(width, height));
  const attributes = tag.slice('<svg'.length).replace(/\s(xmlns|width|height)\s*=\s*("[^"]*"|'[^']*')/g, '');
  const root = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * scale}" height="${height * scale}"${attributes}`;
  const bytes = toBytes(`${source.replace(tag, () => root).trim()}\n`);
  const alpha = await decoded(
    sharp(bytes).resize(64, 64, { fit: 'inside' }).ensureAlpha().extractChannel(3).raw().toBuffer(),
  );
  if (alpha.every((value) => value === 0)) throw new AuthoringError('the SVG draws nothing inside its viewBox');
  return bytes;
}

/** An upload, upright, no larger than a screen needs, and without the camera's metadata. */
export async function importedPicture(
  path: string,
  bytes: Uint8Array,
): Promise<{ extension: string; bytes: Uint8Array }> {
  if (/\.svg$/i.test(path)) return { extension: 'svg', bytes: await checkedSvg(toText(bytes)) };
  if (bytes.length === 0) throw new AuthoringError(`${path} is empty`);
  const picture = sharp(bytes, { limitInputPixels: MAX_INPUT_PIXELS })
    .rotate()
    .resize(MAX_SIDE_PIXELS, MAX_SIDE_PIXELS, { fit: 'inside', withoutEnlargement: true })
    .webp({ quality: 88 });
  return { extension: 'webp', bytes: new Uint8Array(await decoded(picture.toBuffer())) };
}
