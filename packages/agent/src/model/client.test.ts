import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { recordingMeter, scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { call, httpError } from '../../../../test/support/scripted-model.js';
import {
  Agent,
  askOnce,
  budgetBreaker,
  createModel,
  defineTool,
  makeRecording,
  RecordedModel,
  Recording,
} from '../index.js';

const image = { type: 'image', mediaType: 'image/png', data: 'aGk=' };

test.each([
  [8192, { type: 'enabled', budget_tokens: 4000 }],
  [2000, { type: 'enabled', budget_tokens: 1500 }],
  [1024, { type: 'disabled' }],
])('the thinking budget stays below a max_tokens of %i', async (maxTokens, thinking) => {
  const route = { thinking: { type: 'budget', tokens: 4000 } };
  const { assemble, server } = await scriptedAgent({ writer: [call('Finish')] }, route);
  await assemble({ middleware: [budgetBreaker(recordingMeter(() => maxTokens))] }).reply(START);
  expect(server.requests[0].body).toMatchObject({ max_tokens: maxTokens, thinking });
});

test("sends the hold's key or the route's, and nothing from the SDK's environment variables", async () => {
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'x-ambient: 1');
  vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'ambient');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { assemble, server } = await scriptedAgent(() => call('Finish'));
  await assemble({ model: createModel(server.route({ baseUrl: `${server.url}/v1/` })) }).reply(START);
  await assemble({ name: '关卡', middleware: [budgetBreaker(recordingMeter())] }).reply(START);
  expect(server.requests.map(({ agent, headers }) => [agent, headers.authorization])).toEqual([
    ['writer', 'Bearer scripted-model-key'],
    ['关卡', 'Bearer key-of-this-game'],
  ]);
  // new-api prefers `x-api-key`, so the route's key must not travel beside the hold's.
  expect(JSON.stringify(server.requests[1].headers)).not.toContain(server.apiKey);
  expect(JSON.stringify(server.requests)).not.toContain('ambient');
});

test.each([
  [{ protocol: 'anthropic', cacheControl: true }, '"source":{"type":"base64","media_type":"image/png","data":"aGk="}'],
  [{ protocol: 'openai' }, 'data:image/png;base64,aGk='],
  [{ images: false }, 'cannot see images'],
])('an image result reaches a model routed as %o', async (route, sent) => {
  const look = defineTool({ name: 'Look', description: '', input: z.object({}), readOnly: true, run: () => [image] });
  const { assemble, server } = await scriptedAgent({ writer: [call('Look'), call('Finish')] }, route);
  await assemble({ tools: [look] }).reply(START);
  expect(JSON.stringify(server.requests[1].body)).toContain(sent);
});

test('a reply without token counts is not settled as free', async () => {
  const usage = { input_tokens: 0, output_tokens: 0 };
  const { assemble } = await scriptedAgent({ writer: [[call('Finish'), { usage }]] });
  const { meter, settled } = recordingMeter();
  expect(await assemble({ middleware: [budgetBreaker({ meter })] }).reply(START)).toMatchObject({ kind: 'ended' });
  expect(settled()).toEqual(['aborted']);
});

test('a one-shot call is metered and retried, and a refusal is an outcome', async () => {
  const { server, optionsFor } = await scriptedAgent({ judge: [httpError(529), '7'] });
  const { model, retry } = optionsFor('judge');
  const { meter, holds, settled } = recordingMeter(() => (holds.length < 2 ? 500 : undefined));
  const signal = new AbortController().signal;
  const question = {
    model,
    retry,
    meter,
    signal,
    agent: 'judge',
    purpose: 'score',
    system: 'Score.',
    content: [image],
  };
  expect(await askOnce(question)).toMatchObject({ kind: 'answered', text: '7' });
  expect(settled()).toEqual(['rejected', 'completed']);
  expect(server.requests[1].body.tools).toBeUndefined();
  expect(await askOnce(question)).toMatchObject({ kind: 'stopped', reason: 'budget' });
});

test('a recording replays a run from any point, and stops where it runs out', async () => {
  const { assemble, journalOf, optionsFor, written } = await scriptedAgent({
    writer: [call('Write', { text: 'a' }), call('Write', { text: 'b' }), call('Finish')],
  });
  const original = await assemble().reply(START);
  const stored = JSON.stringify(makeRecording({ writer: journalOf() }));
  const model = new RecordedModel(Recording.parse(JSON.parse(stored)));
  const replay = (journal) => new Agent(optionsFor('writer', { model, journal, commit: undefined }));

  expect(await replay([]).reply(START)).toEqual(original);
  expect(await replay(journalOf().slice(0, 3)).reply(START)).toEqual(original);
  expect(written).toEqual(['a', 'b', 'a', 'b', 'b']);
  expect(await replay(journalOf()).reply({ message: { id: 'more', content: 'More.' } })).toMatchObject({
    reason: 'provider',
    detail: expect.stringContaining('no turn 4'),
  });
});
