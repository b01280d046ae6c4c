import type { Tariff } from '@ninegate/contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ceilingOf, quotaOf } from './pricing.js';

const tariff: Tariff = {
  source: 'list',
  quotaPerToken: { input: '0.15', output: '0.6', cacheRead: '0.03', cacheWrite: '0.1875' },
  longInput: { aboveTokens: 512_000, factor: 2 },
  quotaPerUsd: 500_000,
  cnyPerUsd: 7.3,
};
const NONE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

test.each([
  ['a mixed call', { input: 1252, cacheRead: 114, output: 213 }, 319],
  ['a half, rounded up', { input: 10 }, 2],
  ['a half that binary fractions would round down', { input: 9, cacheRead: 5 }, 2],
  ['the least charge', { input: 1 }, 1],
  ['cache reads alone', { cacheRead: 1366 }, 0],
  ['the longest short input', { input: 512_000 }, 76_800],
  ['a long input', { input: 512_000, cacheRead: 100 }, 153_606],
])('prices %s', (_name, usage, quota) => {
  expect(quotaOf(tariff, { ...NONE, ...usage })).toBe(quota);
});

test('no usage within the bounds costs more than the ceiling', () => {
  const tokens = fc.nat(300_000);
  const usages = fc.record({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens });
  const property = fc.property(usages, fc.nat(3), (usage, slack) => {
    const inputTokens = usage.input + usage.cacheRead + usage.cacheWrite + slack;
    expect(quotaOf(tariff, usage)).toBeLessThanOrEqual(ceilingOf(tariff, inputTokens, usage.output + 1));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
