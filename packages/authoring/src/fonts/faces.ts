import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Work } from '../project/credits.js';
import { installedPath, readInstalledJson, readInstalledText } from '../project/installed.js';

export const FontStyle = z.enum(['rounded', 'bold', 'serif', 'brush', 'tech', 'pixel']);
export type FontStyle = z.infer<typeof FontStyle>;

export interface Face {
  /** The name of its Fontsource package. */
  id: string;
  script: 'latin' | 'chinese-simplified';
  weight: number;
}

const latin = (id: string, weight = 400): Face => ({ id, script: 'latin', weight });
const chinese = (id: string, weight = 400): Face => ({ id, script: 'chinese-simplified', weight });

export const BODY_FACE = latin('nunito', 700);

const DISPLAY_FACES: Record<FontStyle, [latin: Face, chinese: Face]> = {
  rounded: [latin('fredoka', 600), chinese('zcool-kuaile')],
  bold: [latin('lilita-one'), chinese('noto-sans-sc', 900)],
  serif: [latin('bitter', 700), chinese('noto-sans-sc', 700)],
  brush: [latin('amaranth', 700), chinese('ma-shan-zheng')],
  tech: [latin('oxanium', 700), chinese('noto-sans-sc', 700)],
  pixel: [latin('pixelify-sans', 600), chinese('noto-sans-sc', 700)],
};

/** By the family names that the kit's themes use. */
export function facesOf(style: FontStyle): Record<string, Face> {
  const [display, displayZh] = DISPLAY_FACES[style];
  return { display, 'display-zh': displayZh, body: BODY_FACE, 'body-zh': chinese('noto-sans-sc', 500) };
}

/** WOFF, because it unpacks several times faster than WOFF2. */
export const readFace = ({ id, script, weight }: Face): Buffer =>
  readFileSync(installedPath(`@fontsource/${id}`, 'files', `${id}-${script}-${weight}-normal.woff`));

export function workOf({ id }: Face): Work {
  const packageName = `@fontsource/${id}`;
  const { family, license } = readInstalledJson<{
    family: string;
    license: { type: string; url: string; attribution: string };
  }>(packageName, 'metadata.json');
  return {
    title: family,
    author: license.attribution,
    license: license.type,
    url: license.url,
    notice: readInstalledText(packageName, 'LICENSE'),
  };
}
