import * as adventurer from '@dicebear/adventurer';
import * as bigSmile from '@dicebear/big-smile';
import { createAvatar, type StyleMeta } from '@dicebear/core';
import * as personas from '@dicebear/personas';
import { readFileSync } from 'node:fs';
import type { Work } from '../project/credits.js';
import { lazy, ownPath, readInstalledJson } from '../project/installed.js';

/** SVG markup in its own coordinates, and the outside works that it is made from. */
export interface Drawing {
  body: string;
  width: number;
  height: number;
  /** One colour, given as `currentColor`. */
  silhouette: boolean;
  works: Work[];
}

interface IconifyData {
  icons: Record<string, { body: string; width?: number; height?: number; hidden?: boolean }>;
  aliases?: Record<string, { parent: string }>;
  width: number;
  height: number;
}

interface IconifyInfo {
  name: string;
  author: { name: string; url: string };
  license: { spdx: string; url: string };
  palette: boolean;
}

function iconSet(id: string) {
  const read = <T>(file: string) => lazy(() => readInstalledJson<T>(`@iconify-json/${id}`, file));
  return {
    data: read<IconifyData>('icons.json'),
    info: read<IconifyInfo>('info.json'),
    /** Icon names by their code points. */
    chars: read<Record<string, string>>('chars.json'),
    metadata: read<{ categories?: Record<string, string[]> }>('metadata.json'),
  };
}

export const ICON_SETS = {
  emoji: iconSet('fluent-emoji-flat'),
  noto: iconSet('noto'),
  icon: iconSet('game-icons'),
  shape: iconSet('mdi'),
};
export type IconSetName = keyof typeof ICON_SETS;

function iconWork({ name, author, license }: IconifyInfo): Work {
  const terms = license.spdx.startsWith('CC-')
    ? ''
    : readFileSync(ownPath(`data/licences/${license.spdx}.txt`), 'utf8');
  return {
    title: name,
    author: author.name,
    license: license.spdx,
    url: author.url,
    notice: `${name}\nCopyright (c) ${author.name}\n${license.spdx}: ${license.url}\nPictures may have been recoloured or combined.\n\n${terms}`,
  };
}

function iconDrawing(setName: IconSetName, name: string): Drawing | undefined {
  const { icons, width, height } = ICON_SETS[setName].data();
  const icon = Object.hasOwn(icons, name) ? icons[name] : undefined;
  if (!icon) return undefined;
  const info = ICON_SETS[setName].info();
  return {
    body: icon.body,
    width: icon.width ?? width,
    height: icon.height ?? height,
    silhouette: !info.palette,
    works: [iconWork(info)],
  };
}

/** A seed picks the parts. Faces are kept friendly, so that a game can show a mood itself. */
const AVATAR_SETS: Record<string, { meta: StyleMeta; draw(seed: string): string }> = {
  hero: { meta: adventurer.meta, draw: (seed) => createAvatar(adventurer, { seed }).toString() },
  kid: {
    meta: bigSmile.meta,
    draw: (seed) =>
      createAvatar(bigSmile, {
        seed,
        eyes: ['cheery', 'normal', 'starstruck', 'winking'],
        mouth: ['openedSmile', 'gapSmile', 'teethSmile', 'kawaii'],
      }).toString(),
  },
  person: {
    meta: personas.meta,
    draw: (seed) => createAvatar(personas, { seed, mouth: ['smile', 'bigSmile', 'smirk'] }).toString(),
  },
};

function avatarDrawing(setName: string, seed: string): Drawing | undefined {
  const set = Object.hasOwn(AVATAR_SETS, setName) ? AVATAR_SETS[setName] : undefined;
  const [, width, height, body] =
    /viewBox="0 0 (\d+) (\d+)".*?<\/metadata>(.*)<\/svg>/s.exec(set?.draw(seed) ?? '') ?? [];
  if (!set || !body) return undefined;
  const { title = setName, creator = '', source, license } = set.meta;
  const work = { title, author: creator, license: license?.name ?? '', url: source };
  const notice = `${title}\nBy ${creator}, remixed by DiceBear: ${source}\n${license?.name}: ${license?.url}\n`;
  return { body, width: Number(width), height: Number(height), silhouette: false, works: [{ ...work, notice }] };
}

/** The picture with an id such as `emoji:goose` or `kid:anna`. */
export function drawingOf(id: string): Drawing | undefined {
  const [, setName = '', name = ''] = /^(\w+):(.+)$/.exec(id) ?? [];
  return Object.hasOwn(ICON_SETS, setName) ? iconDrawing(setName as IconSetName, name) : avatarDrawing(setName, name);
}
