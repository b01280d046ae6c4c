import { Credits, PROJECT_PATHS } from '@ninegate/contracts';
import { readJson, toBytes, toJsonBytes } from './files.js';

export const LICENCE_FOLDER = 'assets/licences/';

export interface Work extends Omit<Credits[number], 'files'> {
  /** The notice that must travel with copies of the work. */
  notice?: string;
}

const noticePath = (title: string) => `${LICENCE_FOLDER}${title.toLowerCase().replace(/[^a-z0-9]+/g, '-')}.txt`;

/** Records which works each given file is made from, and forgets works that no file uses any more. */
export function updateCredits(files: Map<string, Uint8Array>, sources: ReadonlyMap<string, readonly Work[]>): void {
  const before = readJson(files, PROJECT_PATHS.credits, Credits) ?? [];
  const rows = before.map((row) => ({ ...row, files: row.files.filter((f) => files.has(f) && !sources.has(f)) }));

  for (const [path, works] of sources) {
    for (const { notice, ...work } of works) {
      if (notice) files.set(noticePath(work.title), toBytes(notice));
      const row = rows.find(({ title }) => title === work.title);
      if (row) row.files = [...new Set([...row.files, path])].sort();
      else rows.push({ ...work, files: [path] });
    }
  }

  // A row that never named a file was written by the creator, and stays.
  const used = rows.filter((row, index) => row.files.length > 0 || before[index]?.files.length === 0);
  for (const row of rows) if (!used.includes(row)) files.delete(noticePath(row.title));
  if (JSON.stringify(used) !== JSON.stringify(before)) files.set(PROJECT_PATHS.credits, toJsonBytes(used));
}
