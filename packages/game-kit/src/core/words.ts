export type Language = 'en' | 'zh';

/** Text for the player: a string in a game of one language, both forms in a game of two. */
export type Words = string | { en: string; zh: string };

let current: Language = 'en';

export const language = (): Language => current;

export function setLanguage(next: Language): void {
  current = next;
}

/** The words in the player's language, with each `{name}` filled from `values`. */
export function tr(words: Words, values?: Record<string, Words | number>): string {
  const text = typeof words === 'string' ? words : words[current];
  if (!values) return text;
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value === undefined) return placeholder;
    return typeof value === 'number' ? String(value) : tr(value);
  });
}
