import fc from 'fast-check';
import { expect, it } from 'vitest';
import { centres, shareOut, sum } from './flex.js';

const item = fc
  .tuple(fc.nat(200), fc.nat(200), fc.constantFrom(0, 0, 0.7, 1, 3))
  .map(([least, more, grow]) => ({ least, wanted: least + more, grow }));

it('divides spare room in proportion, above each least size', () => {
  const items = [
    { least: 10, wanted: 100, grow: 0 },
    { least: 0, wanted: 0, grow: 1 },
    { least: 0, wanted: 0, grow: 3 },
  ];
  expect(shareOut(items, 500)).toEqual([100, 100, 300]);
  expect(shareOut(items.with(1, { least: 250, wanted: 250, grow: 1 }), 500)).toEqual([100, 250, 150]);
  expect(shareOut(items, 40)).toEqual([40, 0, 0]);
});

it('keeps every item in its room, at its least size or more, and off its neighbours', () => {
  const justify = fc.constantFrom('start', 'center', 'end', 'between');
  fc.assert(
    fc.property(fc.array(item, { minLength: 1 }), fc.nat(900), justify, (items, spare, how) => {
      const room = sum(items.map(({ least }) => least)) + spare;
      const sizes = shareOut(items, room);
      const places = centres(sizes, room, 0, how);
      const edges = [
        -room / 2,
        ...places.flatMap((at, index) => [at - sizes[index] / 2, at + sizes[index] / 2]),
        room / 2,
      ];
      expect(sizes.every((size, at) => size > items[at].least - 1e-6)).toBe(true);
      expect(edges.slice(1).every((edge, at) => edge > edges[at] - 1e-6)).toBe(true);
    }),
    { seed: 4, numRuns: 300 },
  );
});
