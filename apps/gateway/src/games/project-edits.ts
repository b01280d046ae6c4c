import { PROJECT_PATHS, Tunables, type ProjectFiles, type RouteInput, type Routes } from '@ninegate/contracts';
import { textOf } from '@ninegate/workspace';
import { unusable } from '../http/refusals.js';
import { checkProject } from './project-rules.js';
import { parseJsonFile } from './version-files.js';

type Edits = RouteInput<Routes['editFiles']>['body']['files'];

function checked(files: ProjectFiles): ProjectFiles {
  checkProject(Array.from(files, ([path, { length }]) => ({ path, size: length })));
  return files;
}

export function withEdits(base: ProjectFiles, edits: Edits): ProjectFiles {
  const files = new Map(base);
  for (const [path, content] of Object.entries(edits)) {
    if (content === null) files.delete(path);
    else files.set(path, typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64'));
  }
  return checked(files);
}

/** New text needs its glyphs in the fonts, and a new picture its line in the asset index. */
export async function withDerivedFiles(files: ProjectFiles): Promise<ProjectFiles> {
  const { applyChanges, AuthoringError, refreshDerivedFiles } = await import('@ninegate/authoring/derived');
  const changes = await refreshDerivedFiles(files).catch((error: unknown) => {
    throw error instanceof AuthoringError ? unusable(error.message) : error;
  });
  return checked(applyChanges(files, changes));
}

export function withTunables(base: ProjectFiles, values: Record<string, number>): ProjectFiles {
  const bytes = base.get(PROJECT_PATHS.tunables);
  if (!bytes || !parseJsonFile(bytes, Tunables)) throw unusable(`The game has no readable ${PROJECT_PATHS.tunables}.`);
  // Not the parsed copy, which would lose any field that the game added.
  const tunables = JSON.parse(textOf(bytes)) as Tunables;
  for (const [name, value] of Object.entries(values)) {
    const tunable = Object.hasOwn(tunables, name) ? tunables[name] : undefined;
    if (!tunable) throw unusable(`The game has no tunable "${name}". It has: ${Object.keys(tunables).join(', ')}.`);
    const { min = -Infinity, max = Infinity } = tunable;
    if (value < min) throw unusable(`"${name}" must be at least ${min}.`);
    if (value > max) throw unusable(`"${name}" must be at most ${max}.`);
    tunable.value = value;
  }
  return withEdits(base, { [PROJECT_PATHS.tunables]: `${JSON.stringify(tunables, null, 2)}\n` });
}
