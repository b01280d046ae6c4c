import fc from 'fast-check';
import { expect, it } from 'vitest';
import { states } from './wording.js';

it.for([
  ['Coins 1,234', 1234],
  ['12.9K', 12_987],
  ['金币 3.5万', 35_200],
  ['17/30', 17],
  ['17/30', 30],
  ['1:05', 65],
  ['1:05', 64_200],
  ['45%', 0.45],
  ['45%', 45],
  ['$7', 7.9],
  ['1.20e15', 1.2e15],
  ['5 m', 5],
  ['HP -3', -3],
  ['1 250', 1250],
  ['Tier: SPROUT', 'Sprout'],
])('reads %s as %s', ([text, value]) => expect(states(text, value)).toBe(true));

it.for([
  ['Score 100', 10],
  ['Score 10', 11],
  ['+5', 5],
  ['12.9K', 13_100],
  ['0.5', 5],
  ['Score', 0],
])('does not read %s as %s', ([text, value]) => expect(states(text, value)).toBe(false));

it('reads every whole number as Intl writes it, in full or in short', () => {
  const formats = ['en', 'zh'].flatMap((locale) =>
    ['standard', 'compact'].map((notation) => new Intl.NumberFormat(locale, { notation })),
  );
  const property = fc.property(
    fc.maxSafeNat().map((n) => n % 1e14),
    fc.nat(13),
    fc.constantFrom(...formats),
    (large, digits, format) => {
      const value = Math.floor(large / 10 ** digits);
      expect(states(`Coins ${format.format(value)}`, value)).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
