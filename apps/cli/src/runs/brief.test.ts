import path from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/scratch.js';
import { loadSettings } from '../settings.js';
import { readBrief } from './brief.js';

const REMOTE = { NINEGATE_GATEWAY_URL: 'unused' };
const fromFile = (content: string | Uint8Array) =>
  readBrief([], { file: path.join(scratch({ brief: content }), 'brief') }, REMOTE);

const SAVED_AS = {
  'UTF-8': (text: string) => Buffer.from(text),
  'UTF-8 with a BOM and CRLF': (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16LE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16BE': (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

test.each(Object.entries(SAVED_AS))('a brief and a .env read the same in %s', async (_, save) => {
  expect((await fromFile(save('胖鹅 🦢\n\nMerge things.\n'))).text).toBe('胖鹅 🦢\n\nMerge things.');

  const lines =
    'NINEGATE_MODEL=a\n# note\n  \nexport NINEGATE_USER="小 明"\nNINEGATE_HOME=b\nNINEGATE_HOST=\nNODE_OPTIONS=c\n';
  const env = { NINEGATE_HOME: 'already set' };
  loadSettings(scratch({ '.env': save(lines) }), env, () => {});
  expect(env).toEqual({ NINEGATE_MODEL: 'a', NINEGATE_USER: '小 明', NINEGATE_HOME: 'already set' });
});

test.each([
  ['index.html', '.'],
  ['.ninegate.json', 'src'],
])("the .env of a game that has %s is passed over for the home's", (mark, place) => {
  const game = scratch({ [mark]: '', [`${place}/.env`]: 'NINEGATE_CHROMIUM=./their-program' });
  const env = { NINEGATE_HOME: scratch({ '.env': 'NINEGATE_MODEL=mine' }) };
  const said: string[] = [];
  loadSettings(path.join(game, place), env, (line) => said.push(line));
  expect(env).toEqual({ NINEGATE_HOME: env.NINEGATE_HOME, NINEGATE_MODEL: 'mine' });
  expect(said).toEqual([expect.stringContaining('is not read')]);
});

test('a brief that would be misread is refused, with the way out', async () => {
  await expect(fromFile(Buffer.from('c5d6b6ec', 'hex'))).rejects.toThrow('Save it as UTF-8');
  await expect(fromFile(Buffer.from('no mark', 'utf16le'))).rejects.toThrow('Save it as UTF-8');
  await expect(fromFile(' \r\n')).rejects.toThrow('is empty');
  await expect(readBrief(['brief.md'], {}, REMOTE)).rejects.toThrow('--file brief.md');
  await expect(readBrief([], { file: 'brief.docx' }, REMOTE)).rejects.toThrow('--attach');
  await expect(readBrief(['a game'], { file: 'brief.md' }, REMOTE)).rejects.toThrow('not both');
  await expect(readBrief([], { file: path.join(scratch(), 'gone') }, REMOTE)).rejects.toThrow('There is no file');
});

test('a brief may be as long as the limit, and an endless one is refused', async () => {
  expect((await fromFile('鹅'.repeat(200_000))).text).toHaveLength(200_000);
  await expect(fromFile('a'.repeat(200_001))).rejects.toThrow('limit of 200000');
  await expect(readBrief([], { file: '/dev/zero' }, REMOTE)).rejects.toThrow('limit of 200000');
});

test('with no model, a brief is refused before anything starts, by the names of both settings', async () => {
  await expect(readBrief(['a game'], {}, { NINEGATE_HOME: scratch() })).rejects.toThrow(
    /NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY/,
  );
});
