import { Credits } from '@ninegate/contracts';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { SCENE_NAMES } from '../backdrops/scenes.js';
import { applyChanges, toText } from '../project/files.js';
import { addAssets } from './add-assets.js';
import { contactSheet } from './contact-sheet.js';
import { searchAssets } from './search.js';

async function add(request, before = new Map()) {
  const result = await addAssets(before, request);
  const files = applyChanges(before, result.changes);
  const text = (path) => toText(files.get(path));
  return { ...result, files, text, credits: () => Credits.parse(JSON.parse(text('credits.json'))) };
}

async function pixelAt(bytes, across, down) {
  const { data } = await sharp(bytes).resize(100, 100).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const [red, green, blue, alpha] = data.subarray((down * 100 + across) * 4);
  return { red, green, blue, alpha };
}

describe('addAssets', () => {
  it('copies pictures in with their credit and licence, and lists them for the code', async () => {
    const { text, credits, report } = await add({
      art: { pet: '猫', blade: { find: 'sword', badge: 'star' }, guest: 'kid:ann' },
    });
    expect(report).toBe('pet: emoji:cat\nblade: icon:broadsword\nguest: kid:ann');
    expect(credits()).toMatchObject([
      { title: 'Fluent Emoji Flat', license: 'MIT', files: ['assets/art/blade.svg', 'assets/art/pet.svg'] },
      { title: 'Game Icons', license: 'CC-BY-3.0', files: ['assets/art/blade.svg'] },
      { author: 'Ashley Seo', license: 'CC BY 4.0', files: ['assets/art/guest.svg'] },
    ]);
    expect(text('assets/licences/fluent-emoji-flat.txt')).toContain('Permission is hereby granted');
    expect(text('src/assets.ts')).toContain('from "../assets/art/pet.svg"');
  });

  it('drops the credit and licence of a picture that is replaced or removed', async () => {
    const before = await add({ art: { blade: 'sword', guest: 'kid:ann' } });
    const { files, credits } = await add({ art: { blade: 'dagger' }, remove: ['guest'] }, before.files);
    expect(credits().map(({ title }) => title)).toEqual(['Fluent Emoji Flat']);
    expect([...files.keys()].filter((path) => path.startsWith('assets/')).sort()).toEqual([
      'assets/art/blade.svg',
      'assets/licences/fluent-emoji-flat.txt',
    ]);
  });

  it('gives the same bytes every time', async () => {
    const request = { art: { a: 'blue fish', b: { backdrop: 'forest', props: ['mushroom'] }, c: 'hero:x' } };
    const once = await add(request);
    expect((await addAssets(once.files, request)).changes).toEqual(new Map());
  });

  it('adds the good picks of a call, and explains the others', async () => {
    const { files, report } = await add({
      art: { a: 'qzxv', anchor: 'icon:qzxv', b: 'cat', c: '猫', d: { file: 'no.png' } },
      remove: ['e'],
    });
    expect(files.has('assets/art/b.svg')).toBe(true);
    for (const line of [
      'a: nothing matches',
      'anchor: emoji:anchor (only related)',
      'looks the same as b',
      'd: the project has no file',
      'e: there is no such',
    ]) {
      expect(report).toContain(line);
    }
  });

  it.each([
    [{ art: { '../x': 'cat' } }, 'letters, digits and dashes'],
    [{ art: { x: { find: 'cat', color: '"/><script>' } } }, 'expected a colour'],
    [{ art: { x: { find: 'cat', svg: '<svg/>' } } }, 'exactly one of'],
    [{ art: { x: { backdrop: 'beach' } } }, 'hills'],
  ])('refuses %j with a reason', async (request, reason) => {
    await expect(addAssets(new Map(), request)).rejects.toThrow(reason);
  });

  it('recolours the body of a picture and leaves its details', async () => {
    const { files } = await add({ art: { red: 'red apple', blue: { find: 'red apple', color: 'blue' } } });
    const [red, blue] = ['red', 'blue'].map((name) => files.get(`assets/art/${name}.svg`));
    const flesh = await pixelAt(blue, 50, 60);
    expect(flesh.blue - flesh.red).toBeGreaterThan(150);
    expect(await pixelAt(blue, 36, 13)).toMatchObject({ ...(await pixelAt(red, 36, 13)), alpha: 255 });
  });

  it('paints a field in the colour that is asked for', async () => {
    const { files } = await add({ art: { sand: { backdrop: 'field', color: '#e0a060' } } });
    const { red, green } = await pixelAt(files.get('assets/art/sand.svg'), 50, 50);
    expect(red).toBeGreaterThan(green);
  });

  it('paints every backdrop edge to edge, each unlike the others', async () => {
    const art = Object.fromEntries(SCENE_NAMES.map((name) => [name, { backdrop: name, props: ['tree'] }]));
    const { files, report } = await add({ art });
    expect(report).not.toContain('the same');
    for (const name of SCENE_NAMES) {
      const bytes = files.get(`assets/art/${name}.svg`);
      expect(toText(bytes)).not.toMatch(/NaN|undefined/);
      expect([(await pixelAt(bytes, 0, 0)).alpha, (await pixelAt(bytes, 99, 99)).alpha]).toEqual([255, 255]);
    }
  });

  it("makes a model's SVG fit to be an image", async () => {
    const { text } = await add({
      art: { dot: { svg: `<svg width='100%' viewBox='0,0,20,10'><circle r="9" stroke-width="2"/></svg>` } },
    });
    expect(text('assets/art/dot.svg')).toMatch(
      /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg" width="20" height="10" viewBox/,
    );
  });

  it("sets the model's own drawing on a plate, as it does a found one", async () => {
    const svg = '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="3" fill="#f00"/></svg>';
    const picture = (await add({ art: { dot: { svg, plate: '#00f' } } })).files.get('assets/art/dot.svg');
    expect(await pixelAt(picture, 50, 50)).toMatchObject({ red: 255, blue: 0 });
    expect(await pixelAt(picture, 50, 20)).toMatchObject({ blue: 255, alpha: 255 });
  });

  it.each([
    ['<script>1</script>', 'script'],
    ['<circle r="4" onload="1"/>', 'script'],
    ['<image href="other.png"/>', 'outside itself'],
    ['<rect width="4" height="4" fill="url(other.svg#a)"/>', 'outside itself'],
    ['<text>Hi</text>', '<text>'],
    ['<circle r="4">', 'cannot be read'],
    ['<circle r="4" cx="500"/>', 'draws nothing'],
  ])('refuses an SVG with %s', async (body, reason) => {
    const { files, report } = await add({ art: { x: { svg: `<svg viewBox="0 0 9 9">${body}</svg>` } } });
    expect([files.has('assets/art/x.svg'), report]).toEqual([false, expect.stringContaining(reason)]);
  });

  it('turns an upload upright, shrinks it, strips its metadata and credits it', async () => {
    const photo = sharp({ create: { width: 3200, height: 800, channels: 3, background: 'red' } }).withMetadata({
      orientation: 6,
    });
    const uploads = new Map([
      ['uploads/me.jpg', await photo.jpeg().toBuffer()],
      ['uploads/bad.png', Buffer.from('not a picture')],
    ]);
    const { files, credits, report } = await add(
      { art: { me: { file: 'uploads/me.jpg' }, bad: { file: 'uploads/bad.png' } } },
      uploads,
    );
    const { width, height, exif } = await sharp(files.get('assets/art/me.webp')).metadata();
    expect({ width, height, exif }).toEqual({ width: 400, height: 1600, exif: undefined });
    expect(credits()).toMatchObject([{ title: 'uploads/me.jpg', files: ['assets/art/me.webp'] }]);
    expect(report).toContain('bad: it cannot be read as a picture');
  });

  it('will not overwrite credits that it cannot read', async () => {
    const files = new Map([['credits.json', Buffer.from('[{')]]);
    await expect(addAssets(files, { art: { a: 'cat' } })).rejects.toThrow('credits.json cannot be read');
  });
});

it('shows search results on a contact sheet', async () => {
  const sheet = await contactSheet(searchAssets('apple', 9));
  expect(await sharp(sheet).metadata()).toMatchObject({ format: 'png', width: 1024, height: 256 });
  const { red, blue } = await pixelAt(
    await sharp(sheet).extract({ left: 0, top: 0, width: 128, height: 128 }).toBuffer(),
    50,
    50,
  );
  expect(red - blue).toBeGreaterThan(60);
});
