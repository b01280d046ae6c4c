import type { ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';
import { composeBackdrop } from '../backdrops/compose.js';
import { setFontStyle } from '../fonts/subsets.js';
import { updateCredits, type Work } from '../project/credits.js';
import { ART_FOLDER, artPaths, withDerivedFiles } from '../project/derived.js';
import { AuthoringError } from '../project/error.js';
import { changesBetween, toBytes, type FileChanges } from '../project/files.js';
import { sheetOf } from './contact-sheet.js';
import { checkedSvg, importedPicture } from './own-pictures.js';
import { AssetRequest, type ArtPick } from './request.js';
import { searchAssets } from './search.js';
import type { Drawing } from './sets.js';
import { asksForComposing, bestMatch, composeSprite, drawingFor, embedded } from './sprite.js';
import { svgDocument } from './svg.js';

export interface AddedAssets {
  changes: FileChanges;
  /** What each name got, and what went wrong, for whoever asked. */
  report: string;
  /** A PNG of the pictures added, each above its name. */
  sheet?: Uint8Array;
}

interface Picture {
  extension: string;
  bytes: Uint8Array;
  works: Work[];
  note: string;
}

const fromDrawing = ({ body, width, height, works }: Drawing, note: string): Picture => ({
  extension: 'svg',
  bytes: toBytes(svgDocument(body, width, height)),
  works,
  note,
});

async function ownPicture(files: ProjectFiles, { svg = '', file, credit }: ArtPick): Promise<Picture> {
  if (file === undefined) return { extension: 'svg', bytes: await checkedSvg(svg), works: [], note: 'your SVG' };
  const upload = files.get(file);
  if (!upload) throw new AuthoringError(`the project has no file ${file}`);
  const work = {
    title: file,
    ...(credit ?? { author: 'The creator of this game', license: 'Supplied by the creator' }),
  };
  return { ...(await importedPicture(file, upload)), works: [work], note: file };
}

async function pictureFor(files: ProjectFiles, name: string, pick: ArtPick): Promise<Picture> {
  if (pick.backdrop) return fromDrawing(await composeBackdrop(pick.backdrop, pick), `${pick.backdrop} backdrop`);
  if (pick.find === undefined) {
    const own = await ownPicture(files, pick);
    const note = pick.color ? `${own.note} (color applies only to a found picture)` : own.note;
    if (!asksForComposing(pick)) return { ...own, note };
    const mediaType = own.extension === 'svg' ? 'image/svg+xml' : `image/${own.extension}`;
    return fromDrawing(await composeSprite(embedded(mediaType, own.bytes, own.works), pick), note);
  }

  const words = pick.find;
  // A missing picture stops the whole game, while a poor one can be replaced along with the next change.
  const match = bestMatch(words, artPaths(files).has(name) ? undefined : name);
  const others = match.close
    ? []
    : searchAssets(words, 4)
        .slice(1)
        .map(({ id }) => id);
  const doubt = match.close ? '' : ` (only related${others.length > 0 ? `; or ${others.join(', ')}` : ''})`;
  return fromDrawing(await composeSprite(await drawingFor(match, pick), pick), match.id + doubt);
}

/** One bad pick does not hold up the others: it is left out, and named in `problems`. */
export async function withAssets(files: ProjectFiles, { art = {}, font, remove = [] }: AssetRequest) {
  const next = new Map(files);
  const existing = artPaths(files);
  const added: (Picture & { name: string })[] = [];
  const problems: string[] = [];
  const sources = new Map<string, Work[]>();

  for (const name of remove) {
    if (!next.delete(existing.get(name) ?? '')) problems.push(`${name}: there is no such picture to remove`);
  }
  for (const [name, pick] of Object.entries(art)) {
    try {
      const picture = await pictureFor(files, name, typeof pick === 'string' ? { find: pick } : pick);
      const path = `${ART_FOLDER}${name}.${picture.extension}`;
      next.delete(existing.get(name) ?? '');
      next.set(path, picture.bytes);
      sources.set(path, picture.works);
      added.push({ ...picture, name });
    } catch (error) {
      if (!(error instanceof AuthoringError)) throw error;
      problems.push(`${name}: ${error.message}`);
    }
  }
  if (font) setFontStyle(next, font);
  updateCredits(next, sources);
  return { files: await withDerivedFiles(next), added, problems };
}

/** Adds, replaces and removes pictures and sets the display font, with credits and the asset index kept right. */
export async function addAssets(files: ProjectFiles, input: AssetRequest): Promise<AddedAssets> {
  const { data: request, error } = AssetRequest.safeParse(input);
  if (error) throw new AuthoringError(z.prettifyError(error));
  const { files: next, added, problems } = await withAssets(files, request);

  const lines = added.map(({ name, note, bytes }) => {
    const twin = added.find((other) => Buffer.compare(other.bytes, bytes) === 0);
    return `${name}: ${note}${twin?.name === name ? '' : ` (looks the same as ${twin?.name}; vary color, count or badge)`}`;
  });
  const earlier = [...artPaths(next).keys()].filter((name) => !added.some((picture) => picture.name === name));
  if (request.font) lines.push(`Display font: ${request.font}`);
  if (earlier.length > 0) lines.push(`Also in the project: ${earlier.join(', ')}`);
  if (problems.length > 0) lines.push('Not done:', ...problems);
  return {
    changes: changesBetween(files, next),
    report: lines.join('\n'),
    ...(added.length > 0 && { sheet: await sheetOf(added) }),
  };
}
