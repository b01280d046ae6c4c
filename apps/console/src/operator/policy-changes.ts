const SHOWN_CHARS = 60;

function* leavesOf(value: unknown, path: string[]): Generator<[string, string]> {
  if (typeof value !== 'object' || value === null) yield [path.join('.'), JSON.stringify(value)];
  else for (const [key, inner] of Object.entries(value)) yield* leavesOf(inner, [...path, key]);
}

const brief = (text = '–') => (text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text);

/** A line for each setting that differs, such as `rounds: 40 → 60`. */
export function policyChanges(before: object, after: object): string[] {
  const [old, now] = [new Map(leavesOf(before, [])), new Map(leavesOf(after, []))];
  return [...new Set([...now.keys(), ...old.keys()])]
    .filter((path) => old.get(path) !== now.get(path))
    .map((path) => `${path}: ${brief(old.get(path))} → ${brief(now.get(path))}`);
}
