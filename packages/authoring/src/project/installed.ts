import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file of an installed package. Export maps hide data files, so this goes by folder. */
export function installedPath(packageName: string, ...path: string[]): string {
  const folder = createRequire(import.meta.url)
    .resolve.paths(packageName)
    ?.map((modules) => join(modules, packageName))
    .find((candidate) => existsSync(candidate));
  if (!folder) throw new Error(`The package ${packageName} is not installed`);
  return join(folder, ...path);
}

/** A file that ships with this package. */
export const ownPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const readInstalledText = (packageName: string, path: string): string =>
  readFileSync(installedPath(packageName, path), 'utf8');

/** For the data of pinned packages, whose shape the lock file fixes. */
export const readInstalledJson = <T>(packageName: string, path: string): T =>
  JSON.parse(readInstalledText(packageName, path)) as T;

export function readFolder(folder: string, prefix = ''): [string, Uint8Array][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((file) => [prefix + relative(folder, file).replaceAll(sep, '/'), new Uint8Array(readFileSync(file))]);
}

/** The sets are large and most runs need few of them, so each is loaded when first used. */
export function lazy<T>(load: () => T): () => T {
  let loaded: { value: T } | undefined;
  return () => (loaded ??= { value: load() }).value;
}
