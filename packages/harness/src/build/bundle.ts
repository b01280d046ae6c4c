import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { Finding, ProjectFiles } from '@ninegate/contracts';
import * as esbuild from 'esbuild';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { type Engine, engineFrom, holdsEngine, isEngineCopy, namesEngine, packagedEngine } from './engine.js';
import {
  type BuildContext,
  buildErrors,
  bundleModules,
  GAME_SCRIPT,
  GAME_STYLES,
  type ModuleScripts,
  PROLOGUE_LINES,
  sourceFile,
  toFinding,
} from './modules.js';
import { conventionalEntry, isOutside, type Page, type Script } from './page.js';
import { CannotJudgeError, decode, readText } from './project.js';
import { publishedPath, staticFiles } from './published.js';
import { ROOT } from './source-tree.js';

export interface SourceLocation {
  file: string;
  line: number;
}

export interface Bundle {
  /** What is played and published, with `index.html` at the top. */
  files: ProjectFiles;
  /** The project's own line for a place in a stack trace (1-based); nothing for the engine and libraries. */
  locate(path: string, line: number, column: number): SourceLocation | undefined;
}

export interface Bundled {
  bundle?: Bundle;
  findings: Finding[];
  /** The project files that the page's modules import. */
  inputs: ReadonlySet<string>;
}

const ImportMap = z.object({ imports: z.record(z.string(), z.string()) }).catch({ imports: {} });
const BUILD_OUTPUT = /(^|\/)(dist|build|out)\/|bundle|\.min\.js$/;
const OUTSIDE_LIBRARY = /jsdelivr|unpkg|cdnjs|esm\.sh|skypack|githubusercontent/;

export async function bundleProject(context: BuildContext, page: Page): Promise<Bundled> {
  const { files, tree, settings, notes } = context;
  const modules: ModuleScripts = { entries: [], inline: new Map(), importMap: {}, hasEngine: false };
  const generated = new Map<string, Uint8Array>();
  const replaced = new Set([page.path]);
  /** The project file behind each classic script of the bundle. */
  const classic = new Map<string, string>();
  const findings: Finding[] = [];
  let needsEntry = true;

  const loadEngine = (script: Script, engine: Engine) => {
    modules.hasEngine = true;
    generated.set(engine.path, engine.bytes);
    page.repoint(script, engine.path);
  };

  const keepClassic = async (script: Script, path: string, file: string, code: string) => {
    classic.set(path, file);
    generated.set(path, Buffer.from(code));
    page.repoint(script, path);
    await esbuild.transform(code, { sourcefile: file, logLevel: 'silent' }).catch((error: unknown) => {
      findings.push(...buildErrors(error).map((message) => toFinding(message, tree)));
    });
  };

  const takeModule = (script: Script, entry: string) => {
    modules.entries.push(entry);
    page.remove(script);
  };

  for (const [index, script] of page.scripts().entries()) {
    const { url, kind, code } = script;
    const file = url && !isOutside(url) ? page.find(url) : undefined;
    const bytes = file === undefined ? undefined : files.get(file);
    const installed = url?.match(/(?:^|\/)(node_modules\/[^?#]+)/)?.[1];
    if (kind === 'importmap') {
      Object.assign(modules.importMap, ImportMap.parse(parse(code)).imports);
      page.remove(script);
    } else if (!url && kind === 'module') {
      modules.inline.set(`${page.path}#${index}`, code);
      takeModule(script, `${page.path}#${index}`);
    } else if (!url) {
      needsEntry &&= !/\bPhaser\b/.test(code);
      await keepClassic(script, `ninegate-inline-${index}.js`, page.path, code);
    } else if (file && bytes && isEngineCopy(file, bytes) && !file.includes('.esm')) {
      replaced.add(file);
      loadEngine(script, engineFrom(bytes));
    } else if (file && bytes) {
      const source = decode(bytes);
      needsEntry &&= !/\bPhaser\b/.test(source);
      const needsBundling = /\.tsx?$/.test(file) || ('parcel-bundler' in settings.declared && /^import /m.test(source));
      modules.hasEngine ||= kind === 'classic' && holdsEngine(source);
      if (kind === 'module' || needsBundling) takeModule(script, file);
      else await keepClassic(script, publishedPath(file, page.folder), file, source);
    } else if (namesEngine(url)) {
      loadEngine(script, packagedEngine(tree, settings, notes, url));
    } else if (isOutside(url)) {
      if (OUTSIDE_LIBRARY.test(url) && !/webfont|analytics/i.test(url)) {
        throw new CannotJudgeError(`The page loads the library ${url} from the network. Keep a copy in the project.`);
      }
    } else if (installed) {
      const library = tree.read(`${ROOT}/${installed}`);
      if (!library)
        throw new CannotJudgeError(`${installed} is not installed. Install the project's dependencies first.`);
      const path = installed.replaceAll('node_modules', 'vendor');
      generated.set(path, library);
      page.repoint(script, path);
    } else if (conventionalEntry(files) && (BUILD_OUTPUT.test(url) || (kind === 'classic' && settings.bundlerConfig))) {
      page.remove(script);
    } else {
      needsEntry = false;
      const message = `The page loads ${url}, and the project has no such file.`;
      findings.push({ code: 'missing-script', message, file: page.path, line: script.line });
    }
  }

  // With webpack and its like, the page names the build's output or no script at all.
  const entry = conventionalEntry(files);
  if (needsEntry && modules.entries.length === 0 && entry && ![...classic.values()].includes(entry)) {
    modules.entries.push(entry);
  }

  const built = modules.entries.length > 0 ? await bundleModules(context, modules) : undefined;
  const inputs = built?.inputs ?? new Set<string>();
  findings.push(...(built?.findings ?? []));
  if (findings.length > 0) return { findings, inputs };

  if (built) {
    if (built.engine) {
      generated.set(built.engine.path, built.engine.bytes);
      page.add('head', 'script', { src: built.engine.path });
    }
    if (built.output.has(GAME_STYLES)) page.add('head', 'link', { rel: 'stylesheet', href: GAME_STYLES });
    page.add('body', 'script', { type: 'module', src: GAME_SCRIPT });
    for (const [path, bytes] of built.output) generated.set(path, bytes);
  }
  generated.set('index.html', Buffer.from(page.finish()));

  const code = ['index.html', GAME_SCRIPT, ...classic.keys()].map((path) => readText(generated, path)).join('\n');
  const assets = staticFiles(files, page.folder, new Set([...inputs, ...replaced]), code);
  let map: TraceMap | undefined;

  const locate: Bundle['locate'] = (address, line, column) => {
    const path = address.replace(/^\//, '');
    if (path !== GAME_SCRIPT || !built?.sourceMap) {
      const file = classic.get(path);
      return file && !file.endsWith('.min.js') ? { file, line } : undefined;
    }
    if (line <= PROLOGUE_LINES) return undefined;
    map ??= new TraceMap(built.sourceMap);
    const original = originalPositionFor(map, { line: line - PROLOGUE_LINES, column: Math.max(0, column - 1) });
    const file = original.source && sourceFile(decodeURI(original.source));
    return file && original.line ? { file, line: original.line } : undefined;
  };
  return { bundle: { files: new Map([...assets, ...generated]), locate }, findings, inputs };
}
