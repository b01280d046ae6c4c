import { expect, it } from 'vitest';
import { newScenarioScreens, tellingScreens } from './screens.js';

const verdict = {
  screenshots: ['title', 'start', 'after scenario a', 'after scenario b', 'goal', 'late', 'after shop', 'phone'].map(
    (label) => ({ label, hash: label }),
  ),
  cover: 'late',
  scenarios: [{ id: 'a' }, { id: 'b' }],
};
const labels = (screens) => screens.map(({ label }) => label).join(', ');

it('shows one screen of each kind before a second of any', () => {
  expect(labels(tellingScreens(verdict))).toBe(
    'late, title, after shop, after scenario a, goal, phone, after scenario b, start',
  );
});

it('picks out the scenarios that a change has added, and none of a new game', () => {
  expect(labels(newScenarioScreens(verdict, { scenarios: [{ id: 'a' }] }))).toBe('after scenario b');
  expect(newScenarioScreens(verdict, undefined)).toEqual([]);
});
