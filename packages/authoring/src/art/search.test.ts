import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { catalogue } from './catalogue.js';
import { searchAssets } from './search.js';
import { drawingOf } from './sets.js';
import { glossary } from './terms.js';

const first = (words) => searchAssets(words, 1)[0];

describe('searchAssets', () => {
  it.each([
    ['cat', 'emoji:cat'],
    ['Tomatoes', 'emoji:tomato'],
    ['cookies', 'emoji:cookie'],
    ['black cat', 'emoji:black-cat'],
    ['bubble tea', 'emoji:bubble-tea'],
    ['anvil', 'icon:anvil'],
    ['饺子', 'emoji:dumpling'],
    ['可爱的熊猫', 'emoji:panda'],
    ['哑铃', 'shape:dumbbell'],
    ['稻草人', 'icon:scarecrow'],
    ['🍕', 'emoji:pizza'],
    ['❤️', 'emoji:red-heart'],
    ['noto:cat', 'noto:cat'],
    ['noto:猫', 'noto:cat'],
    ['kid:anna', 'kid:anna'],
  ])('finds %s as %s', (words, id) => {
    expect(first(words)).toMatchObject({ id, close: true });
  });

  it('takes a colour word as a colour, unless it is part of a name', () => {
    expect(first('蓝色的毛巾')).toEqual(first('blue towel'));
    expect(first('blue towel')).toMatchObject({ id: 'icon:towel', color: '#3f9bff' });
    expect(first('green apple')).toEqual({ id: 'emoji:green-apple', label: 'green apple 青苹果', close: true });
  });

  it('says when a picture is only related, and finds nothing for nonsense', () => {
    expect(first('salad bar')).toMatchObject({ close: false });
    expect(first('dragon qzxv')).toMatchObject({ id: 'emoji:dragon', close: false });
    expect(['qzxv', '', 'constructor', 'emoji:__proto__'].map(first)).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('has a picture behind every word of the glossary', () => {
    const words = [...glossary().pictures.keys(), ...glossary().words.keys()];
    expect(words.filter((word) => !drawingOf(first(word)?.id ?? ''))).toEqual([]);
  });

  it('has a picture behind every entry of the catalogue', () => {
    const ids = new Set([...catalogue().values()].flat().map(({ id }) => id));
    expect(ids.size).toBeGreaterThan(10_000);
    expect([...ids].filter((id) => !drawingOf(id))).toEqual([]);
  });

  it('returns only pictures that exist, for any text', () => {
    const part = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('red', '猫', 'icon:', 'sword', 'kid:', ' '));
    fc.assert(
      fc.property(fc.array(part), (parts) => {
        for (const { id } of searchAssets(parts.join(''))) expect(drawingOf(id)).toBeDefined();
      }),
      { seed: 4 },
    );
  });
});
