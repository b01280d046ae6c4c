import type { ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';
import { AuthoringError } from './error.js';

/** New contents by path; `null` deletes the file. */
export type FileChanges = Map<string, Uint8Array | null>;

export const toBytes = (text: string): Uint8Array => new TextEncoder().encode(text);
export const toText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
export const toJsonBytes = (value: unknown): Uint8Array => toBytes(`${JSON.stringify(value, null, 2)}\n`);

export function applyChanges(files: ProjectFiles, changes: FileChanges): Map<string, Uint8Array> {
  const next = new Map(files);
  for (const [path, bytes] of changes) {
    if (bytes) next.set(path, bytes);
    else next.delete(path);
  }
  return next;
}

export function changesBetween(before: ProjectFiles, after: ProjectFiles): FileChanges {
  const changes: FileChanges = new Map();
  for (const path of [...new Set([...before.keys(), ...after.keys()])].sort()) {
    const [old, next] = [before.get(path), after.get(path)];
    const same = old === next || (old && next && Buffer.compare(old, next) === 0);
    if (!same) changes.set(path, next ?? null);
  }
  return changes;
}

export function readJson<T>(files: ProjectFiles, path: string, schema: z.ZodType<T>): T | undefined {
  const bytes = files.get(path);
  if (!bytes) return undefined;
  try {
    return schema.parse(JSON.parse(toText(bytes)));
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : String(cause);
    throw new AuthoringError(`${path} cannot be read. Mend it first.\n${reason}`, { cause });
  }
}
