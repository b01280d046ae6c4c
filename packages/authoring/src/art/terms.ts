import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { z } from 'zod';
import { lazy, ownPath } from '../project/installed.js';

const FILLER = new Set(['a', 'an', 'the', 'of', 'with', 'and', 'in', 'on', 'for', 'icon', 'cute', 'emoji', 'sprite']);
const LONGEST_CHINESE_WORD = 8;

const singular = (word: string) =>
  word.length <= 3
    ? word
    : word
        .replace(/ies$/, 'y')
        .replace(/(?<=ch|sh|x|ss|to)es$|(?<![sui])s$|(?<=[^aeiou])ie$/, (end) => (end === 'ie' ? 'y' : ''));

export const englishTerms = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).filter((word) => !FILLER.has(word)).map(singular);

const keyOf = (word: string) => englishTerms(word).join(' ') || word;

/** Words of games that the sets do not know, or know as something else. */
export const glossary = lazy(() => {
  const Groups = z.record(z.string(), z.string());
  const { pictures, words, colours } = z
    .object({ pictures: Groups, words: Groups, colours: Groups })
    .parse(parse(readFileSync(ownPath('data/glossary.yaml'), 'utf8')));
  const byWord = (groups: Record<string, string>) =>
    new Map(
      Object.entries(groups).flatMap(([value, list]) =>
        list.split(/,\s*/).map((word) => [keyOf(word), value] as const),
      ),
    );
  return { pictures: byWord(pictures), words: byWord(words), colours: byWord(colours) };
});

/**
 * Splits Chinese by the longest known word, from the end, where the noun is. `Intl.Segmenter` would make
 * the result depend on the ICU data of the running Node.
 */
function chineseTerms(run: string, isKnown: (word: string) => boolean): string[] {
  const terms: string[] = [];
  for (let end = run.length; end > 0;) {
    let start = Math.max(0, end - LONGEST_CHINESE_WORD);
    while (start < end - 1 && !isKnown(run.slice(start, end))) start++;
    if (isKnown(run.slice(start, end))) terms.unshift(run.slice(start, end));
    end = start;
  }
  return terms;
}

export function queryTerms(query: string, isIndexed: (term: string) => boolean): string[] {
  const { pictures, words, colours } = glossary();
  const isKnown = (word: string) => isIndexed(word) || pictures.has(word) || words.has(word) || colours.has(word);
  const runs =
    query.replaceAll('\ufe0f', '').match(/\p{Script=Han}+|[a-z0-9]+|(?:\p{Extended_Pictographic}\u200d?)+/giu) ?? [];
  return runs
    .flatMap((run) =>
      /\p{Script=Han}/u.test(run) ? chineseTerms(run, isKnown) : /^\w/.test(run) ? englishTerms(run) : run,
    )
    .flatMap((term) => (words.has(term) ? englishTerms(words.get(term) ?? '') : term));
}
