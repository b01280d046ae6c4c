import { AuthoringError } from '../project/error.js';
import { darken, hex, lighten } from './colour.js';
import { painted } from './paint.js';
import type { ArtPick } from './request.js';
import { searchAssets, type AssetMatch } from './search.js';
import { drawingOf, type Drawing } from './sets.js';
import { placed, round } from './svg.js';

const SIZE = 128;
const MIDDLE = SIZE / 2;

/** Where each copy in a pile lies, back to front: x, y and size. */
const PILES = [
  [[64, 64, 128]],
  [
    [46, 50, 92],
    [80, 80, 96],
  ],
  [
    [64, 42, 80],
    [38, 86, 78],
    [90, 88, 78],
  ],
] as const;

export async function drawingFor(match: AssetMatch, look: Pick<ArtPick, 'color' | 'flat'> = {}): Promise<Drawing> {
  const drawing = drawingOf(match.id);
  if (!drawing) throw new AuthoringError(`there is no picture with the id "${match.id}"`);
  return painted(drawing, { color: look.color ?? match.color, flat: look.flat });
}

/** `standIn` is searched for when the words find nothing, and what it finds counts as only related. */
export function bestMatch(words: string, standIn?: string): AssetMatch {
  // A guessed id may name a thing that only another set has.
  const found = searchAssets(words, 1)[0] ?? searchAssets(words.replace(/^\w+:/, ''), 1)[0];
  if (found) return found;
  const [match] = standIn ? searchAssets(standIn, 1) : [];
  if (!match) throw new AuthoringError(`nothing matches "${words}". Try a plainer English noun, or draw it with svg`);
  return { ...match, close: false };
}

function plate(colour: string): string {
  return (
    `<circle cx="64" cy="65" r="62" fill="${darken(colour, 0.14)}"/><circle cx="64" cy="62" r="60" fill="${hex(colour)}"/>` +
    `<circle cx="64" cy="62" r="53" fill="${lighten(colour, 0.08)}"/>`
  );
}

function glow(colour: string): string {
  const stop = (offset: number, opacity: number) =>
    `<stop offset="${offset}" stop-color="${hex(colour)}" stop-opacity="${opacity}"/>`;
  const rays = Array.from(
    { length: 12 },
    (_, ray) => `<path d="M64 64L54 0H74Z" transform="rotate(${ray * 30} 64 64)"/>`,
  );
  return (
    `<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="64" cy="64" r="64">${stop(0.5, 0.9)}${stop(1, 0)}</radialGradient>` +
    `<g fill="url(#glow)"><circle cx="64" cy="64" r="64" opacity=".6"/>${rays.join('')}</g>`
  );
}

export const asksForComposing = ({ count, badge, plate, glow, flip, rotate }: ArtPick): boolean =>
  [count, badge, plate, glow, flip, rotate].some(Boolean);

/** A whole picture file as a part of another drawing. */
export function embedded(mediaType: string, bytes: Uint8Array, works: Drawing['works']): Drawing {
  const href = `data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}`;
  return {
    body: `<image width="${SIZE}" height="${SIZE}" href="${href}"/>`,
    width: SIZE,
    height: SIZE,
    silhouette: false,
    works,
  };
}

export async function composeSprite(main: Drawing, pick: ArtPick): Promise<Drawing> {
  const badge = pick.badge === undefined ? undefined : await drawingFor(bestMatch(pick.badge));
  const copies = (PILES[(pick.count ?? 1) - 1] ?? PILES[0]).map(([x, y, size]) => placed(main, x, y, size));

  const turn = ((pick.rotate ?? 0) * Math.PI) / 180;
  // A turned picture is shrunk a little, so that its corners stay inside the square.
  const scale = round((pick.plate ? 0.68 : pick.glow ? 0.88 : 1) / (1 + 0.2 * Math.abs(Math.sin(2 * turn))));
  const transform = `translate(${MIDDLE} ${MIDDLE}) rotate(${pick.rotate ?? 0}) scale(${pick.flip ? -scale : scale} ${scale}) translate(-${MIDDLE} -${MIDDLE})`;
  const layers = [
    pick.glow && glow(pick.glow),
    pick.plate && plate(pick.plate),
    `<g transform="${transform}">${copies.join('')}</g>`,
    badge && placed(badge, 100, 100, 56),
  ];
  const works = [...main.works, ...(badge?.works ?? [])];
  return { body: layers.filter(Boolean).join(''), width: SIZE, height: SIZE, silhouette: false, works };
}
