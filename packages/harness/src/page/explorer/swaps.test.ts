import { expect, test } from 'vitest';
import { findSwaps } from './swaps.js';

const board = (...rows: string[]) =>
  new Map(rows.flatMap((row, y) => Array.from(row, (look, x): [string, string] => [`${x},${y}`, look])));

test('finds the swaps that line up three, at an end or in the middle, and no others', () => {
  expect(findSwaps(board('aaba'))).toEqual([['3,0', '2,0']]);
  expect(findSwaps(board('aba', 'cad'))).toEqual([['1,1', '1,0']]);
  expect(findSwaps(board('ab', 'ac', 'da'))).toEqual([['1,2', '0,2']]);
  expect(findSwaps(board('aab', 'cde'))).toEqual([]);
});
