import { checkPlaySpec, Credits, parsePlaySpec, ProjectPath, Tunables } from '@ninegate/contracts';
import { describe, expect, it } from 'vitest';
import { changesBetween, toText } from './files.js';
import { isKitPath, kitFiles } from './kit.js';
import { genreOf, listTemplates, templateFiles } from './templates.js';

const names = listTemplates().map(({ name }) => name);

it('lists the templates', () => {
  expect(names).toEqual(['action', 'cards', 'idle', 'management', 'merge', 'platformer', 'puzzle', 'tower-defence']);
});

describe.each(names)('the %s template', (name) => {
  it('is a whole project: kit, skill, sensible play spec, tunables and credits', async () => {
    const files = await templateFiles(name);
    const text = (path) => toText(files.get(path));
    expect([...files.keys()].filter((path) => !ProjectPath.safeParse(path).success)).toEqual([]);
    expect([...changesBetween(kitFiles(), new Map([...files].filter(([path]) => isKitPath(path)))).keys()]).toEqual([]);
    expect([genreOf(files), files.has(`skills/${name}/SKILL.md`)]).toEqual([name, true]);
    expect(checkPlaySpec(parsePlaySpec(text('design/play-spec.yaml')).spec)).toEqual([]);
    expect(Tunables.parse(JSON.parse(text('src/tunables.json')))).not.toEqual({});

    const credited = Credits.parse(JSON.parse(text('credits.json'))).flatMap((row) => row.files);
    expect(credited).toEqual(expect.arrayContaining([...files.keys()].filter((path) => path.endsWith('.woff2'))));
  });
});

it('keeps a title as text in the page and the code, and in the fonts', async () => {
  const title = '</title><b>鹅 "$&" {{language}}';
  const files = await templateFiles('idle', { title, language: 'zh' });
  expect(toText(files.get('index.html'))).toContain(
    '<title>&#60;/title&#62;&#60;b&#62;鹅 &#34;$&#38;&#34; {{language}}</title>',
  );
  expect(JSON.parse(/\{.*\}/s.exec(toText(files.get('src/meta.ts')))[0])).toMatchObject({ title, language: 'zh' });
  expect(files.get('assets/fonts/display-zh.woff2')).not.toEqual(
    (await templateFiles('idle')).get('assets/fonts/display-zh.woff2'),
  );
});

it.each([undefined, '{', '{}'])('finds no genre in a project whose package.json is %s', (text) => {
  expect(genreOf(new Map(text ? [['package.json', Buffer.from(text)]] : []))).toBeUndefined();
});

it('refuses an unknown template or an empty title', async () => {
  await expect(templateFiles('../skills')).rejects.toThrow(
    'There is no template "../skills". There are: action, cards',
  );
  await expect(templateFiles('idle', { title: ' ' })).rejects.toThrow('title');
});
