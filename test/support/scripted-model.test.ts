import { expect, onTestFinished, test } from 'vitest';
import { call, startScriptedModel } from './scripted-model.js';

const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const text = (words) => ({ type: 'text', text: words });

/** The faults found in a second request, which `change` makes from the correct one. */
async function faultsOf(change) {
  const server = await startScriptedModel(() => call('Look'));
  onTestFinished(() => server.close());
  const send = async (more) => {
    const body = JSON.stringify({ model: 'm', max_tokens: 2000, thinking: { type: 'adaptive' }, ...more });
    await (await fetch(`${server.url}/v1/messages`, { method: 'POST', body })).text();
  };
  await send({ messages: [user(text('Go'))] });
  const [{ id }] = server.requests;
  const parts = {
    opening: user(text('Go')),
    thought: { type: 'thinking', thinking: 'Thinking it over.', signature: `signature-${id}` },
    use: { type: 'tool_use', id: `call_${id}_0`, name: 'Look', input: {} },
    results: [{ type: 'tool_result', tool_use_id: `call_${id}_0`, content: 'Seen' }],
    body: {},
  };
  const { opening, thought, use, results, body } = { ...parts, ...change(parts) };
  await send({ messages: [opening, assistant(thought, use), user(...results)], ...body });
  return server.faults;
}

test('a correct continuation has no fault', async () => {
  expect(await faultsOf(() => ({}))).toEqual([]);
});

test.each([
  ['dropped or changed', ({ thought }) => ({ thought: { ...thought, signature: '' } })],
  ['must begin with the results', () => ({ results: [text('No result')] })],
  ['must begin with the results', ({ results }) => ({ results: [text('First'), ...results] })],
  ['must begin with the results', () => ({ use: text('No call') })],
  ['does not extend', () => ({ opening: user(text('Go'), text('Slipped in')) })],
  ['does not extend', () => ({ body: { system: 'Changed' } })],
  ['another model', () => ({ body: { model: 'other' } })],
  ['forced', () => ({ body: { tool_choice: { type: 'any' } } })],
  ['thinking budget', () => ({ body: { thinking: { type: 'enabled', budget_tokens: 2000 } } })],
])('finds fault %#: %s', async (fault, change) => {
  expect(await faultsOf(change)).toEqual([expect.stringContaining(fault)]);
});
