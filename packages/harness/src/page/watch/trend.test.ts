import fc from 'fast-check';
import { expect, test } from 'vitest';
import { risesSteadily } from './trend.js';

const series = (length: number, countAt: (second: number) => number) =>
  Array.from({ length }, (_, second) => ({ atMs: second * 1000, count: countAt(second) }));
const [length, rate] = [fc.integer({ min: 16, max: 300 }), fc.integer({ min: 1, max: 100 })];

test('a leak rises steadily, whatever bursts are cleaned up on top of it', () => {
  const leak = fc.property(length, rate, fc.nat(5000), (seconds, perSecond, burst) => {
    const isBurst = (second: number) => second % 3 === 1 && second < seconds - 1;
    expect(risesSteadily(series(seconds, (second) => second * perSecond + (isBurst(second) ? burst : 0)))).toBe(true);
  });
  fc.assert(leak, { seed: 1 });
});

test('a pool that fills, and a level that is built at once, do not', () => {
  const bounded = fc.property(
    length,
    rate,
    fc.double({ min: 0, max: 0.7, noNaN: true }),
    (seconds, perSecond, share) => {
      const full = Math.floor(seconds * share);
      expect(risesSteadily(series(seconds, (second) => Math.min(second, full) * perSecond))).toBe(false);
      expect(risesSteadily(series(seconds, (second) => (second > full ? 1000 : 0)))).toBe(false);
    },
  );
  fc.assert(bounded, { seed: 1 });
});
