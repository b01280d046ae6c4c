import { create } from 'fontkit';
import { beforeAll, describe, expect, it } from 'vitest';
import { addAssets } from '../art/add-assets.js';
import { FontStyle } from '../fonts/faces.js';
import { isDerivedPath, refreshDerivedFiles } from './derived.js';
import { applyChanges, changesBetween, toBytes, toText } from './files.js';
import { templateFiles } from './templates.js';

let project;
beforeAll(async () => void (project = await templateFiles('idle')), 120_000);

const edited = (path, text) => applyChanges(project, new Map([[path, text === null ? null : toBytes(text)]]));
const refreshed = async (files) => applyChanges(files, await refreshDerivedFiles(files));

function glyphsIn(files, family, text) {
  const font = create(Buffer.from(files.get(`assets/fonts/${family}.woff2`)));
  return text.replace(/./gu, (glyph) => (font.hasGlyphForCodePoint(glyph.codePointAt(0)) ? glyph : ''));
}

describe('refreshDerivedFiles', () => {
  it('changes nothing while the text uses the same characters', async () => {
    expect(await refreshDerivedFiles(edited('src/more.ts', 'export const text = "竹 Qq 42";'))).toEqual(new Map());
  });

  it('adds the glyphs that a change brings, written out or escaped, and drops them again', async () => {
    const text = '鹅，龙。！？：“”、é';
    expect(glyphsIn(project, 'body-zh', '鹅龙')).toBe('');
    const files = await refreshed(
      edited('src/more.ts', `\ufeffexport const text = "${text.replace('龙', '\\u9f99')}";\r\n`),
    );
    expect(glyphsIn(files, 'body-zh', text.slice(0, 7)) + glyphsIn(files, 'body', '“”é')).toBe('鹅，龙。！？：“”é');
    expect(glyphsIn(files, 'display-zh', '鹅龙')).toBe('鹅龙');

    files.delete('src/more.ts');
    expect([...changesBetween(project, await refreshed(files)).keys()]).toEqual([]);
  });

  it('lists art that was written or deleted by hand, and touches only derived files and the credits', async () => {
    const files = edited('assets/art/coin.svg', null).set('assets/art/new "one".png', new Uint8Array(1));
    const changes = await refreshDerivedFiles(files);
    expect([...changes.keys()].filter((path) => !isDerivedPath(path))).toEqual(['credits.json']);
    expect(toText(changes.get('src/assets.ts'))).toContain(String.raw`"new \"one\"": file`);
    expect(toText(changes.get('src/assets.ts')) + toText(changes.get('credits.json'))).not.toContain('coin');
  });

  it('leaves a project without the kit alone', async () => {
    expect(await refreshDerivedFiles(new Map([['src/assets.ts', toBytes('mine')]]))).toEqual(new Map());
  });
});

it.each(FontStyle.options)('cuts a small %s display font in both scripts', async (font) => {
  const files = applyChanges(project, (await addAssets(project, { font })).changes);
  expect(glyphsIn(files, 'display', 'Az09%') + glyphsIn(files, 'display-zh', '竹万')).toBe('Az09%竹万');
  expect(files.get('assets/fonts/display-zh.woff2').length).toBeLessThan(100_000);
});
