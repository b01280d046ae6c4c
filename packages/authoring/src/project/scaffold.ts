import { PROJECT_PATHS } from '@ninegate/contracts';
import { digest } from '../art/svg.js';
import { toBytes, toJsonBytes, toText } from './files.js';
import { ownPath, readFolder, readInstalledJson } from './installed.js';
import { KIT_PACKAGE } from './kit.js';

type Language = 'en' | 'zh';
type Title = string | Record<Language, string>;

const BUILD_TOOLS = { typescript: '7.1.2', vite: '8.4.6' };

const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    lib: ['es2023', 'dom'],
    module: 'preserve',
    moduleResolution: 'bundler',
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: ['vite/client'],
  },
  include: ['src'],
};

/** Numeric references are plain text in both HTML and Markdown. */
const escaped = (text: string) => text.replace(/[&<>"'`*_[\]\\\p{Cc}]/gu, (mark) => `&#${mark.charCodeAt(0)};`);

/** What every project has around its sources, so that it installs and builds by itself. */
export function scaffoldFiles(title: Title, language?: Language, genre?: string): [string, Uint8Array][] {
  const shownTitle = typeof title === 'string' ? title : title[language ?? 'en'];
  const slug =
    (typeof title === 'string' ? title : title.en)
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? 'game';
  // The id keys the save, so two games on one site must differ even where their titles have no Latin letters.
  const id = `${slug}-${digest(JSON.stringify(title)).toString('hex', 0, 3)}`;
  const fields: Record<string, string> = { title: escaped(shownTitle), language: language === 'zh' ? 'zh-Hans' : 'en' };
  const fill = (bytes: Uint8Array) =>
    toBytes(toText(bytes).replace(/\{\{(\w+)\}\}/g, (_, field: string) => fields[field] ?? ''));

  const manifest = {
    name: id,
    private: true,
    type: 'module',
    ...(genre && { ninegate: { genre } }),
    scripts: { dev: 'vite', build: 'tsc && vite build', preview: 'vite preview' },
    dependencies: readInstalledJson<{ dependencies: object }>(KIT_PACKAGE, 'package.json').dependencies,
    devDependencies: BUILD_TOOLS,
  };
  return [
    ...readFolder(ownPath('scaffold')).map(([path, bytes]): [string, Uint8Array] => [path, fill(bytes)]),
    ['.gitignore', toBytes('node_modules/\ndist/\n')],
    ['package.json', toJsonBytes(manifest)],
    ['tsconfig.json', toJsonBytes(TSCONFIG)],
    [PROJECT_PATHS.credits, toJsonBytes([])],
    ['src/meta.ts', toBytes(`export const meta = ${JSON.stringify({ id, title, language }, null, 2)} as const;\n`)],
  ];
}
