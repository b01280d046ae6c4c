import { type FileChanges, templateFiles } from '@ninegate/authoring';
import { type Design, PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { readableText, type Upload } from '@ninegate/host';
import { Document, isSeq, visit } from 'yaml';
import type { GameProject } from './game-project.js';

export const HISTORY_PATH = `${PROJECT_PATHS.design}requests.md`;

/** With each step, condition and requirement on a line of its own, which reads best and costs the fewest tokens. */
export function specYaml({ spec }: Design): string {
  const document = new Document(spec, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_key, { key, value }) {
      const name = String(key);
      if (!isSeq(value)) return;
      if (name === 'requirements' || name === 'wiring' || name === 'unlocks') {
        for (const item of value.items) Object.assign(item as object, { flow: true });
      } else if (name !== 'scenarios') value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

const textChanges = (texts: Record<string, string>): FileChanges =>
  new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

function withHistory(files: ProjectFiles, entry: string): Record<string, string> {
  const earlier = readableText(files.get(HISTORY_PATH) ?? Buffer.from('# Requests and rulings\n')) ?? '';
  return { [HISTORY_PATH]: `${earlier.trimEnd()}\n\n${entry.trim()}\n` };
}

/** The creator's words are quoted, which keeps them apart from the studio's whatever either holds. */
export const requestEntry = (request: string, summary: string): string =>
  `## Request\n\n${request.trim().replace(/^|(?<=\n)/g, '> ')}\n\n${summary}`;

/** All that the creator has asked for, in order. */
export const requestsIn = (history: string): string[] =>
  [...history.replaceAll('\r\n', '\n').matchAll(/^## Request\n\n((?:>[^\n]*\n)+)/gm)].map(([, quote = '']) =>
    quote.replace(/(^|\n)> ?/g, '$1').trim(),
  );

/** Replaces the code with a template's, and keeps the design and the creator's uploads. */
export async function layTemplate(project: GameProject, name: string, { title, language }: Design): Promise<void> {
  const isKept = (path: string) => path.startsWith(PROJECT_PATHS.design) || path.startsWith(PROJECT_PATHS.uploads);
  const removals = [...project.files.keys()].map((path) => [path, null] as const);
  const changes: FileChanges = new Map([...removals, ...(await templateFiles(name, { title, language }))]);
  project.apply(new Map([...changes].filter(([path]) => !isKept(path))));
}

/** Saves the studio's conclusions in the project, over a template if the game is new. */
export async function layOut(project: GameProject, design: Design, request: string, uploads: readonly Upload[]) {
  if (design.template) await layTemplate(project, design.template, design);
  project.applyUnlocked(new Map(uploads.map(({ path, bytes }) => [path, bytes])));
  project.applyUnlocked(
    textChanges({
      ...design.documents,
      ...withHistory(project.files, requestEntry(request, design.summary)),
      [PROJECT_PATHS.playSpec]: specYaml(design),
    }),
  );
}

export function saveRuling(project: GameProject, design: Design, scenario: string): void {
  const entry = `## Ruling on ${scenario} (spec revision ${design.revision})\n\n${design.ruling}`;
  project.applyUnlocked(
    textChanges({ ...withHistory(project.files, entry), [PROJECT_PATHS.playSpec]: specYaml(design) }),
  );
}
