import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { PlaySpec } from './play-spec.js';

export type PlaySpecParse = { kind: 'parsed'; spec: PlaySpec } | { kind: 'invalid'; problems: string[] };

const MAX_CHARACTERS = 500_000;
const MAX_PROBLEMS = 30;

const STEP_FORMS =
  'A step is one of {tap: NAME, times?, holdMs?}, {drag: NAME, to: NAME}, {swipe: left|right|up|down, on?}, ' +
  '{key: NAME or NAME+NAME, holdMs?}, {waitMs: N}, ' +
  '{bot: idle|random|greedy, until: CONDITION, maxMs?, maximise?}, {reload: true} and {awayMs: N}.';
const CONDITION_FORMS =
  'A condition is one of {state: PATH, equals|notEquals|atLeast|atMost|change|changeBy|shown: VALUE}, ' +
  '{text: WORDS}, {noText: WORDS} and {control: NAME}.';

/** What may be written at a place, by the last key on the way there. */
const FORMS: Record<string, string> = {
  '': 'A spec has state, controls, start, requirements, scenarios, outcome, wiring, saved and economy.',
  ...Object.fromEntries(['steps', 'start', 'again'].map((key) => [key, STEP_FORMS])),
  ...Object.fromEntries(['expect', 'fresh', 'until', 'when'].map((key) => [key, CONDITION_FORMS])),
  ...Object.fromEntries(['goal', 'failure'].map((key) => [key, 'A route has covers, steps, expect, again and fresh.'])),
  requirements: 'A requirement has id, system and text.',
  scenarios: 'A scenario has id, covers, fromTitle, given, steps and expect.',
  outcome: 'The outcome has goal and failure.',
  wiring: 'A wire has action, given, changes and covers.',
  economy: 'The economy has maximise, currencies, unlocks and hours.',
  unlocks: 'An unlock has id, when, withinMinutes and covers.',
};

const KINDS: Record<string, string> = {
  string: 'text (put a number in quotes)',
  number: 'a number, with no unit or quotes',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list, [ ... ]',
  object: 'a map, { key: value }',
  record: 'a map, { key: value }',
};

/** Reads a spec from YAML or JSON text, or from a parsed value. It checks the shape; `checkPlaySpec` checks the sense. */
export function parsePlaySpec(input: unknown): PlaySpecParse {
  const invalid = (problems: string[]): PlaySpecParse => ({
    kind: 'invalid',
    problems: problems.slice(0, MAX_PROBLEMS),
  });
  let value = input;
  if (typeof input === 'string') {
    if (input.length > MAX_CHARACTERS) return invalid([`The spec is longer than ${MAX_CHARACTERS} characters.`]);
    const document = parseDocument(input);
    const [error] = document.errors;
    if (error) return invalid([`${error.message.trim()}\nPut quotes round text that holds any of : , # * { } [ ]`]);
    try {
      value = JSON.parse(JSON.stringify(document.toJS()));
    } catch {
      return invalid(['The spec uses a YAML alias that cannot be followed. Put quotes round text that begins with *.']);
    }
  }
  const result = PlaySpec.safeParse(value, { reportInput: true });
  if (result.success) return { kind: 'parsed', spec: result.data };
  return invalid([...new Set(result.error.issues.flatMap((issue) => explain(issue, [], value)))]);
}

function explain(issue: z.core.$ZodIssue, parent: PropertyKey[], spec: unknown): string[] {
  const path = [...parent, ...issue.path];
  const formsAt = (keys: PropertyKey[]) => FORMS[keys.findLast((key) => typeof key === 'string') ?? ''] ?? '';
  const say = (problem: string) => [`${place(path, spec)}: ${problem}`.trim()];
  const written = JSON.stringify(issue.input)?.slice(0, 80);

  if (issue.input === undefined && issue.code !== 'unrecognized_keys') {
    return say(`this is missing. ${formsAt(path.slice(0, -1))}`);
  }
  switch (issue.code) {
    case 'invalid_union': {
      // The form that was meant is the one that knows most of the keys written.
      const keys = Object.keys(typeof issue.input === 'object' ? (issue.input ?? {}) : {}).length;
      const unknownKeys = (form: z.core.$ZodIssue[]) =>
        form.flatMap((each) => (each.code === 'unrecognized_keys' && each.path.length === 0 ? each.keys : [])).length;
      const [meant] = issue.errors.toSorted((a, b) => unknownKeys(a) - unknownKeys(b));
      if (meant && !Array.isArray(issue.input) && unknownKeys(meant) < keys) {
        return meant.flatMap((each) => explain(each, path, spec));
      }
      return say(`${written} is not understood. ${formsAt(path)}`);
    }
    case 'unrecognized_keys':
      // In `{ text: a, b }` YAML ends the text at the comma, and takes the rest for a key with no value.
      if (issue.keys.some((key) => issue.input?.[key] === null)) {
        return say(`a comma has cut the text before "${issue.keys[0]}". Put quotes round the whole text.`);
      }
      return say(`${issue.keys.map((key) => `"${key}"`).join(', ')} cannot be used here. ${formsAt(path)}`);
    case 'invalid_type':
      return say(`write ${KINDS[issue.expected] ?? issue.expected}, not ${written}.`);
    case 'invalid_value':
      return say(`write ${issue.values.map(String).join(' or ')}, not ${written}.`);
    default:
      return say(`${issue.message}.`);
  }
}

/** `scenarios[merge-two].steps[1]`: an item's id is easier to find than its number. */
function place(path: PropertyKey[], spec: unknown): string {
  let text = '';
  let value = spec;
  for (const key of path) {
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    const id = (value as { id?: unknown } | null | undefined)?.id;
    text += typeof key === 'number' ? `[${typeof id === 'string' ? id : key}]` : `.${String(key)}`;
  }
  return text.slice(1) || 'the spec';
}
