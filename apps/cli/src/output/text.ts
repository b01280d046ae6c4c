import { stripVTControlCharacters } from 'node:util';

/** Text from users, models and games must not drive the terminal. */
export const plain = (text: string): string =>
  stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');

export const oneLine = (text: string): string => plain(text).replace(/\s+/g, ' ').trim();

export const usd = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Enough of an id to name it to any command. */
export const shortId = (id: string): string => id.slice(0, 8);

export function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export const someOf = (items: string[], most: number): string =>
  items.slice(0, most).map(oneLine).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

/** The text as one word of a shell command. */
export const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
