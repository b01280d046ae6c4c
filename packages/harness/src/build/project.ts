import { PROJECT_LIMITS, type ProjectFiles } from '@ninegate/contracts';

export interface Project {
  files: ProjectFiles;
  /** The real path of its own `node_modules`, where it has one. */
  installed?: string;
}

/** The project is outside what can be judged, which says nothing about whether the game works. */
export class CannotJudgeError extends Error {
  override readonly name = 'CannotJudgeError';
}

const decoder = new TextDecoder();

export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

export function readText(files: ProjectFiles, path: string): string | undefined {
  const bytes = files.get(path);
  return bytes && decode(bytes);
}

const mebibytes = (bytes: number) => `${bytes / 2 ** 20} MiB`;

/** Counts files as they are met, so that a project past a limit is refused before the rest is read. */
export class SizeTally {
  private files = 0;
  private bytes = 0;

  add(path: string, size: number): void {
    const { files, fileBytes, totalBytes } = PROJECT_LIMITS;
    if (size > fileBytes) throw new CannotJudgeError(`${path} is larger than the limit of ${mebibytes(fileBytes)}.`);
    if (++this.files > files) throw new CannotJudgeError(`The project has more than the limit of ${files} files.`);
    this.bytes += size;
    if (this.bytes > totalBytes) {
      throw new CannotJudgeError(`The project is larger than the limit of ${mebibytes(totalBytes)}.`);
    }
  }
}
