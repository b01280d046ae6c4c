import fc from 'fast-check';
import { expect, test } from 'vitest';
import { admit, nextRequest, plan, spentUsd } from './evaluation.js';
import { figuresOf, wilson } from './figures.js';
import { attemptsOf } from './measure.js';
import { parseBrief, readSuite } from './suite.js';
import { checkLimits, limitsOf } from './thresholds.js';

const run = (changed = {}) => ({
  status: 'delivered',
  requirements: { met: 9, unmet: 1, unchecked: 2 },
  rounds: 10,
  passedFirstTry: true,
  repairs: 1,
  tokens: { input: 10, output: 5, cacheRead: 30, cacheWrite: 0 },
  costUsd: 0.25,
  pendingUsd: 0,
  seconds: 60,
  ...changed,
});

test('the shipped suite has briefs in both languages, each with a change', async () => {
  const suite = await readSuite([]);
  expect(new Set(suite.map(({ text }) => /\p{Script=Han}/u.test(text)))).toEqual(new Set([true, false]));
  expect(suite.filter(({ changes }) => changes.length === 0)).toEqual([]);
});

test('follow-up requests are read as people list them', () => {
  const text =
    'A game.\n\n1. A rule of the brief\n\n###\u3000后续修改：\n\n1、快一点\n2) Slower,\n   by\n2.5 times\n- Louder\n';
  expect(parseBrief('b', text)).toEqual({
    name: 'b',
    text: 'A game.\n\n1. A rule of the brief',
    changes: ['快一点', 'Slower,\n   by\n2.5 times', 'Louder'],
  });
  expect(() => parseBrief('b', 'A game.\n## Follow-up requests\nFaster.')).toThrow('as a list');
});

test.each([
  [8, 10, 0.4902, 0.9433],
  [0, 6, 0, 0.3903],
  [6, 6, 0.6097, 1],
])("Wilson's interval for %i of %i is %f to %f", (successes, trials, low, high) => {
  expect(wilson(successes, trials)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test("a failure's cost is borne by the games that were delivered", () => {
  const stopped = { status: 'stopped', reason: 'steps', rounds: 40, passedFirstTry: false, repairs: 7, costUsd: 1 };
  const runs = [
    run({ looks: 6 }),
    run({ rounds: 12, looks: 8 }),
    run(stopped),
    run({ ...stopped, requirements: { met: 0, unmet: 9, unchecked: 0 } }),
  ];
  expect(figuresOf(runs)).toMatchObject({
    deliveryRate: 0.5,
    firstTryRate: 0.5,
    requirementsRate: 0.9,
    medianRounds: 11,
    meanRepairs: 4,
    stops: { steps: 2 },
    tokens: { input: 160, output: 20 },
    cacheShare: 0.75,
    costPerDeliveredUsd: 1.25,
    meanLooks: 7,
  });
});

test('a first try fails with any L1 failure before the first full verdict, and the last failure is no repair', () => {
  const play = (mode, passed, status = passed ? 'passed' : 'failed') => ({ mode, passed, gates: [{ status }] });
  expect(attemptsOf([play('quick', true), play('full', true, 'failed'), play('full', true, 'failed')])).toEqual({
    passedFirstTry: true,
    repairs: 1,
  });
  expect(attemptsOf([play('quick', false), play('full', true)])).toEqual({ passedFirstTry: false, repairs: 1 });
  expect(attemptsOf([play('quick', true)])).toEqual({ passedFirstTry: false, repairs: 0 });
});

test('a threshold is missed when nothing was measured, and a mistyped one is refused', () => {
  const missed = (required, runs) =>
    checkLimits(limitsOf(required), { games: figuresOf(runs) })
      .filter(({ met }) => !met)
      .map(({ name }) => name);
  expect(missed([], [run()])).toEqual([]);
  expect(missed(['looks=5', 'cost=0.2', 'delivery-low=0.5'], [run()])).toEqual(['cost', 'looks', 'delivery-low']);
  expect(missed(['rounds=none'], [])).toEqual(['delivery', 'requirements', 'cost']);
  for (const text of ['delivery=90', 'speed=1', 'cost', 'cost=-1']) expect(() => limitsOf([text])).toThrow('--require');
});

test('runs that overlap in any way cannot together pass the total budget', () => {
  const step = fc.record({ trial: fc.nat(7), ends: fc.boolean(), share: fc.double({ min: 0, max: 1, noNaN: true }) });
  const property = fc.property(
    fc.array(step, { minLength: 40, maxLength: 120 }),
    fc.integer({ min: 1, max: 6 }),
    (steps, budgetUsd) => {
      const evaluation = plan([{ name: 'b', text: 'x', changes: ['y', 'z'] }], [{ team: true }, { team: false }], 4, 1);
      for (const { trial: index, ends, share } of steps) {
        const trial = evaluation.trials[index];
        if (!ends && nextRequest(evaluation, trial)) admit(evaluation, trial, budgetUsd);
        if (!ends || !trial.underWay) continue;
        trial.runs.push(run({ costUsd: share / 2, pendingUsd: share / 2 }));
        trial.underWay = undefined;
      }
      const atWorst = spentUsd(evaluation) + evaluation.trials.filter(({ underWay }) => underWay).length;
      expect(atWorst).toBeLessThanOrEqual(budgetUsd + 1e-6);
      expect(evaluation.trials.some(({ runs, underWay }) => runs.length > 0 || underWay)).toBe(
        steps.some(({ ends }) => !ends),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
