import { PROJECT_PATHS, type ProjectFiles } from '@ninegate/contracts';
import { FONT_FOLDER, refreshFonts } from '../fonts/subsets.js';
import { LICENCE_FOLDER, updateCredits } from './credits.js';
import { changesBetween, toBytes, type FileChanges } from './files.js';

export const ART_FOLDER = 'assets/art/';
const INDEX_PATH = 'src/assets.ts';

/** Files that are written from the others, so an edit to one would be lost. */
export const isDerivedPath = (path: string): boolean =>
  path === INDEX_PATH || path.startsWith(FONT_FOLDER) || path.startsWith(LICENCE_FOLDER);

/** The paths in a folder by name, which is the path without the folder and extension. */
function byName(files: ProjectFiles, folder: string, extension: RegExp): Map<string, string> {
  const paths = [...files.keys()].filter((path) => path.startsWith(folder) && extension.test(path)).sort();
  return new Map(paths.map((path) => [path.slice(folder.length).replace(extension, ''), path]));
}

export const artPaths = (files: ProjectFiles) => byName(files, ART_FOLDER, /\.(svg|png|jpe?g|webp)$/i);

function assetIndex(files: ProjectFiles): string {
  const groups = { art: artPaths(files), fonts: byName(files, FONT_FOLDER, /\.woff2$/) };
  const imports: string[] = [];
  const members: string[] = [];
  for (const [group, paths] of Object.entries(groups)) {
    members.push(`  ${group}: {`);
    for (const [name, path] of paths) {
      const variable = `file${imports.length}`;
      imports.push(`import ${variable} from ${JSON.stringify(`../${path}`)};`);
      members.push(`    ${JSON.stringify(name)}: ${variable},`);
    }
    members.push('  },');
  }
  return [
    '// Generated from the files in assets/. Add or remove a file there instead of editing this list.',
    ...imports,
    '',
    'export const assets = {',
    ...members,
    '};',
    '',
    'export type ArtName = keyof typeof assets.art;',
    '',
  ].join('\n');
}

export async function withDerivedFiles(files: ProjectFiles): Promise<Map<string, Uint8Array>> {
  const next = new Map(files);
  updateCredits(next, await refreshFonts(next));
  next.set(INDEX_PATH, toBytes(assetIndex(next)));
  return next;
}

/** Brings the font subsets, the asset index and the credits up to date. A project without the kit is left alone. */
export async function refreshDerivedFiles(files: ProjectFiles): Promise<FileChanges> {
  if (!files.has(`${PROJECT_PATHS.kit}index.ts`)) return new Map();
  return changesBetween(files, await withDerivedFiles(files));
}
