import { PlaySpec } from '@ninegate/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { droppedRequirements, patchSpec, rejoinRequirements } from './spec-patch.js';

const id = fc.constantFrom('a', 'b', 'c', 'd');
const draft = fc.record({
  scenarios: fc.uniqueArray(fc.record({ id, note: fc.nat() }), { selector: (item) => item.id }),
  state: fc.dictionary(id, fc.string(), { noNullPrototype: true }),
});
const byId = (items) => Object.fromEntries(items.map((item) => [item.id, item]));

it('keeps all that a patch does not name, and is the same when sent twice', () => {
  const property = fc.property(draft, draft, (old, patch) => {
    const next = patchSpec(old, patch);
    expect(next.scenarios).toEqual(Object.values({ ...byId(old.scenarios), ...byId(patch.scenarios) }));
    expect(next.state).toEqual({ ...old.state, ...patch.state });
    expect(patchSpec(next, patch)).toEqual(next);
  });
  fc.assert(property, { seed: 1 });
});

it('removes by id, action and key', () => {
  const old = {
    scenarios: [{ id: 'a' }, { id: 'b' }],
    wiring: [{ action: 'buy' }],
    outcome: { goal: 1, failure: 2 },
    typo: 1,
  };
  expect(patchSpec(old, {}, ['a', 'buy', 'failure', 'typo'])).toEqual({
    scenarios: [{ id: 'b' }],
    wiring: [],
    outcome: { goal: 1 },
  });
});

it('lets a duplicate id and an item with no id be mended by the next patch', () => {
  const broken = patchSpec({}, { scenarios: [{ id: 'a', n: 1 }, { id: 'a', n: 2 }, { n: 3 }] });
  expect(broken.scenarios).toHaveLength(3);
  expect(patchSpec(broken, { scenarios: [{ id: 'a', n: 4 }] }).scenarios).toEqual([{ id: 'a', n: 4 }]);
});

it('sees a requirement that a ruling rewords or leaves unchecked', () => {
  const specOf = (text, covers) =>
    PlaySpec.parse({
      requirements: [{ id: 'R1', system: 's', text }],
      scenarios: [{ id: 'a', covers, expect: [{ text: 'x' }] }],
    });
  const before = specOf('Merge', ['R1']);
  expect(droppedRequirements(before, before)).toEqual([]);
  expect(droppedRequirements(before, specOf('Tap', ['R1']))).toEqual([expect.stringContaining('must stay')]);
  expect(droppedRequirements(before, specOf('Merge', []))).toEqual([expect.stringContaining('covered')]);
});

it('reads a requirement whose unquoted text holds commas, and leaves a real stray field to be reported', () => {
  const patch = parse(
    'requirements: [{ id: R1, system: s, text: Tap, merge, sell }, { id: R2, system: s, text: Win, note: x }]',
  );
  expect(rejoinRequirements(patch).requirements).toEqual([
    { id: 'R1', system: 's', text: 'Tap, merge, sell' },
    { id: 'R2', system: 's', text: 'Win', note: 'x' },
  ]);
});
