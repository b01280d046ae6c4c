import { z } from 'zod';

const text = z.string().optional().catch(undefined);
const texts = z.array(z.string()).catch([]);

/** The parts of any tool's input that are worth showing. A model may get each of them wrong. */
const ToolInput = z.object({
  path: text,
  name: text,
  skill: text,
  query: text,
  text,
  to: text,
  scenario: text,
  content: text,
  yaml: text,
  paths: texts,
  queries: texts,
  screens: texts,
  art: z.record(z.string(), z.unknown()).catch({}),
  edits: z.array(z.object({ path: z.string(), old: text, new: z.string() })).catch([]),
});

function readInput(json: string) {
  try {
    return ToolInput.parse(JSON.parse(json));
  } catch {
    return ToolInput.parse({});
  }
}

/** What a call is about: its files, its search words, its pictures. */
export function subjectsOf(json: string): string[] {
  const input = readInput(json);
  const all = [
    input.path ?? input.name ?? input.skill ?? input.query ?? input.text ?? input.to ?? input.scenario ?? [],
    input.paths,
    input.queries,
    input.screens,
    Object.keys(input.art),
    input.edits.map(({ path }) => path),
  ];
  return [...new Set(all.flat())];
}

const marked = (mark: string, lines: string | undefined) => (lines ? lines.split('\n').map((line) => mark + line) : []);

/** What a call wrote, in the form that reads best. Nothing for a call with no input. */
export function bodyOf(json: string): { text: string; kind?: 'numbered' | 'patch' } | undefined {
  const { edits, content, yaml } = readInput(json);
  if (edits.length > 0) {
    const lines = edits.flatMap((edit) => [`@ ${edit.path}`, ...marked('- ', edit.old), ...marked('+ ', edit.new)]);
    return { text: lines.join('\n'), kind: 'patch' };
  }
  const whole = content ?? yaml;
  if (whole) return { text: whole, kind: 'numbered' };
  return json === '{}' || json === '' ? undefined : { text: json };
}
