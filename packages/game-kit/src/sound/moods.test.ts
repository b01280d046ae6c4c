import { expect, it } from 'vitest';
import { compose, MOODS } from './moods.js';

it.each(Object.entries(MOODS))('composes a %s loop in its key, one for each seed', (mood, { key, scale }) => {
  const tune = compose(mood, 1);
  const pitched = tune.flat().filter(({ instrument }) => !['kick', 'hat'].includes(instrument));
  expect(tune).toHaveLength(128);
  expect(pitched.length).toBeGreaterThan(64);
  expect(pitched.filter(({ semitones }) => !scale.includes((semitones - key + 48) % 12))).toEqual([]);
  expect(compose(mood, 1)).toEqual(tune);
  expect(compose(mood, 2)).not.toEqual(tune);
});
