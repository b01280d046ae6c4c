import { expect, it } from 'vitest';
import { regressionOf } from './objections.js';

const verdict = (scenarios, save = 'passed') => ({
  scenarios: Object.entries(scenarios).map(([id, status]) => ({ id, status })),
  gates: [{ id: 'save', layer: 'L2', status: save }],
});

it('objects to what worked and no longer does, and to nothing else', () => {
  const before = verdict({ merge: 'passed', sell: 'failed', gone: 'passed' });
  expect(regressionOf(before, verdict({ merge: 'passed', sell: 'failed', added: 'failed' }))).toBeUndefined();
  expect(regressionOf(before, verdict({ merge: 'failed' }, 'failed'))).toContain("the scenario merge, players' saves");
  expect(regressionOf(verdict({}, 'failed'), verdict({}, 'failed'))).toBeUndefined();
});
