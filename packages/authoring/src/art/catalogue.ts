import { lazy, readInstalledJson } from '../project/installed.js';
import { ICON_SETS, type IconSetName } from './sets.js';
import { englishTerms } from './terms.js';

export interface Entry {
  id: string;
  set: IconSetName;
  label: string;
  /** Each name that it goes by, as terms. */
  names: string[][];
  tags: Set<string>;
  /** Signs, flags and keys, which a game seldom means by a noun. */
  isSign: boolean;
}

interface Emoji {
  hexcode: string;
  label: string;
  tags?: string[];
  group?: number;
}

const SIGN_GROUPS = [8, 9];
const SHAPE_CATEGORIES_LEFT_OUT =
  /Brand|Social Media|Developer|Alpha|Files|Text|Database|Cellphone|Printer|Vector|View/;
const SHAPE_VARIANT = /-(outline|off|plus|minus|remove|check|alert|cog|edit|sync|lock|marker|search|refresh)(-|$)/;

const spaced = (name: string) => name.replaceAll('-', ' ');
const codeOf = (hexcode: string) => hexcode.toLowerCase().replaceAll('-fe0f', '');

function emojiEntries(set: 'emoji' | 'noto'): Entry[] {
  const read = (language: string) => readInstalledJson<Emoji[]>('emojibase-data', `${language}/compact.json`);
  const chinese = new Map(read('zh').map((emoji) => [emoji.hexcode, emoji]));
  const names = new Map(Object.entries(ICON_SETS[set].chars()).map(([code, name]) => [codeOf(code), name]));
  return read('en').flatMap(({ hexcode, label, tags = [], group }) => {
    const name = names.get(codeOf(hexcode));
    const zh = chinese.get(hexcode);
    if (!name || !zh || group === undefined) return [];
    const glyph = String.fromCodePoint(
      ...codeOf(hexcode)
        .split('-')
        .map((code) => parseInt(code, 16)),
    );
    return {
      id: `${set}:${name}`,
      set,
      label: `${label} ${zh.label}`,
      names: [englishTerms(label), englishTerms(name), [zh.label], [glyph]],
      tags: new Set([...tags.flatMap(englishTerms), ...(zh.tags ?? [])]),
      isSign: SIGN_GROUPS.includes(group),
    };
  });
}

function silhouetteEntries(set: 'icon' | 'shape'): Entry[] {
  const { icons, aliases = {} } = ICON_SETS[set].data();
  const categories = Object.entries(ICON_SETS[set].metadata().categories ?? {});
  const leftOut = new Set(
    categories.flatMap(([name, members]) => (SHAPE_CATEGORIES_LEFT_OUT.test(name) ? members : [])),
  );
  const entries = new Map<string, Entry>();
  for (const [name, { hidden }] of Object.entries(icons)) {
    if (hidden || leftOut.has(name) || (set === 'shape' && SHAPE_VARIANT.test(name))) continue;
    const id = `${set}:${name}`;
    entries.set(name, { id, set, label: spaced(name), names: [englishTerms(name)], tags: new Set(), isSign: false });
  }
  for (const [alias, { parent }] of Object.entries(aliases)) {
    for (const term of englishTerms(alias)) entries.get(parent)?.tags.add(term);
  }
  return [...entries.values()];
}

function indexByTerm(entries: Entry[]): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of entries) {
    for (const term of new Set([...entry.names.flat(), ...entry.tags])) {
      const list = index.get(term) ?? [];
      list.push(entry);
      index.set(term, list);
    }
  }
  return index;
}

/** Every picture that can be searched for, under each of its terms. */
export const catalogue = lazy(() =>
  indexByTerm([
    ...emojiEntries('emoji'),
    ...emojiEntries('noto'),
    ...silhouetteEntries('icon'),
    ...silhouetteEntries('shape'),
  ]),
);
