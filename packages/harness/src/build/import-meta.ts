import { posix } from 'node:path';
import picomatch from 'picomatch';

const GLOB_CALL = /import\.meta\.glob\s*(?:<[^(]{0,200}>)?\(\s*(\[[^\]]*\]|'[^']*'|"[^"]*"|`[^`]*`)([^)]{0,300})\)/g;

/** Spells out Vite's `import.meta.glob` as ordinary imports, with every line left where it was. */
export function expandGlobs(source: string, file: string, allFiles: Iterable<string>): string {
  if (!source.includes('import.meta.glob')) return source;
  const folder = posix.dirname(file);
  const candidates = [...allFiles].filter((path) => path !== file).sort();
  const imports: string[] = [];

  const expanded = source.replace(GLOB_CALL, (call, patternText: string, options: string) => {
    const option = (name: string) => options.match(new RegExp(`\\b${name}\\s*:\\s*['"]?\\??(\\w+)`))?.[1];
    const patterns = [...patternText.matchAll(/['"`](!?)([^'"`]+)['"`]/g)].map(([, not, glob = '']) => ({
      excludes: not === '!',
      fromTop: glob.startsWith('/'),
      matches: picomatch(glob.startsWith('/') ? glob.slice(1) : glob.startsWith('*') ? glob : posix.join(folder, glob)),
    }));
    const query = option('query') ?? option('as');
    const name = option('import') ?? (option('as') && 'default');
    const entries = candidates.flatMap((path) => {
      const matching = patterns.filter((pattern) => pattern.matches(path));
      if (!matching[0] || matching.some((pattern) => pattern.excludes)) return [];
      const key = matching[0].fromTop ? `/${path}` : posix.relative(folder, path).replace(/^(?!\.\.\/)/, './');
      const request = JSON.stringify(query ? `${key}?${query}` : key);
      const pick = name ? `.${name}` : '';
      if (option('eager') !== 'true') return `${JSON.stringify(key)}: () => import(${request}).then((m) => m${pick})`;
      imports.push(`import * as __glob${imports.length} from ${request};`);
      return `${JSON.stringify(key)}: __glob${imports.length - 1}${pick}`;
    });
    return `Object.assign({${entries.join(', ')}})${call.replace(/[^\n]/g, '')}`;
  });
  return `${expanded}\n${imports.join('\n')}`;
}

/** Keeps `new URL('./x.png', import.meta.url)` true once the module has moved into the bundle. */
export const pinModuleUrl = (source: string, publishedAt: string): string =>
  source.replaceAll('import.meta.url', () => `new URL(\`${encodeURI(publishedAt)}\`, document.baseURI).href`);
