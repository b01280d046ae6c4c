import { posix } from 'node:path';
import enhancedResolve, { type FileSystem } from 'enhanced-resolve';
import { ROOT, type SourceTree } from './source-tree.js';

/** The file that an import names; `false` where a package says that browsers do without it. */
export type Resolve = (request: string, fromFolder: string, isRequire: boolean) => string | false | undefined;

export function createResolver(tree: SourceTree, paths: Record<string, string[]>, pageFolder: string): Resolve {
  const missing = () => Object.assign(new Error('No such file'), { code: 'ENOENT' });
  const fileSystem = {
    statSync(path: string) {
      const kind = tree.kind(path);
      if (!kind) throw missing();
      return { isFile: () => kind === 'file', isDirectory: () => kind === 'folder' };
    },
    readFileSync(path: string) {
      const text = tree.readText(path);
      if (text === undefined) throw missing();
      return Buffer.from(text);
    },
  } as unknown as FileSystem;

  const [forImport, forRequire] = ['import', 'require'].map((condition) =>
    enhancedResolve.ResolverFactory.createResolver({
      fileSystem,
      useSyncFileSystemCalls: true,
      symlinks: false,
      conditionNames: ['browser', condition, 'module', 'default'],
      mainFields: ['browser', 'module', 'main'],
      aliasFields: ['browser'],
      extensions: ['.ts', '.tsx', '.mts', '.js', '.mjs', '.jsx', '.cjs', '.json'],
      extensionAlias: { '.js': ['.ts', '.tsx', '.js'], '.mjs': ['.mts', '.mjs'] },
    }),
  );

  const longestFirst = Object.entries(paths).sort(([a], [b]) => b.length - a.length);
  const candidates = (request: string): string[] => {
    if (request.startsWith('.')) return [request];
    if (request.startsWith('/')) return [pageFolder, '.', 'public'].map((top) => posix.join(ROOT, top, request));
    const aliased = longestFirst.flatMap(([pattern, targets]) => {
      const [before = '', after] = pattern.split('*');
      if (after === undefined) return request === pattern ? targets : [];
      if (!request.startsWith(before) || !request.endsWith(after)) return [];
      const star = request.slice(before.length, request.length - after.length);
      return targets.map((target) => target.replace('*', () => star));
    });
    return [...aliased, request];
  };

  return (request, fromFolder, isRequire) => {
    const resolver = isRequire ? forRequire : forImport;
    for (const candidate of candidates(request)) {
      // An installed package is known by its real path, from which the project's `node_modules` is out of sight.
      for (const folder of candidate.startsWith('.') ? [fromFolder] : new Set([fromFolder, ROOT])) {
        try {
          const found = resolver?.resolveSync({}, folder, candidate);
          return found && (tree.onDisk(found) ?? found);
        } catch {
          continue;
        }
      }
    }
    return undefined;
  };
}
