import type { ProjectFiles } from '@ninegate/contracts';
import MiniSearch from 'minisearch';
import { lazy } from '../project/installed.js';
import { readPhaserApi, type ApiMember } from './phaser-api.js';
import { phaserSkills, projectSkills, type Skill } from './skills.js';

interface Passage {
  heading(query: string): string;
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
  return body.split(/^(?=#{1,3} )/m).flatMap((section) => {
    const [first = '', ...rest] = section.trim().split('\n');
    const [title, text] = [first.replace(/^#+ /, ''), rest.join('\n').trim()];
    return text ? { heading: () => `skill ${name}: ${title}`, title, context: name, words: text, text } : [];
  });
}

/** Under the class that the query names, where several have the member. */
function apiHeading({ name, owners }: ApiMember, query: string): string {
  const words = query.toLowerCase().split(/\W+/);
  const classOf = (owner: string) => owner.slice(owner.lastIndexOf('.') + 1);
  const owner = owners.find((each) => words.includes(classOf(each).toLowerCase())) ?? owners[0];
  const others = owners.filter((each) => each !== owner).map(classOf);
  return `${owner}.${name}${others.length > 0 ? ` (also on ${others.slice(0, 12).join(', ')})` : ''}`;
}

function apiPassages(): Passage[] {
  return readPhaserApi().map((member) => ({
    heading: (query) => apiHeading(member, query),
    title: member.name,
    context: [...new Set(member.owners.flatMap((owner) => owner.split('.')))].join(' '),
    words: member.comment.slice(0, 160),
    text: `${member.signature}\n${member.comment}`,
  }));
}

/** `setTint` is found as itself and as "set tint". */
function termsOf(word: string): string[] {
  const parts = word.split(/(?<=[a-z])(?=[A-Z])|_/);
  return (parts.length > 1 ? [word, ...parts] : parts)
    .map((term) => term.toLowerCase().replace(/(?<=...[^s])s$/, ''))
    .filter((term) => term !== '' && !FILLER.has(term));
}

type Search = (query: string, combineWith: 'AND' | 'OR') => string[];

/** Gives the best `count` passages, each cut to `length`. */
function searcher(passages: Passage[], count: number, length: number): Search {
  const index = new MiniSearch({
    fields: ['title', 'context', 'words'],
    tokenize: (text) => text.split(/[^\p{L}\p{N}_]+/u),
    processTerm: termsOf,
    searchOptions: { boost: { title: 3, context: 1.5 } },
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  return (query, combineWith) =>
    index
      .search(query, { combineWith })
      .slice(0, count)
      .flatMap(({ id }) => passages[id as number] ?? [])
      .map((passage) => `## ${passage.heading(query)}\n${excerpt(passage.text, query, length)}`);
}

/** A long passage is shown from the line that first names the query's longest word, if that would be cut off. */
function excerpt(text: string, query: string, length: number): string {
  const [word = ''] = query
    .toLowerCase()
    .split(/\W+/)
    .sort((a, b) => b.length - a.length);
  const found = text.toLowerCase().indexOf(word);
  const start = found > length * 0.8 ? text.lastIndexOf('\n', found) + 1 : 0;
  return `${start > 0 ? '…' : ''}${text.slice(start, start + length)}${text.length > start + length ? '…' : ''}`;
}

const phaserSearches = lazy(() => [
  searcher(phaserSkills().flatMap(sectionsOf), 2, 1400),
  searcher(apiPassages(), 4, 600),
]);

/** The best few passages of the project's skills, Phaser's skills and Phaser's API, in that order. */
export function searchDocs(files: ProjectFiles, query: string): string {
  const words = query.slice(0, MAX_QUERY_LENGTH);
  const searches = [searcher(projectSkills(files).flatMap(sectionsOf), 2, 1800), ...phaserSearches()];
  const passagesWith = (combineWith: 'AND' | 'OR') =>
    searches.flatMap((search) => search(words, combineWith)).join('\n\n');
  return (
    passagesWith('AND') ||
    passagesWith('OR') ||
    `Nothing matches "${words}". The documents are in English; try the name of a class or method.`
  );
}
