import { posix } from 'node:path';
import type { Finding, ProjectFiles } from '@ninegate/contracts';
import { parse as parseEnv } from 'dotenv';
import { parse, type ParseError, type ParseOptions, printParseErrorCode } from 'jsonc-parser';
import { z } from 'zod';
import { readText } from './project.js';
import { ROOT, type SourceTree } from './source-tree.js';

export const ENV_FILES = ['.env', '.env.production'];
const MAX_EXTENDS_DEPTH = 8;
const AS_TYPESCRIPT_READS = { allowTrailingComma: true, allowEmptyContent: true };
const AS_NPM_READS = { disallowComments: true };

const Strings = z.array(z.string());
const Versions = z.record(z.string(), z.string()).catch({});
const PackageJson = z.object({ dependencies: Versions, devDependencies: Versions });
const Paths = z.record(z.string(), Strings).catch({});
const TsConfig = z.object({
  extends: z.union([z.string(), Strings]).catch([]),
  compilerOptions: z.record(z.string(), z.unknown()).catch({}),
  references: z.array(z.object({ path: z.string() })).catch([]),
  files: Strings.optional().catch(undefined),
  include: Strings.optional().catch(undefined),
  exclude: Strings.optional().catch(undefined),
});

interface CompilerSettings {
  options: Record<string, unknown>;
  /** The tsconfig's `paths` and `baseUrl`, with every target made absolute. */
  paths: Record<string, string[]>;
  include?: string[];
  exclude?: string[];
}

/** What a project's configuration files say. They are only ever parsed: none is run. */
export interface Settings extends CompilerSettings {
  declared: Record<string, string>;
  env: Record<string, string | boolean>;
  /** The text of its bundler's configuration, which can only be searched. */
  bundlerConfig: string;
  findings: Finding[];
}

export function readSettings(files: ProjectFiles, tree: SourceTree): Settings {
  const findings: Finding[] = [];

  const readJson = (path: string, options: ParseOptions): object => {
    const text = tree.readText(path) ?? '{}';
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, options);
    const [error] = errors;
    if (error) {
      const line = text.slice(0, error.offset).split('\n').length;
      const message = `This is not valid JSON: ${printParseErrorCode(error.error)}.`;
      findings.push({ code: 'bad-config', message, file: tree.shorten(path), line });
    }
    return typeof value === 'object' && value && !Array.isArray(value) ? value : {};
  };

  const visited = new Set<string>();
  const readTsConfig = (path: string, depth: number): CompilerSettings => {
    let merged: CompilerSettings = { options: {}, paths: {} };
    if (depth > MAX_EXTENDS_DEPTH || visited.has(path)) return merged;
    visited.add(path);
    const config = TsConfig.parse(readJson(path, AS_TYPESCRIPT_READS));
    const folder = posix.dirname(path);
    // A tsconfig with no files of its own only points at the real one, which comes first by convention.
    const pointedAt = config.files?.length === 0 ? config.references.slice(0, 1).map((each) => each.path) : [];
    for (const name of [config.extends, pointedAt].flat()) {
      const base = /^[./]/.test(name) ? posix.resolve(folder, name) : posix.join(ROOT, 'node_modules', name);
      const found = [base, `${base}.json`, `${base}/tsconfig.json`].find((each) => tree.kind(each) === 'file');
      if (found) merged = merge(merged, readTsConfig(found, depth + 1));
    }
    const { paths, baseUrl, ...options } = config.compilerOptions;
    const base = typeof baseUrl === 'string' ? posix.resolve(folder, baseUrl) : undefined;
    const aliases = Object.entries({ ...(base && { '*': ['*'] }), ...Paths.parse(paths) });
    const from = (start: string, list: string[]) => list.map((each) => posix.resolve(start, each));
    const include = config.include ?? (config.files?.length ? config.files : undefined);
    return merge(merged, {
      options,
      paths: Object.fromEntries(aliases.map(([name, targets]) => [name, from(base ?? folder, targets)])),
      include: include && from(folder, include),
      exclude: config.exclude && from(folder, config.exclude),
    });
  };

  const { dependencies, devDependencies } = PackageJson.parse(readJson(`${ROOT}/package.json`, AS_NPM_READS));
  const compiler = readTsConfig(`${ROOT}/${files.has('tsconfig.json') ? 'tsconfig' : 'jsconfig'}.json`, 0);
  // The checker and the bundler have targets of their own, which must not decide what `body: Body;` in a class means.
  compiler.options.useDefineForClassFields ??= /^es(next|202[2-9]|20[3-9]\d)$/i.test(String(compiler.options.target));
  const bundlerConfig = [...files.keys()]
    .filter(isBundlerConfig)
    .map((path) => readText(files, path))
    .join('\n');
  if (bundlerConfig.includes('alias')) compiler.paths = { '@/*': [`${ROOT}/src/*`], ...compiler.paths };

  const fromFiles = ENV_FILES.flatMap((path) => Object.entries(parseEnv(readText(files, path) ?? '')));
  const env = {
    ...Object.fromEntries(fromFiles.filter(([name]) => name.startsWith('VITE_'))),
    MODE: 'production',
    PROD: true,
    DEV: false,
    SSR: false,
    BASE_URL: './',
  };
  return { ...compiler, declared: { ...devDependencies, ...dependencies }, env, bundlerConfig, findings };
}

export const isBundlerConfig = (path: string): boolean =>
  /^(vite|webpack|rollup|rspack|rsbuild|esbuild)([./].*)?\.[cm]?[jt]s$/.test(path);

function merge(base: CompilerSettings, over: CompilerSettings): CompilerSettings {
  return {
    options: { ...base.options, ...over.options },
    paths: { ...base.paths, ...over.paths },
    include: over.include ?? base.include,
    exclude: over.exclude ?? base.exclude,
  };
}
