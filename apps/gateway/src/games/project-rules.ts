import { PROJECT_LIMITS, ProjectPath } from '@ninegate/contracts';
import { mebibytes, unusable } from '../http/refusals.js';

export const quoted = (path: string) => JSON.stringify(path.slice(0, 300));

/** Judges a project by its paths and sizes alone, so an archive is refused before any of it is unpacked. */
export function checkProject(files: readonly { path: string; size: number }[]): void {
  const { files: mostFiles, fileBytes, totalBytes } = PROJECT_LIMITS;
  if (files.length === 0) throw unusable('The project holds no files.');
  if (files.length > mostFiles) throw unusable(`A project may hold at most ${mostFiles} files.`);

  // A project must unpack on any disk, also one that ignores case.
  const byFoldedPath = new Map<string, string>();
  const clash = (one: string, other: string) => unusable(`The names ${quoted(one)} and ${quoted(other)} clash.`);
  for (const { path, size } of files) {
    const badPath = ProjectPath.safeParse(path).error?.issues[0]?.message;
    if (badPath) throw unusable(`${quoted(path)} is not a path that a project can hold: ${badPath}.`);
    if (size > fileBytes) throw unusable(`${quoted(path)} is larger than ${mebibytes(fileBytes)}.`);
    const other = byFoldedPath.get(path.toLowerCase());
    if (other) throw clash(other, path);
    byFoldedPath.set(path.toLowerCase(), path);
  }
  for (const [folded, path] of byFoldedPath) {
    for (const { index } of folded.matchAll(/\//g)) {
      const fileInTheWay = byFoldedPath.get(folded.slice(0, index));
      if (fileInTheWay) throw clash(fileInTheWay, path);
    }
  }
  if (files.reduce((sum, { size }) => sum + size, 0) > totalBytes) {
    throw unusable(`A project may hold at most ${mebibytes(totalBytes)}.`);
  }
}
