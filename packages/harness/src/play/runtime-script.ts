import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { type PageSettings, RUNTIME_GLOBAL } from '../page/protocol.js';

const STARTER = `${RUNTIME_GLOBAL}Starter`;

/** A value as an expression. It is parsed from a string, so that a key such as `__proto__` is only a key. */
export const literal = (value: unknown) =>
  value === undefined ? 'undefined' : `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

/**
 * Bundles the page runtime, from source or from its build, whichever this module is. The script only defines it,
 * and is the same for every page, so that the browser compiles it once.
 */
export async function bundleRuntime(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../page/main${extname(import.meta.url)}`, import.meta.url))],
    bundle: true,
    write: false,
    format: 'iife',
    target: 'es2023',
    minifyWhitespace: true,
  });
  return `globalThis.${STARTER} = (PAGE_SETTINGS) => { delete globalThis.${STARTER}; ${outputFiles[0]?.text} };`;
}

export const startRuntime = (settings: PageSettings) => `${STARTER}(${literal(settings)})`;
