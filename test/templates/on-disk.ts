import type { ProjectFiles } from '@ninegate/contracts';
import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';

export async function writeProject(folder: string, files: ProjectFiles): Promise<void> {
  for (const [name, bytes] of files) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, bytes);
  }
}

/** Resolves to all that a failed command printed, and to nothing if it succeeds. */
export function failureOf(cwd: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve) => {
    execFile(command, args, { cwd }, (error, stdout) => resolve(error ? `${stdout}${error.message}` : ''));
  });
}
