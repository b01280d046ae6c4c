import { isUtf8 } from 'node:buffer';
import { isDerivedPath, isKitPath } from '@ninegate/authoring';
import type { ProjectFiles } from '@ninegate/contracts';
import { textOf } from '@ninegate/workspace';

/** A file as a model sees it, with no byte-order mark and plain line ends. Undefined for a binary file. */
export function readableText(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? textOf(bytes).replaceAll('\r\n', '\n') : undefined;
}

export const quoteFile = (path: string, text: string) => `<file path="${path}">\n${text.trimEnd()}\n</file>`;

/** The game's own files, in order: not the kit's, and not those derived from others. */
export const ownPaths = (files: ProjectFiles): string[] =>
  [...files.keys()].filter((path) => !isKitPath(path) && !isDerivedPath(path)).toSorted();

/** One line a folder. */
export function listPaths(paths: readonly string[]): string {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const cut = path.lastIndexOf('/') + 1;
    const folder = path.slice(0, cut) || './';
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(path.slice(cut));
  }
  return [...folders].map(([folder, names]) => `${folder}: ${names.join(' ')}`).join('\n');
}

/** As many of the files as fit, and the names of the rest. */
export function quoteFiles(files: ProjectFiles, paths: readonly string[], maxChars: number): string {
  const quoted: string[] = [];
  const left: string[] = [];
  for (const path of paths) {
    const text = readableText(files.get(path) ?? new Uint8Array());
    if (text === undefined) continue;
    if (text.length > maxChars) left.push(path);
    else {
      quoted.push(quoteFile(path, text));
      maxChars -= text.length;
    }
  }
  return [
    ...quoted,
    ...(left.length > 0 ? [`Not shown here; read them if you need them:\n${listPaths(left)}`] : []),
  ].join('\n');
}

export function noSuchFile(files: ProjectFiles, path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const namesakes = [...files.keys()].filter((other) => `/${other.toLowerCase()}`.endsWith(`/${name}`)).slice(0, 3);
  return `There is no file ${path}.${namesakes.length > 0 ? ` Did you mean ${namesakes.join(' or ')}?` : ''}`;
}
