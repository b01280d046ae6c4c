import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatNumber } from '../systems/numbers.js';
import { unbreakablePieces, wrap, wrapEvenly } from './wrap.js';

const length = (piece) => piece.length;

it('breaks English between words and Chinese between characters', () => {
  expect(wrap('merge two items', 10, length)).toEqual(['merge two', 'items']);
  expect(wrap('合成两个相同的物品', 4, length)).toEqual(['合成两个', '相同的物', '品']);
  expect(wrap('获得120金币\r\nok', 4, length)).toEqual(['获得', '120金', '币', 'ok']);
});

it('never starts a line with closing punctuation, nor ends one with opening', () => {
  expect(wrap('棋盘满了\uff0c卖掉《毛巾》吧。', 4, length)).toEqual(['棋盘满', '了\uff0c卖掉', '《毛巾》', '吧。']);
});

it('keeps a shortened number with its unit', () => {
  for (let power = 4; power < 36; power += 4) {
    const number = formatNumber(1.5 * 10 ** power, 'zh');
    expect(wrap(`收入${number}金币`, 5, length)).toEqual(['收入', `${number}金`, '币']);
  }
});

it('evens out a last line of one character', () => {
  expect(wrapEvenly('一二三四五六七八九十百', 10, length)).toEqual(['一二三四五六', '七八九十百']);
});

it('loses nothing, and overflows only where one piece is too wide', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab 1鹅健。《》\uff0c,\n'.split(''), '😀'), maxLength: 40 });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 12 }), (words, width) => {
      const lines = wrapEvenly(words, width, length);
      expect(lines.join('').replace(/\s/g, '')).toBe(words.replace(/\s/g, ''));
      expect(lines.filter((line) => line.length > width && unbreakablePieces(line).length > 1)).toEqual([]);
    }),
    { seed: 3, numRuns: 400 },
  );
});
