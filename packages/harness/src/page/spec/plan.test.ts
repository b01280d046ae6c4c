import { afterEach, expect, test, vi } from 'vitest';

vi.mock('../host.js', () => ({ heartbeat() {} }));
const { findPlan, findPlanForEach } = await import('./plan.js');

afterEach(() => vi.unstubAllGlobals());

function offer(names, act) {
  const actions = names.map((name) => ({ name, cost: {} }));
  const fork = (state) => ({
    state: () => state,
    actions: () => actions,
    act: (name) => act(state, name),
    step() {},
  });
  vi.stubGlobal('ninegate', { state() {}, fork });
}

const questFor = (aims, start) => ({ start, aims, endings: [], maximise: 'coins', horizonMs: 86_400_000, seed: 1 });

test('an early aim that the search of a long game meets late is met in time by a search of its own', () => {
  const pastimes = Array.from({ length: 12 }, (_, index) => `pastime${index}`);
  offer([...pastimes, 'work'], (state, name) => (state.coins += Number(name === 'work')));
  const early = { when: { state: 'coins', atLeast: 150 }, withinMs: 180_000 };
  const never = { when: { state: 'coins', atLeast: 1e9 }, withinMs: 86_400_000 };
  const quest = questFor([early, never], { coins: 0 });

  expect(findPlan(quest).earliestMs[0]).toBeGreaterThan(early.withinMs);
  const [earlyMs, neverMs] = findPlanForEach(quest).earliestMs;
  expect(earlyMs).toBeLessThanOrEqual(early.withinMs);
  expect(neverMs).toBeUndefined();
});

test('an aim that no play meets in time keeps its best time', () => {
  offer(['work'], (state) => state.coins++);
  const aim = { when: { state: 'coins', atLeast: 100 }, withinMs: 10_000 };
  expect(findPlanForEach(questFor([aim], { coins: 0 })).earliestMs).toEqual([70_000]);
});

test('a steered game that is lost at first is played plainly again before habits are changed', () => {
  let games = 0;
  offer(['steer'], (state) => {
    if (state.coins++ === 0 && ++games < 3) state.kit.outcome = 'lost';
  });
  ninegate.fork({}).actions()[0].via = [{ key: 'ArrowUp', holdMs: 200 }];
  const aim = { when: { state: 'coins', atLeast: 5 }, withinMs: 86_400_000 };
  const { best, trials } = findPlan(questFor([aim], { coins: 0, kit: { outcome: 'playing' } }));
  expect({ trials, habits: best.policy.habits, reachedMs: best.reachedMs }).toEqual({
    trials: 3,
    habits: {},
    reachedMs: [1000],
  });
});
