import { expect, it } from 'vitest';
import { clockTime, Timeline } from './timeline.js';

it('tells each kind of purchase apart, every time of a rare one, and only the first of a common one', () => {
  const timeline = new Timeline();
  const cost = { coins: 5 };
  for (let turn = 0; turn < 30; turn++) {
    timeline.add({ name: 'serve', argument: 'soup', cost: {} }, 3000 + turn * 1000);
    timeline.add({ name: 'repair', argument: `hut-${turn}`, cost }, 200_000 + turn * 1000);
  }
  timeline.add({ name: 'buy', argument: 'oven', cost }, 45_000);
  timeline.add({ name: 'build', argument: { tower: 'bow', spot: 3 }, cost }, 60_000);
  timeline.add({ name: 'buy', argument: 'roof', cost }, 125_000);
  timeline.add({ name: 'buy', argument: 'oven', cost }, 130_000);
  expect(timeline.tell()).toEqual([
    'serve 0:03 (×30)',
    'buy oven 0:45, 2:10',
    'build bow 1:00',
    'buy roof 2:05',
    'repair 3:20 (×30)',
  ]);
});

it('writes times as a clock does', () => {
  expect([0, 59_600, 3_725_000].map(clockTime)).toEqual(['0:00', '1:00', '1:02:05']);
});
