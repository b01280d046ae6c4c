import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readArchive } from './read-archive.js';

const zip = (files, options?) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries(files).map(([path, file]) => [path, typeof file === 'string' ? Buffer.from(file) : file]),
      ),
      options,
    ),
  );
const read = async (archive) =>
  Object.fromEntries(Array.from(await readArchive(archive), ([path, bytes]) => [path, Buffer.from(bytes).toString()]));
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));
const link = [Buffer.from('target'), { os: 3, attrs: (0o120_777 << 16) >>> 0 }];

const PROJECT = { 'index.html': '\uFEFF<h1>鹅</h1>\r\n', 'src/main.ts': '// 🪿', 'art/大鹅 🪿.svg': '<svg/>' };

/** Changes each record of the central directory, which is what a reader goes by. */
function patched(archive, change) {
  for (let at = 0; (at = archive.indexOf('PK\x01\x02', at)) >= 0; at += 4) change(archive.subarray(at));
  return archive;
}

describe('an ordinary archive', () => {
  const forms = {
    flat: PROJECT,
    'with one top folder': { '我的游戏/': '', ...inFolder('我的游戏/', PROJECT) },
    'with two': inFolder('Downloads/game/', PROJECT),
    'from macOS': { ...inFolder('game/', PROJECT), '__MACOSX/game/._index.html': 'x', 'game/.DS_Store': 'x' },
    'installed and built': { ...PROJECT, 'node_modules/.bin/vite': link, '.git/HEAD': 'x', 'dist/index.html': 'x' },
    'from PowerShell': Object.fromEntries(
      Object.entries(PROJECT).map(([path, text]) => [`game\\${path.replace('/', '\\')}`, text]),
    ),
    'of a dot': inFolder('./', PROJECT),
  };
  it.each(Object.keys(forms))('gives the same project %s', async (form) => {
    expect(await read(zip(forms[form]))).toEqual(PROJECT);
  });

  it('has UTF-8 names even where the flag is not set', async () => {
    expect(await read(patched(zip(PROJECT), (record) => record.writeUInt16LE(0, 8)))).toEqual(PROJECT);
  });

  it('may be in a folder whose name is in another encoding', async () => {
    const archive = patched(zip(inFolder('XX/', PROJECT)), (record) => record.set([0xb6, 0xec], 46));
    expect(await read(archive)).toEqual(PROJECT);
  });

  it('keeps src when that is all there is', async () => {
    expect(await read(zip({ 'src/main.ts': 'x' }))).toEqual({ 'src/main.ts': 'x' });
  });
});

describe('a bad archive', () => {
  const stored = () => zip({ 'a.txt': 'content' }, { level: 0 });
  const many = Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`f${n}`, '']));
  it.each([
    ['leads out', () => zip({ ...PROJECT, 'src/../../x': 'x' })],
    ['leads out', () => zip({ '/x': 'x' })],
    ['leads out', () => zip({ 'C:\\x': 'x' })],
    ['leads out', () => zip({ '..\\x': 'x' })],
    ['is a link', () => zip({ ...PROJECT, shortcut: link })],
    ['expands to more than', () => zip({ zeros: new Uint8Array(17 * 2 ** 20) }, { level: 1 })],
    ['larger than 32 MiB', () => patched(zip({ a: 'x'.repeat(99) }), (record) => record.writeUInt32LE(2 ** 31, 24))],
    ['too many bytes', () => patched(zip({ a: 'x'.repeat(9999) }), (record) => record.writeUInt32LE(10, 24))],
    ['at most 5000 files', () => zip(many, { level: 0 })],
    ['clash', () => zip({ 'a.js': '', 'A.js': '' })],
    ['clash', () => zip({ a: '', 'A/b': '' })],
    ['not a path', () => zip({ 'a\nb': '' })],
    ['not UTF-8', () => patched(stored(), (record) => record.set([0xb6], 46))],
    ['damaged', () => patched(stored(), (record) => record.writeUInt32LE(1, 16))],
    ['encrypted', () => patched(zip({ a: 'x'.repeat(99) }), (record) => record.writeUInt16LE(1, 8))],
    ['holds no files', () => zip({})],
    ['not a readable zip', () => Buffer.from('plain text')],
  ])('is refused as one that %s', async (cause, make) => {
    await expect(readArchive(make())).rejects.toMatchObject({ status: 422, message: expect.stringContaining(cause) });
  });

  it('gives its own content or a refusal, however it is damaged', async () => {
    const whole = zip(PROJECT);
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const isSafe = fc.asyncProperty(damage, async (changes) => {
      const archive = Buffer.from(whole);
      for (const [at, byte] of changes) archive[at] = byte;
      const contents = await read(archive).then(Object.values, (error) => [error.status]);
      expect([...Object.values(PROJECT), 422]).toEqual(expect.arrayContaining(contents));
    });
    await fc.assert(isSafe, { seed: 6, numRuns: 300 });
  });
});
