import { catalogue, type Entry } from './catalogue.js';
import { drawingOf, type IconSetName } from './sets.js';
import { glossary, queryTerms } from './terms.js';

export interface AssetMatch {
  id: string;
  label: string;
  /** A colour that the words asked for and the picture does not have. */
  color?: string;
  /** False when the picture is only related to the words. */
  close: boolean;
}

const MAX_QUERY_LENGTH = 200;
const SET_BONUS: Record<IconSetName, number> = { emoji: 0.3, noto: 0.29, icon: 0.05, shape: 0 };
const TAG_WEIGHT = 0.6;
/** The last word is the thing itself: a "tea house" is a house. */
const LAST_WORD_WEIGHT = 2;

function scoreOf(entry: Entry, terms: string[]): number {
  const weights = terms.map((_, index) => (index === terms.length - 1 ? LAST_WORD_WEIGHT : 1));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const scores = entry.names.map((name) => {
    const credit = (term: string) => (name.includes(term) ? 1 : entry.tags.has(term) ? TAG_WEIGHT : 0);
    const ofQuery = terms.reduce((sum, term, index) => sum + credit(term) * (weights[index] ?? 0), 0) / total;
    const ofName = name.filter((term) => terms.includes(term)).length / Math.max(1, name.length);
    const sameThing = name.at(-1) === terms.at(-1) ? 0.15 : 0;
    return ofQuery + 0.45 * ofName + sameThing;
  });
  return Math.max(...scores) + SET_BONUS[entry.set] - (entry.isSign ? 0.2 : 0);
}

/** A chocolate bar is not close to a "juice bar", though a cat is close to a "sleepy cat". */
function isClose({ names, tags }: Entry, terms: string[]): boolean {
  return names.some(
    (name) =>
      name.includes(terms.at(-1) ?? '') &&
      (name.every((term) => terms.includes(term)) || terms.every((term) => name.includes(term) || tags.has(term))),
  );
}

function rank(terms: string[]): AssetMatch[] {
  const candidates = new Set(terms.flatMap((term) => catalogue().get(term) ?? []));
  return [...candidates]
    .map((entry) => ({ entry, score: scoreOf(entry, terms) }))
    .sort((a, b) => b.score - a.score || (a.entry.id < b.entry.id ? -1 : 1))
    .map(({ entry }) => ({ id: entry.id, label: entry.label, close: isClose(entry, terms) }));
}

/** The glossary's picture for the whole phrase, or for its last word where no picture is named by more of it. */
function withGlossary(terms: string[], ranked: AssetMatch[]): AssetMatch[] {
  const { pictures } = glossary();
  const noun = terms.at(-1) ?? '';
  const best = catalogue()
    .get(noun)
    ?.find(({ id }) => id === ranked[0]?.id);
  const isNamedFurther = best?.names.some(
    (name) => name.includes(noun) && terms.slice(0, -1).some((t) => name.includes(t)),
  );
  const known = pictures.get(terms.join(' ')) ?? (isNamedFurther ? undefined : pictures.get(noun));
  if (!known) return ranked;
  const [id = '', color] = known.split(' ');
  const label = ranked.find((match) => match.id === id)?.label ?? id.replace(/^\w+:/, '').replaceAll('-', ' ');
  return [{ id, label, close: true, ...(color && { color }) }, ...ranked.filter((match) => match.id !== id)];
}

function matchesOf(words: string): AssetMatch[] {
  const terms = queryTerms(words, (term) => catalogue().has(term));
  const color = terms.length > 1 ? glossary().colours.get(terms[0] ?? '') : undefined;
  const isWholeName = (entry: Entry) =>
    entry.set === 'emoji' && entry.names.some((name) => name.join() === terms.join());
  if (
    !color ||
    glossary().pictures.has(terms.join(' ')) ||
    catalogue()
      .get(terms[0] ?? '')
      ?.some(isWholeName)
  ) {
    return withGlossary(terms, rank(terms));
  }
  return withGlossary(terms.slice(1), rank(terms.slice(1))).map((match) => ({ ...match, color }));
}

/** The best pictures for some English or Chinese words. `icon:sword` keeps to one set; an exact id comes first. */
export function searchAssets(query: string, limit = 8): AssetMatch[] {
  const text = query.slice(0, MAX_QUERY_LENGTH).trim();
  const [, set, words = text] = /^(emoji|noto|icon|shape):(.+)$/.exec(text) ?? [];
  const exact = drawingOf(text) ? [{ id: text, label: words.replaceAll('-', ' '), close: true }] : [];
  if (exact.length > 0 && (limit === 1 || !set)) return exact;

  const matches = matchesOf(words).filter(({ id }) => id !== text && (!set || id.startsWith(`${set}:`)));
  // The two emoji sets draw the same things, and a game should keep to one of them.
  const flat = new Set(matches.filter(({ id }) => id.startsWith('emoji:')).map(({ label }) => label));
  return [...exact, ...matches.filter(({ id, label }) => !id.startsWith('noto:') || !flat.has(label))].slice(0, limit);
}
