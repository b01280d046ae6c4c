import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Finding } from '@ninegate/contracts';
import type { API, Diagnostic, Program } from 'typescript/async';
import { type FileSystemCallbacks, serverFS } from 'typescript/fs';
import { Compiler } from './compiler.js';
import type { BuildContext } from './modules.js';
import { CannotJudgeError } from './project.js';
import { projectPath, ROOT, type SourceTree } from './source-tree.js';

const DEADLINE_MS = 120_000;
const AMBIENT_PATH = `${ROOT}/ninegate-ambient.d.ts`;
const ASSET_TYPES = 'svg png jpg jpeg gif webp avif woff woff2 ttf otf mp3 ogg wav m4a mp4 webm txt xml glsl frag vert';

/** The types of what the bundler adds to the language. */
const AMBIENT = [
  ...[...ASSET_TYPES.split(' ').map((type) => `.${type}`), '?url', '?raw', '?inline'].map(
    (ending) => `declare module '*${ending}' { const text: string; export default text; }`,
  ),
  `declare module '*.css' { const classes: Record<string, string>; export default classes; }`,
  'interface ImportMetaEnv { [name: string]: any }',
  `interface ImportMeta { readonly env: ImportMetaEnv; readonly hot?: any;
    glob<T = any>(patterns: string | string[], options: { eager: true; [option: string]: unknown }): Record<string, T>;
    glob<T = any>(patterns: string | string[], options?: object): Record<string, () => Promise<T>> }`,
].join('\n');

/** The options that say what is a type error. The others concern output or tidiness, or are the bundler's to set. */
const HONOURED =
  /^(strict\w*|noImplicit(Any|This|Override|Returns)|noUncheckedIndexedAccess|exactOptionalPropertyTypes|useUnknownInCatchVariables|useDefineForClassFields|experimentalDecorators|verbatimModuleSyntax|jsx\w*|types)$/;

const FIXED = {
  target: 'esnext',
  module: 'preserve',
  moduleResolution: 'bundler',
  noEmit: true,
  skipLibCheck: true,
  allowJs: true,
  resolveJsonModule: true,
  allowImportingTsExtensions: true,
  allowUmdGlobalAccess: true,
  noUncheckedSideEffectImports: false,
};

const NOT_GAME_CODE = /\.(test|spec|config)\.[cm]?tsx?$|\/(tests?|__tests__|e2e)\//;
/** Errors that say only that a package of types is not installed. */
const ABSENT_TYPES = new Set([2580, 2591, 2688, 7016]);
const CANNOT_FIND_MODULE = 2307;
const UNKNOWN_PROPERTY = 2339;
/** A type that has no name is spelt out whole, and a game's state is such a type. */
const LONG_TYPE = /('\{ [^']{100})[^']{20,}'/g;

const isTypeScript = (path: string) => /\.[cm]?tsx?$/.test(path);
const isDeclaration = (path: string) => /\.d\.[cm]?ts$/.test(path);

/** One long-lived compiler process. It keeps the last program, so the engine's 8 MB of types are parsed once. */
export class TypeChecker {
  private compiler?: Compiler;
  private tree?: SourceTree;
  private lastProgram?: Program;
  private queue: Promise<unknown> = Promise.resolve();

  check(context: BuildContext, inputs: ReadonlySet<string>): Promise<Finding[]> {
    if (![...inputs].some(isTypeScript)) return Promise.resolve([]);
    const result = this.queue.then(() => this.runGuarded(context, inputs));
    this.queue = result.catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    await this.queue;
    await this.compiler?.stop();
  }

  private async runGuarded(context: BuildContext, inputs: ReadonlySet<string>): Promise<Finding[]> {
    if (!this.compiler?.isAlive) {
      this.lastProgram = undefined;
      this.compiler = await Compiler.start(this.fileSystem());
    }
    const { compiler } = this;
    const done = new AbortController();
    const late = setTimeout(DEADLINE_MS, undefined, { signal: done.signal }).then(() => {
      throw new CannotJudgeError(`The type check took more than ${DEADLINE_MS / 1000} s.`);
    });
    try {
      return await Promise.race([this.run(compiler.api, context, inputs), compiler.failure(done.signal), late]);
    } catch (error) {
      await compiler.stop();
      throw error;
    } finally {
      done.abort();
    }
  }

  private async run(api: API, { tree, settings }: BuildContext, inputs: ReadonlySet<string>): Promise<Finding[]> {
    this.tree = tree;
    const honoured = Object.entries(settings.options).filter(([name]) => HONOURED.test(name));
    const compilerOptions = { strict: false, ...Object.fromEntries(honoured), ...FIXED, paths: settings.paths };
    const { include, exclude } = settings;
    const config = await api.parseJsonConfigFileContent(
      { compilerOptions, include, exclude },
      { configDirectory: ROOT },
    );

    // A file that nothing imports yet is checked too, if it lies among the game's code.
    const imported = [...inputs].filter(isTypeScript).map((path) => posix.join(ROOT, path));
    const topFolder = (path: string) => projectPath(path)?.match(/^[^/]+\//)?.[0];
    const codeFolders = new Set(imported.map(topFolder));
    const listed = config.fileNames.filter(
      (path) =>
        isDeclaration(path) || (isTypeScript(path) && codeFolders.has(topFolder(path)) && !NOT_GAME_CODE.test(path)),
    );
    const roots = [...new Set([...listed, ...imported])].sort();
    const engineTypes = `${ROOT}/node_modules/phaser/types/phaser.d.ts`;

    const program = await api.createProgram(
      [...roots, AMBIENT_PATH, tree.onDisk(engineTypes) ?? engineTypes],
      config.options,
    );
    await this.lastProgram?.dispose();
    this.lastProgram = program;

    const own = roots.filter((path) => projectPath(path) && !isDeclaration(path));
    const syntax = await program.getSyntacticDiagnostics(own);
    const diagnostics = syntax.length > 0 ? syntax : await program.getSemanticDiagnostics(own);
    const isUninstalled = ({ code, text }: Diagnostic) =>
      ABSENT_TYPES.has(code) ||
      (code === CANNOT_FIND_MODULE && Object.keys(settings.declared).some((name) => text.includes(`'${name}'`)));
    return diagnostics.filter((each) => !isUninstalled(each)).map((each) => toFinding(each, tree));
  }

  private fileSystem(): FileSystemCallbacks {
    const kind = (path: string) => (path === AMBIENT_PATH ? 'file' : this.tree?.kind(path));
    const libraries = standardLibraryFolder();
    const isStandard = (path: string) => path === libraries || posix.dirname(path) === libraries;
    return {
      directoryExists: (path) => (isStandard(path) ? serverFS.useOS : path === '/' || kind(path) === 'folder'),
      fileExists: (path) => (isStandard(path) ? serverFS.useOS : kind(path) === 'file'),
      getAccessibleEntries: (path) => {
        const names = this.tree?.list(path) ?? [];
        const ofKind = (wanted: string) => names.filter((name) => kind(posix.join(path, name)) === wanted);
        return { files: ofKind('file'), directories: ofKind('folder'), symlinks: undefined };
      },
      readFile: (path) => {
        if (path === AMBIENT_PATH) return AMBIENT;
        const isPlainDependency = this.tree?.onDisk(path) === path && kind(path) === 'file';
        return isStandard(path) || isPlainDependency ? serverFS.useOS : this.tree?.readText(path);
      },
      realpath: (path) => this.tree?.onDisk(path) ?? path,
      stat: serverFS.fakeStat,
      writeFile: serverFS.noop,
      removeFile: serverFS.noop,
    };
  }
}

function standardLibraryFolder(): string {
  const compiler = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  return posix.join(
    createRequire(createRequire(import.meta.url).resolve('typescript/package.json')).resolve(compiler),
    '../lib',
  );
}

function toFinding(diagnostic: Diagnostic, tree: SourceTree): Finding {
  const explain = ({ text, messageChain }: Diagnostic): string[] => [text, ...(messageChain ?? []).flatMap(explain)];
  const message = tree.shorten(explain(diagnostic).slice(0, 3).join(' ')).replaceAll(LONG_TYPE, "$1...'").slice(0, 600);
  const { code, fileName, startPosition } = diagnostic;
  const isEngineType =
    code === UNKNOWN_PROPERTY && /type '(typeof )?(Phaser|Set<GameObject|Sprite|Image|Graphics)/.test(message);
  return {
    code: 'type-error',
    message: `TS${code}: ${message}`,
    ...(fileName && { file: tree.shorten(fileName) }),
    ...(startPosition && { line: startPosition.line + 1 }),
    ...(isEngineType && {
      hint: 'If this comes from Phaser 3, Phaser 4 may have removed it: see its v3-to-v4-migration guide.',
    }),
  };
}
