import { expect, onTestFinished, test } from 'vitest';
import { call, httpError, startScriptedModel } from '../../../../test/support/scripted-model.js';
import { checkModel } from './model.js';

const LOOK_UP = call('look_up_score', { player: 'one' });

async function examine(steps, changeSettings = (_model) => ({})) {
  const model = await startScriptedModel({ doctor: steps });
  onTestFinished(() => model.close());
  const env = { NINEGATE_MODEL_BASE_URL: model.url, NINEGATE_MODEL_API_KEY: model.apiKey, ...changeSettings(model) };
  const checks = await checkModel(env, undefined, new AbortController().signal);
  return { model, statuses: checks.map(({ status }) => status).join(' '), fix: checks.find(({ fix }) => fix)?.fix };
}

test('a healthy model passes, and gets its thinking back unchanged', async () => {
  const { model, statuses } = await examine([LOOK_UP, 'It is 4200.']);
  expect([statuses, model.requests.length, model.faults]).toEqual(['ok ok ok ok', 2, []]);
});

test.each([
  ['no key', [], () => ({ NINEGATE_MODEL_API_KEY: '' }), 'failed skipped skipped skipped', 'NINEGATE_MODEL_API_KEY'],
  [
    'an address that is none',
    [],
    () => ({ NINEGATE_MODEL_BASE_URL: 'no address' }),
    'failed skipped skipped skipped',
    'BASE_URL',
  ],
  ['a wrong path', [httpError(404)], undefined, 'failed skipped skipped skipped', 'BASE_URL'],
  ['a wrong key', [httpError(401)], undefined, 'ok failed skipped skipped', 'API_KEY'],
  [
    'an unknown model',
    [httpError(503, 'model_not_found')],
    undefined,
    'ok skipped failed skipped',
    'NINEGATE_MODEL is',
  ],
  ['a model that calls no tool', ['I cannot.'], undefined, 'ok ok failed skipped', 'calls tools'],
  ['thinking that is refused', [LOOK_UP, httpError(400)], undefined, 'ok ok ok failed', 'drops thinking'],
  [
    'thinking that is dropped',
    [{ ...LOOK_UP, thinks: false }, '4200'],
    undefined,
    'ok ok ok warning',
    'drops thinking',
  ],
])('%s is found at its own stage', async (_, steps, changeSettings, statuses, fix) => {
  expect(await examine(steps, changeSettings)).toMatchObject({ statuses, fix: expect.stringContaining(fix) });
});
