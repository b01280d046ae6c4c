import { isAscii } from 'node:buffer';
import { posix } from 'node:path';
import type { Finding, ProjectFiles } from '@ninegate/contracts';
import * as esbuild from 'esbuild';
import { type Engine, engineFrom, isEngineCopy, namesEngine, packagedEngine, requireVersion } from './engine.js';
import { expandGlobs, pinModuleUrl } from './import-meta.js';
import { isOutside } from './page.js';
import { CannotJudgeError, decode } from './project.js';
import { publishedPath } from './published.js';
import { createResolver } from './resolve.js';
import type { Settings } from './settings.js';
import { projectPath, ROOT, type SourceTree } from './source-tree.js';

export const GAME_SCRIPT = 'ninegate-game.js';
export const GAME_STYLES = 'ninegate-game.css';

/** A request costs more than a small picture's bytes, and games have dozens of them. */
const MAX_INLINE_SVG_BYTES = 24_000;
const NEEDS_PLUGIN = /\.(vue|svelte|s[ac]ss|less|styl|coffee)$|\?(shared)?worker/;
const EMIT_OPTIONS = /^(target|useDefineForClassFields|experimentalDecorators|verbatimModuleSyntax|jsx\w*)$/;
const LOADERS: [RegExp, esbuild.Loader][] = [
  [/\.[cm]?ts$/, 'ts'],
  [/\.tsx$/, 'tsx'],
  [/\.jsx$/, 'jsx'],
  [/\.[cm]?js$|\.html?#\d+$/, 'js'],
  [/\.json$/, 'json'],
  [/\.module\.css$/, 'local-css'],
  [/\.css$/, 'css'],
  [/\.(glsl|frag|vert)$/, 'text'],
];

export interface BuildContext {
  files: ProjectFiles;
  tree: SourceTree;
  settings: Settings;
  pageFolder: string;
  notes: Set<string>;
}

export interface ModuleScripts {
  /** Project files, and inline scripts named `PAGE#N`, in the page's order. */
  entries: string[];
  inline: Map<string, string>;
  importMap: Record<string, string>;
  /** The page already loads Phaser by a script tag. */
  hasEngine: boolean;
}

export interface BundledModules {
  output: Map<string, Uint8Array>;
  sourceMap?: string;
  /** The project files that went into the output. */
  inputs: Set<string>;
  engine?: Engine;
  findings: Finding[];
}

/** Every file reaches esbuild through the plugin, in a namespace from which it never looks at the disk. */
export async function bundleModules(context: BuildContext, scripts: ModuleScripts): Promise<BundledModules> {
  const { files, tree, settings, pageFolder, notes } = context;
  const resolve = createResolver(tree, settings.paths, pageFolder);
  const result: BundledModules = { output: new Map(), inputs: new Set(), findings: [] };
  let wantsGlobal = scripts.hasEngine;
  const engineModule = { path: 'phaser', namespace: 'engine' };

  const addressOf = (path: string, bytes: Uint8Array) => {
    const own = projectPath(path);
    const published = own ? publishedPath(own, pageFolder) : tree.shorten(path).replaceAll('node_modules', 'vendor');
    result.output.set(published, bytes);
    return `./${published.split('/').map(encodeURIComponent).join('/')}`;
  };

  const onResolve = ({ path: written, importer, kind }: esbuild.OnResolveArgs): esbuild.OnResolveResult => {
    if (importer === '<stdin>') return { path: posix.join(ROOT, written), namespace: 'game' };
    const mapped = Object.hasOwn(scripts.importMap, written) ? scripts.importMap[written] : undefined;
    const request = mapped ?? written;
    const inCss = kind === 'url-token' || kind === 'import-rule';
    if (
      request === 'phaser' ||
      (namesEngine(request) && (isOutside(request) || /(^|modules\/)phaser\//.test(request)))
    ) {
      if (!scripts.hasEngine) result.engine ??= packagedEngine(tree, settings, notes, request);
      return engineModule;
    }
    if (inCss && (isOutside(request) || request.startsWith('#'))) return { external: true };
    if (/^(https?:)?\/\//.test(request)) throw new CannotJudgeError(`The game imports ${request} from the network.`);
    if (NEEDS_PLUGIN.test(request)) throw new CannotJudgeError(`${request} needs a bundler plugin, and none is run.`);

    const [name = '', query] = request.split(inCss ? /[?#]/ : '?');
    const folder = mapped ? posix.join(ROOT, pageFolder) : posix.dirname(importer);
    const isRequire = kind === 'require-call';
    const found =
      (inCss && !/^[./]/.test(name) && resolve(`./${name}`, folder, false)) || resolve(name, folder, isRequire);
    if (found === false) return { path: name, namespace: 'empty' };
    const packageName = name.match(/^(@[^/]+\/)?[^./][^/]*/)?.[0];
    if (found === undefined) {
      if (kind === 'url-token') return { path: name.replace(/^\//, './'), external: true };
      const isAbsent = packageName && !tree.kind(`${ROOT}/node_modules/${packageName}`);
      if (isAbsent && (Object.hasOwn(settings.declared, packageName) || !projectPath(importer))) {
        throw new CannotJudgeError(
          `The package ${packageName} is not installed. Install the project's dependencies first.`,
        );
      }
      if (isAbsent && settings.bundlerConfig.includes('alias') && settings.bundlerConfig.includes(packageName)) {
        throw new CannotJudgeError(
          `${packageName} is an alias that only the bundler's configuration defines. Add it to "paths" in tsconfig.json.`,
        );
      }
      return { errors: [{ text: `Could not find "${written}".`, detail: packageName ? 'package' : 'file' }] };
    }
    if (packageName) requireVersion(tree, packageName, settings.declared[packageName], notes);

    const bytes = tree.read(found) ?? new Uint8Array();
    if (kind === 'url-token') return { path: addressOf(found, bytes), external: true };
    if (!isEngineCopy(found, bytes)) return { path: found, namespace: 'game', suffix: query ? `?${query}` : '' };
    if (found.includes('.esm')) return { path: addressOf(found, bytes), external: true };
    wantsGlobal = true;
    result.engine ??= engineFrom(bytes);
    return engineModule;
  };

  const onLoad = ({ path, suffix }: esbuild.OnLoadArgs): esbuild.OnLoadResult => {
    const own = projectPath(path);
    const inline = own && scripts.inline.get(own);
    const bytes = inline ? Buffer.from(inline) : (tree.read(path) ?? new Uint8Array());
    if (own) result.inputs.add(own);
    if (/^\?(raw|inline)/.test(suffix) && !/\.(svg|png|jpe?g|webp)\?inline/.test(path + suffix)) {
      return { contents: decode(bytes), loader: 'text' };
    }
    const loader = suffix.startsWith('?url') ? undefined : LOADERS.find(([pattern]) => pattern.test(path))?.[1];
    if (!loader) {
      // Phaser decodes a data address as Latin-1.
      const fitsInline = path.endsWith('.svg') && bytes.length < MAX_INLINE_SVG_BYTES && isAscii(bytes);
      const url = fitsInline
        ? `data:image/svg+xml;base64,${Buffer.from(bytes).toString('base64')}`
        : addressOf(path, bytes);
      return { contents: url, loader: 'text' };
    }
    // esbuild would follow such a comment to any file on the disk.
    let contents = decode(bytes).replace(/([#@]) sourceMappingURL=/g, '$1 sourceMappingUrl=');
    if (own && /^[jt]sx?$/.test(loader)) {
      wantsGlobal ||= /^\s*(import\s*|require\()['"]phaser['"]/m.test(contents);
      contents = pinModuleUrl(expandGlobs(contents, own, files.keys()), publishedPath(own, pageFolder));
    }
    return { contents, loader };
  };

  const plugin: esbuild.Plugin = {
    name: 'project',
    setup(build) {
      build.onResolve({ filter: /.*/ }, (args) => {
        try {
          return onResolve(args);
        } catch (error) {
          if (!(error instanceof CannotJudgeError)) throw error;
          return { errors: [{ text: error.message, detail: 'obstacle' }] };
        }
      });
      build.onLoad({ filter: /.*/, namespace: 'game' }, onLoad);
      build.onLoad({ filter: /.*/, namespace: 'empty' }, () => ({ contents: '' }));
      build.onLoad({ filter: /.*/, namespace: 'engine' }, () => ({ contents: `module.exports = ${ENGINE_VARIABLE};` }));
    },
  };

  try {
    const { outputFiles } = await esbuild.build({
      stdin: { contents: scripts.entries.map((entry) => `import ${JSON.stringify(entry)};`).join('\n') },
      outfile: `/${GAME_SCRIPT}`,
      bundle: true,
      write: false,
      format: 'esm',
      target: 'es2022',
      charset: 'utf8',
      // Names stay, because they appear in the errors that a game throws.
      minifyWhitespace: true,
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      define: defines(settings, notes),
      tsconfigRaw: {
        compilerOptions: Object.fromEntries(Object.entries(settings.options).filter(([key]) => EMIT_OPTIONS.test(key))),
      },
      plugins: [plugin],
    });
    for (const { path, contents, text } of outputFiles) {
      if (path.endsWith(`${GAME_SCRIPT}.map`)) result.sourceMap = text;
      else if (path.endsWith(GAME_STYLES)) result.output.set(GAME_STYLES, contents);
      else if (path.endsWith(GAME_SCRIPT)) result.output.set(GAME_SCRIPT, Buffer.from(prologue(wantsGlobal) + text));
    }
  } catch (error) {
    const messages = buildErrors(error);
    const obstacle = messages.find(isObstacle);
    if (obstacle?.detail) throw new CannotJudgeError(obstacle.text);
    if (obstacle)
      throw new CannotJudgeError(
        `An import whose path is computed cannot be bundled. Use import.meta.glob. ${obstacle.text}`,
      );
    result.findings = messages.map((message) => toFinding(message, tree));
  }
  return result;
}

const ENGINE_VARIABLE = '__ninegateEngine';
export const PROLOGUE_LINES = 1;

/** Phaser 4's module sets no global, so code that forgot its import must fail here as it does under any bundler. */
function prologue(keepsGlobal: boolean): string {
  const hide = keepsGlobal ? '' : `if(parseInt(${ENGINE_VARIABLE}?.VERSION)>=4)delete globalThis.Phaser;`;
  return `const ${ENGINE_VARIABLE}=globalThis.Phaser;${hide}\n`;
}

function defines({ env, bundlerConfig }: Settings, notes: Set<string>): Record<string, string> {
  const constants = [...new Set(bundlerConfig.match(/\b__[A-Z][A-Z\d_]*__(?=['"]?\s*:)/g))];
  if (constants.length > 0)
    notes.add(`The bundler's configuration is not run, so ${constants.join(', ')} had stand-in values.`);
  return {
    ...Object.fromEntries(constants.map((name) => [name, /DEV|DEBUG|TEST/.test(name) ? 'false' : '"0"'])),
    'process.env': '{"NODE_ENV":"production"}',
    'import.meta.env': JSON.stringify(env),
    'import.meta.hot': 'undefined',
    'process.env.NODE_ENV': '"production"',
  };
}

/** An import whose path is computed would have esbuild list a folder, which it cannot do here. */
const isObstacle = ({ detail, text }: esbuild.Message) =>
  detail === 'obstacle' || /^Could not resolve (import|require)\(/.test(text);

export function buildErrors(error: unknown): esbuild.Message[] {
  if (error instanceof Error && 'errors' in error) return error.errors as esbuild.Message[];
  throw error;
}

const HINTS: Record<string, string> = {
  file: 'Check the path, with its case, against the files of the project, or write the missing file.',
  package: 'Only phaser and zzfx are supplied. A file of the project needs a path that begins with ./ or ../.',
};

/** The project's name for a file that esbuild names. */
export const sourceFile = (name: string): string | undefined =>
  projectPath(name.replace(/^game:/, ''))?.replace(/#\d+$|\?.*/, '');

export function toFinding({ text, location, detail, notes }: esbuild.Message, tree: SourceTree): Finding {
  const hint = HINTS[String(detail)] ?? notes.find((note) => note.text.startsWith('Did you mean'))?.text;
  return {
    code:
      Object.hasOwn(HINTS, String(detail)) || text.startsWith('No matching export') ? 'broken-import' : 'syntax-error',
    message: tree.shorten(text.replaceAll('"game:', '"')),
    ...(location && {
      file: sourceFile(location.file) ?? tree.shorten(location.file.replace(/^game:/, '')),
      line: location.line,
    }),
    ...(hint && { hint }),
  };
}
