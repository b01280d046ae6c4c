import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { PROJECT_LIMITS } from '@ninegate/contracts';
import { afterAll, describe, expect, it } from 'vitest';
import { Builder, CannotJudgeError, readProjectFolder } from './index.js';
import { readText } from './project.js';
import { SUPPLIED } from './source-tree.js';

const builder = new Builder();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ninegate-build-')));
afterAll(async () => {
  await builder.close();
  rmSync(scratch, { recursive: true });
});

const PAGE = '<script type="module" src="/src/main.ts"></script>';
const JS_PAGE = '<script type="module" src="src/main.js"></script>';
const ENGINE = readFileSync(join(SUPPLIED.get('phaser'), 'dist/phaser.min.js'), 'utf8');
const json = JSON.stringify;

async function finish(project) {
  const { bundle, gate, notes } = await builder.build(project);
  const text = (path: string) => bundle && readText(bundle.files, path);
  const paths = [...(bundle?.files.keys() ?? [])].map((path) => path.replace(/-\w{16}\.js/, '.js')).sort();
  return {
    bundle,
    notes,
    findings: (await gate).findings,
    paths,
    text,
    page: text('index.html'),
    code: text('ninegate-game.js'),
  };
}

const build = (files: Record<string, string>) =>
  finish({ files: new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])) });

function folder(files: Record<string, string>, links: Record<string, string> = {}) {
  const root = mkdtempSync(join(scratch, 'project-'));
  const at = (path: string) => (mkdirSync(dirname(join(root, path)), { recursive: true }), join(root, path));
  for (const [path, text] of Object.entries(files)) writeFileSync(at(path), text);
  for (const [path, target] of Object.entries(links)) symlinkSync(target, at(path));
  return root;
}

/** Runs a bundle that needs no browser, and gives what it assigned to `result`. */
const run = (code: string) =>
  JSON.parse(
    runInNewContext(`let result; ${code}\nJSON.stringify(result)`, {
      URL,
      document: { baseURI: 'http://site/games/7/' },
    }),
  );

describe('project shapes', () => {
  it('bundles TypeScript with paths, JSON, CSS, assets and settings, and publishes only what is played', async () => {
    const { findings, paths, code, page, text } = await build({
      'index.html': `<link rel="icon" href="/icon.png">${PAGE}`,
      'tsconfig.json': '// comments\n{ "extends": "./base", "compilerOptions": { "noUnusedLocals": true, }, }',
      'base.json': json({
        compilerOptions: { strict: true, moduleResolution: 'node', baseUrl: '.', paths: { '@/*': ['src/*'] } },
      }),
      '.env': 'VITE_TITLE=Buns\nTOKEN=private',
      'src/main.ts': `import { two } from '@/lib/two.js'; import level from './level.json'; import './look.css';
        import big from './big.png'; import small from './small.svg'; import words from './words.txt?raw';
        declare let result: unknown; const unused = 1;
        result = [two, level.size, big, small, words, import.meta.env.VITE_TITLE, import.meta.env.DEV, new URL('./big.png', import.meta.url).href];`,
      'src/lib/two.ts': 'export const two: number = 2;',
      'src/level.json': '{ "size": 5 }',
      'src/look.css': 'body { background: url(/icon.png) }',
      'src/big.png': 'png',
      'src/small.svg': '<svg/>',
      'src/words.txt': 'hello',
      'public/icon.png': 'icon',
      'design/play-spec.yaml': 'state: {}',
      'uploads/prices.csv': 'private',
      'README.md': 'notes',
    });
    expect(findings).toEqual([]);
    expect(run(code)).toEqual([
      2,
      5,
      './src/big.png',
      'data:image/svg+xml;base64,PHN2Zy8+',
      'hello',
      'Buns',
      false,
      'http://site/games/7/src/big.png',
    ]);
    expect(paths).toEqual([
      'base.json',
      'icon.png',
      'index.html',
      'ninegate-game.css',
      'ninegate-game.js',
      'src/big.png',
    ]);
    expect(page).toContain('href="./icon.png"');
    expect(text('ninegate-game.css')).toContain('./icon.png');
    expect(code).not.toContain('private');
  });

  it("gives a stand-in to constants that a bundler's configuration would define", async () => {
    const { code, notes } = await build({
      'vite.config.js': 'export default { define: { __VERSION__: JSON.stringify(version), __DEBUG__: true } };',
      'src/main.js': 'result = [__VERSION__, __DEBUG__, process.env.NODE_ENV, process.env.LEVEL ?? 1];',
    });
    expect(run(code)).toEqual(['0', false, 'production', 1]);
    expect(notes).toEqual([expect.stringContaining('__VERSION__, __DEBUG__')]);
  });

  it('expands import.meta.glob', async () => {
    const { code } = await build({
      'src/main.js': `result = [import.meta.glob(['./art/*.png', '!./art/old*'], { eager: true, query: '?url', import: 'default' }),
        Object.keys(import.meta.glob('/src/levels/*.json'))];`,
      'src/art/a.png': '',
      'src/art/old.png': '',
      'src/levels/1.json': '{}',
    });
    expect(run(code)).toEqual([{ './art/a.png': './src/art/a.png' }, ['/src/levels/1.json']]);
  });

  it.for([
    ['a default import', { 'index.html': JS_PAGE, 'src/main.js': "import Phaser from 'phaser'; new Phaser.Game();" }],
    [
      'a namespace import',
      { 'index.html': PAGE, 'src/main.ts': "import * as Phaser from 'phaser'; new Phaser.Game();" },
    ],
    ['an inline module', { 'index.html': "<script type=module>import { Game } from 'phaser'; new Game();</script>" }],
    [
      'a copy by script tag',
      {
        'index.html': '<script src="lib/_phaser.js"></script><script>new Phaser.Game()</script>',
        'lib/_phaser.js': ENGINE,
      },
    ],
    [
      'a CDN script tag',
      {
        'index.html': `<script src="https://cdn.jsdelivr.net/npm/phaser@4.3.0/dist/phaser.min.js"></script>${PAGE}`,
        'src/main.ts': 'new Phaser.Game();',
      },
    ],
    [
      'an import map',
      {
        'index.html': `<script type=importmap>{"imports":{"engine":"https://unpkg.com/phaser@4/dist/phaser.esm.js"}}</script>${JS_PAGE}`,
        'src/main.js': "import { Game } from 'engine'; new Game();",
      },
    ],
    [
      'a webpack page with no script',
      { 'src/index.html': '<div id="game"></div>', 'src/index.js': "new (require('phaser').Game)();" },
    ],
    [
      'the only page in a folder of any name',
      {
        'app/index.html': '<script type="module" src="play.js"></script>',
        'app/play.js': "import 'phaser'; new Phaser.Game();",
      },
    ],
    [
      'a page that names its old output',
      { 'index.html': '<script src="dist/bundle.js"></script>', 'src/game.ts': "import 'phaser'; new Phaser.Game();" },
    ],
  ])('keeps the engine in one file of its own, with %s', async ([, files]) => {
    const { findings, paths, page, bundle } = await build(files);
    expect(findings).toEqual([]);
    expect(paths.filter((path) => path.includes('phaser'))).toEqual(['engine/phaser.js']);
    expect([...bundle.files.values()].filter((bytes) => bytes.length > 10_000)).toHaveLength(1);
    expect(page).toMatch(/^((?!<script).)*<script src="engine\//);
    expect(page).not.toMatch(/https:|<script[^>]*>[^<]/);
  });

  it('gives the same bundle for files saved with a BOM and CRLF', async () => {
    const files = {
      'index.html': `<p>鹅</p>\n${PAGE}`,
      'package.json': '{\n}',
      'src/a.json': '{\n"a": 1}',
      'src/main.ts': "import a from './a.json';\nconsole.log(a.a, `x\ny`);",
    };
    const windows = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const [clean, saved] = [await build(files), await build(Object.fromEntries(windows))];
    expect([saved.findings, saved.bundle.files]).toEqual([[], clean.bundle.files]);
  });

  it('maps a place in the bundle to its source line, also in an inline script', async () => {
    const { bundle, code, text } = await build({
      'index.html': `\n\n<script>\nearly()</script>${JS_PAGE}`,
      'src/main.js': "import './第 一.js';",
      'src/第 一.js': '\n\n\nexplode();',
    });
    const place = (source: string, word: string) => {
      const before = source.slice(0, source.indexOf(word)).split('\n');
      return [before.length, before.at(-1).length + 1] as const;
    };
    expect(bundle.locate('ninegate-game.js', ...place(code, 'explode'))).toEqual({ file: 'src/第 一.js', line: 4 });
    expect(bundle.locate('ninegate-inline-0.js', ...place(text('ninegate-inline-0.js'), 'early'))).toEqual({
      file: 'index.html',
      line: 4,
    });
  });

  it("uses the project's own engine and libraries, also as pnpm links them", async () => {
    const store = 'node_modules/.pnpm/dice/node_modules';
    const root = folder(
      {
        'package.json': json({ dependencies: { phaser: '^3.80.0', dice: '1' } }),
        'src/main.js': "import 'phaser'; import roll from 'dice'; result = roll;",
        'node_modules/phaser/dist/phaser.js': '/* version three */',
        [`${store}/dice/package.json`]: json({ exports: { browser: './web.js', default: './node.js' } }),
        [`${store}/dice/web.js`]: "export { default } from 'pips';",
        [`${store}/pips/index.js`]: 'module.exports = 6;',
      },
      { 'node_modules/dice': '.pnpm/dice/node_modules/dice' },
    );
    const { code, bundle, text } = await finish(await readProjectFolder(root));
    expect(run(code)).toBe(6);
    expect(text([...bundle.files.keys()].find((path) => path.startsWith('engine/')))).toBe('/* version three */');
  });
});

describe('the build gate', () => {
  it("lets a class declare an inherited field again, unless the project's own target forbids it", async () => {
    const codesFor = async (target) => {
      const files = new Map([
        ['src/main.ts', Buffer.from('class A { body: {} = {} }\nexport class B extends A { body: { x?: 1 } }')],
        ['tsconfig.json', Buffer.from(json({ compilerOptions: { target } }))],
      ]);
      return (await finish({ files })).findings.map(({ message }) => message.slice(0, 6));
    };
    expect([await codesFor('ES6'), await codesFor('ES2022')]).toEqual([[], ['TS2612']]);
  });

  it('reports a missing file once, with every place, and not the type errors that follow from it', async () => {
    const user = (path) => `import { GOODS } from '${path}';\nObject.values(GOODS).map((good) => good.price);`;
    const files = {
      'src/main.ts': `${user('./content.js')}\nimport './views/shop.js';\nconst day: number = 'one';`,
      'src/views/shop.ts': user('../content.js'),
      'tsconfig.json': json({ compilerOptions: { strict: true } }),
    };
    const { findings } = await finish({
      files: new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])),
    });
    expect(findings).toMatchObject([
      { code: 'broken-import', file: 'src/main.ts', message: expect.stringContaining('Also at src/views/shop.ts:1.') },
      { code: 'type-error', file: 'src/main.ts', line: 4 },
    ]);
  });

  it.for([
    [
      'a name that is not exported',
      { 'src/main.js': "\nimport { nope } from './a.js'; nope();", 'src/a.js': 'export const a = 1;' },
      'broken-import',
      'src/main.js',
    ],
    [
      'a file that is not there',
      { 'src/main.ts': "\nimport './Scene.js';", 'src/scene.ts': '' },
      'broken-import',
      'src/main.ts',
    ],
    [
      'a package that is not declared',
      { 'src/main.ts': "\nimport pad from 'lodash'; pad();" },
      'broken-import',
      'src/main.ts',
    ],
    ['bad syntax', { 'src/main.ts': '\nconst = 1;' }, 'syntax-error', 'src/main.ts'],
    [
      'bad syntax in a classic script',
      { 'index.html': '<script src="game.js"></script>', 'game.js': '\nnew Phaser.Game(;' },
      'syntax-error',
      'game.js',
    ],
    [
      'a script that is not there',
      { 'index.html': '\n<script type=module src="src/mian.ts"></script>', 'src/main.ts': '' },
      'missing-script',
      'index.html',
    ],
    [
      'a removed Phaser 3 call',
      {
        'src/main.ts':
          "import Phaser from 'phaser';\nexport const f = (group: Phaser.GameObjects.Group) => group.children.iterate(() => true);",
      },
      'type-error',
      'src/main.ts',
    ],
    [
      'a file that nothing imports yet',
      { 'src/main.ts': '', 'src/shop.ts': "\nexport const price: number = 'free';" },
      'type-error',
      'src/shop.ts',
    ],
    [
      'a package.json that npm refuses',
      { 'src/main.js': '', 'package.json': '{\n"a": 1,}' },
      'bad-config',
      'package.json',
    ],
    ['a comment in package.json', { 'src/main.js': '', 'package.json': '{\n/* a */}' }, 'bad-config', 'package.json'],
    ['a broken package.json', { 'src/main.js': '', 'package.json': '{\n"a" 1}' }, 'bad-config', 'package.json'],
  ])('fails on %s, once and at its line', async ([, files, code, file]) => {
    expect((await build(files)).findings).toMatchObject([{ code, file, line: 2 }]);
  });

  it('is strict only where the project is, and sees each edit on a warm checker', async () => {
    const loose = { 'src/main.ts': 'export const half = (n) => n / 2;' };
    const strict = { ...loose, 'tsconfig.json': json({ compilerOptions: { strict: true } }) };
    const mended = { ...strict, 'src/main.ts': 'export const half = (n: number) => n / 2;' };
    const results = await Promise.all([loose, strict, mended, strict].map(build));
    expect(results.map(({ findings }) => findings.length)).toEqual([0, 1, 0, 1]);
    expect(results[1].bundle).toBeDefined();
  });

  it('rejects a check whose compiler dies, and starts another for the next', async () => {
    const files = { 'src/main.ts': "export const n: number = 'one';" };
    await build(files);
    const compilers = process._getActiveHandles().filter((handle) => /tsc(\.exe)?$/.test(handle.spawnfile ?? ''));
    // Stopped first, so that it cannot answer before it dies.
    for (const compiler of compilers) compiler.kill('SIGSTOP');
    const { gate } = await builder.build({ files: new Map([['src/main.ts', Buffer.from('')]]) });
    for (const compiler of compilers) compiler.kill('SIGKILL');

    await expect(gate).rejects.toThrow(/process ended|EPIPE/);
    expect((await build(files)).findings).toHaveLength(1);
  });

  it('does not blame a project for types that are not installed', async () => {
    const { findings } = await build({
      'tsconfig.json': json({ compilerOptions: { strict: true, types: ['vite/client', 'node'] } }),
      'src/main.ts':
        '/// <reference types="vite/client" />\nimport { zzfx } from \'zzfx\'; zzfx(process.env.NODE_ENV);',
      'src/main.test.ts': "import { it } from 'vitest';",
      'vite.config.ts': "import { defineConfig } from 'vite';",
    });
    expect(findings).toEqual([]);
  });

  it('notes an engine of a nearby version', async () => {
    const { notes } = await build({
      'package.json': json({ dependencies: { phaser: '4.0.0-rc.5' } }),
      'src/main.js': "import 'phaser';",
    });
    expect(notes).toEqual([expect.stringContaining('phaser 4.0.0-rc.5')]);
  });

  it.for([
    [
      { 'package.json': json({ dependencies: { phaser: '^3.80.1' } }), 'src/main.js': "import 'phaser';" },
      'needs phaser ^3.80.1',
    ],
    [
      { 'index.html': '<script src="//cdn.jsdelivr.net/npm/phaser@3.60.0/dist/phaser.js"></script>' },
      'needs phaser 3.60.0',
    ],
    [
      { 'package.json': json({ dependencies: { howler: '2' } }), 'src/main.js': "import 'howler';" },
      'howler is not installed',
    ],
    [{ 'src/main.js': "import './App.vue';" }, 'needs a bundler plugin'],
    [{ 'src/main.js': 'import(`./levels/${level}.js`);', 'src/levels/1.js': '' }, 'path is computed'],
    [{ 'notes.txt': '' }, 'not a web game'],
    [{ 'pong/index.html': '', 'snake/index.html': '' }, 'pong/index.html and snake/index.html'],
  ])('cannot judge, and says why: %j', async ([files, reason]) => {
    await expect(build(files)).rejects.toSatisfy(
      (error) => error instanceof CannotJudgeError && error.message.includes(reason),
    );
  });
});

describe('confinement', () => {
  const MARK = 'OutsideMark';
  const outside = folder({
    'secret.ts': `export const value: '${MARK}' = '${MARK}';`,
    'index.js': `export const value = '${MARK}';`,
    'global.d.ts': `declare const leaked: '${MARK}';`,
    'tsconfig.json': json({ compilerOptions: { paths: { leak: ['./secret.ts'] } } }),
    'map.json': json({ version: 3, sources: [`/ninegate-project/${MARK}`], mappings: 'AAAA' }),
  });
  const use = (from: string) => `import { value } from ${json(from)}; export const n: number = value; console.log(n);`;

  it.for([
    ['an absolute import', { 'src/main.ts': use(`${outside}/secret.ts`) }],
    ['a relative import', { 'src/main.ts': use(`../../../..${outside}/secret.ts`) }],
    [
      'a way up from a supplied package',
      { 'src/main.ts': `import * as all from 'phaser/../zod/package.json'; console.log(all);` },
    ],
    ['a raw import', { 'src/main.ts': `import text from '../..${outside}/secret.ts?raw'; console.log(text);` }],
    ['a stylesheet', { 'src/main.ts': "import './a.css';", 'src/a.css': `@import '../..${outside}/secret.ts';` }],
    [
      'tsconfig paths',
      {
        'src/main.ts': use('leak'),
        'tsconfig.json': json({ compilerOptions: { paths: { leak: [`${outside}/secret.ts`] } } }),
      },
    ],
    [
      'tsconfig extends',
      { 'src/main.ts': use('leak'), 'tsconfig.json': json({ extends: `${outside}/tsconfig.json` }) },
    ],
    [
      'tsconfig include',
      { 'src/main.ts': 'export const n: number = leaked;', 'tsconfig.json': json({ include: ['src', outside] }) },
    ],
    [
      'a reference',
      { 'src/main.ts': `/// <reference path="${outside}/global.d.ts" />\nexport const n: number = leaked;` },
    ],
    ['a linked file', { 'src/main.ts': use('./secret.js') }, { 'src/secret.ts': `${outside}/secret.ts` }],
    ['a linked package', { 'src/main.ts': use('leak') }, { 'node_modules/leak': outside }],
  ])('reads nothing outside the project by %s', async ([, files, links]) => {
    const { findings, code = '' } = await finish(await readProjectFolder(folder(files, links)));
    expect(findings).not.toEqual([]);
    expect(json(findings) + code).not.toContain(MARK);
    expect(findings.map(({ message }) => message).join()).toMatch(/(Could not|Cannot) find/);
  });

  it('follows no source map comment', async () => {
    const { bundle } = await build({ 'src/main.js': `explode();\n//# sourceMappingURL=file://${outside}/map.json` });
    expect(bundle.locate('ninegate-game.js', 2, 1)).toEqual({ file: 'src/main.js', line: 1 });
  });
});

describe('reading a folder', () => {
  it('leaves out hidden files, old output, private settings and links that loop', async () => {
    const root = folder(
      { 'index.html': PAGE, 'src/main.ts': '', '.git/HEAD': '', 'dist/old.js': '', '.env': 'KEY=1\nVITE_A=2' },
      { 'src/again': '..', 'src/copy.ts': 'main.ts' },
    );
    const { files } = await readProjectFolder(root);
    expect([...files.keys()]).toEqual(['.env', 'index.html', 'src/copy.ts', 'src/main.ts']);
    expect(readText(files, '.env')).toBe('VITE_A=2');
  });

  it('refuses what is past a limit, or is no folder', async () => {
    const root = folder({ 'big.mp4': '' });
    truncateSync(join(root, 'big.mp4'), PROJECT_LIMITS.fileBytes + 1);
    await expect(readProjectFolder(root)).rejects.toThrow('big.mp4 is larger than the limit of 32 MiB');
    await expect(readProjectFolder(join(root, 'none'))).rejects.toThrow(CannotJudgeError);
    const many = Array.from({ length: PROJECT_LIMITS.files + 1 }, (_, index) => [`${index}.png`, '']);
    await expect(build(Object.fromEntries(many))).rejects.toThrow('limit of 5000 files');
  });
});
