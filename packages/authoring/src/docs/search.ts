import type { ProjectFiles } from '@ninegate/contracts';
import MiniSearch from 'minisearch';
import { lazy } from '../project/installed.js';
import { readPhaserApi } from './phaser-api.js';
import { phaserSkills, projectSkills, type Skill } from './skills.js';

interface Passage {
  heading: string;
  /** What a query must name to be asking for exactly this. */
  title: string;
  context: string;
  /** The part of the text that is searched. */
  words: string;
  text: string;
}

const MAX_QUERY_LENGTH = 200;
const FILLER = new Set(['a', 'an', 'the', 'to', 'of', 'in', 'how', 'do', 'i', 'is', 'this', 'with', 'and', 'phaser']);

function sectionsOf({ name, body }: Skill): Passage[] {
  return body.split(/^(?=#{1,3} )/m).map((section) => {
    const [first = '', ...rest] = section.trim().split('\n');
    const [title, text] = [first.replace(/^#+ /, ''), rest.join('\n').trim()];
    return { heading: `skill ${name}: ${title}`, title, context: name, words: text, text };
  });
}

function apiPassages(): Passage[] {
  return readPhaserApi().map(({ name, owners, signature, comment }) => {
    const classes = owners.map((owner) => owner.split('.').at(-1));
    const others =
      classes.length > 1 ? ` (also on ${classes.slice(1, 6).join(', ')}${classes.length > 6 ? ', …' : ''})` : '';
    return {
      heading: `${owners[0]}.${name}${others}`,
      title: name,
      context: [...new Set(owners.flatMap((owner) => owner.split('.')))].join(' '),
      words: comment.slice(0, 160),
      text: `${signature}\n${comment}`,
    };
  });
}

/** `setTint` is found as itself and as "set tint". */
function termsOf(word: string): string[] {
  const parts = word.split(/(?<=[a-z])(?=[A-Z])|_/);
  return (parts.length > 1 ? [word, ...parts] : parts)
    .map((term) => term.toLowerCase().replace(/(?<=...[^s])s$/, ''))
    .filter((term) => term !== '' && !FILLER.has(term));
}

function searcher(passages: Passage[]): (query: string, count: number) => Passage[] {
  const index = new MiniSearch({
    fields: ['title', 'context', 'words'],
    tokenize: (text) => text.split(/[^\p{L}\p{N}_]+/u),
    processTerm: termsOf,
    searchOptions: { boost: { title: 3, context: 1.5 } },
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  return (query, count) =>
    index
      .search(query)
      .slice(0, count)
      .flatMap(({ id }) => passages[id as number] ?? []);
}

const searchPhaserSkills = lazy(() =>
  searcher(
    phaserSkills()
      .flatMap(sectionsOf)
      .filter(({ text }) => text),
  ),
);
const searchPhaserApi = lazy(() => searcher(apiPassages()));

const shown =
  (length: number) =>
  ({ heading, text }: Passage) =>
    `## ${heading}\n${text.length > length ? `${text.slice(0, length)}…` : text}`;

/** The best few passages of the project's skills, Phaser's skills and Phaser's API, in that order. */
export function searchDocs(files: ProjectFiles, query: string): string {
  const words = query.slice(0, MAX_QUERY_LENGTH);
  const passages = [
    ...searcher(projectSkills(files).flatMap(sectionsOf))(words, 2).map(shown(1800)),
    ...searchPhaserSkills()(words, 2).map(shown(1400)),
    ...searchPhaserApi()(words, 4).map(shown(600)),
  ];
  return (
    passages.join('\n\n') ||
    `Nothing matches "${words}". The documents are in English; try the name of a class or method.`
  );
}
