import { describe, expect, it } from 'vitest';
import { meetsNothing, refusalOf, regressionsOf } from './acceptance.js';

const failing = (id, layer, finding) => ({ id, layer, status: 'failed', findings: [{ message: '', ...finding }] });
const verdictWith = (more) => ({ passed: true, gates: [], scenarios: [], requirements: [], ...more });

describe('finish', () => {
  const verdict = verdictWith({ gates: [failing('mechanics', 'L2', { code: 'unmet', scenario: 'merge' })] });
  const refusal = (firstShown, roundsLeft = 5) => refusalOf(verdict, { snapshotHash: 'now', firstShown, roundsLeft });

  it('is refused while an L2 failure has not been followed by an edit', () => {
    expect(refusal({ 'mechanics/merge': 'now' })).toContain('mechanics/merge');
    expect(refusal({ 'mechanics/merge': 'earlier' })).toBeUndefined();
  });

  it('is accepted with an untried L2 failure only in the last round, and never with an L1 failure', () => {
    expect(refusal({}, 0)).toBeUndefined();
    expect(refusalOf(verdictWith({ passed: false }), { firstShown: {}, roundsLeft: 0 })).toContain('L1');
  });
});

describe('a change', () => {
  const specOf = (waitMs) => ({
    scenarios: ['kept', 'altered'].map((id) => ({ id, steps: id === 'kept' ? [] : [{ waitMs }] })),
  });
  const all = (status) => ['kept', 'altered'].map((id) => ({ id, status }));
  const before = { verdict: verdictWith({ scenarios: all('passed') }), spec: specOf(1) };

  it.each(['failed', 'skipped'])('has broken a scenario that is now %s, unless the studio altered it', (status) => {
    expect(regressionsOf(before, { verdict: verdictWith({ scenarios: all(status) }), spec: specOf(2) })).toEqual([
      'the scenario kept',
    ]);
  });

  it('has broken saves that no longer load', () => {
    const verdict = verdictWith({ scenarios: all('passed'), gates: [failing('save', 'L2', { code: 'old-save' })] });
    expect(regressionsOf(before, { verdict, spec: specOf(1) })).toEqual(["players' saves"]);
  });

  it('may be delivered with nothing checked, which a new game may not', () => {
    const verdict = verdictWith({ requirements: [{ status: 'unchecked' }] });
    expect([meetsNothing(verdict, false), meetsNothing(verdict, true)]).toEqual([false, true]);
  });
});
