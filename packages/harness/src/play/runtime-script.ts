import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { PageSettings } from '../page/protocol.js';

export type RuntimeScript = (settings: PageSettings) => string;

/** Bundles the page runtime, from source or from its build, whichever this module is. */
export async function bundleRuntime(): Promise<RuntimeScript> {
  const entry = fileURLToPath(new URL(`../page/main${extname(import.meta.url)}`, import.meta.url));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: 'iife',
    target: 'es2023',
  });
  const code = outputFiles[0]?.text;
  // Parsed from a string, so that a storage key such as `__proto__` is only a key.
  return (settings) => `((PAGE_SETTINGS) => {${code}})(JSON.parse(${JSON.stringify(JSON.stringify(settings))}))`;
}
