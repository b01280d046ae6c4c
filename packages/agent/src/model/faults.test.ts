import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { eventually, recordingMeter, scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { call, cutOffCall, hang, httpError, startScriptedModel } from '../../../../test/support/scripted-model.js';
import { budgetBreaker, createModel, defineTool, stepsBreaker, stuckBreaker } from '../index.js';

const write = (text) => call('Write', { text });
const ENDED = { kind: 'ended', tool: 'Finish', value: 'done' };

describe.each(['anthropic', 'openai'])('over the %s protocol', (protocol) => {
  test.each([
    ['stop short at max_tokens', cutOffCall('Write', '{"text":"hal')],
    ['parse, although max_tokens cut the reply', cutOffCall('Write', '{"text":"hal"}')],
    ['stop short in a reply that claims to be whole', cutOffCall('Write', '{"text":"hal', 'tool_use')],
    ['are not an object', cutOffCall('Write', '["hal"]', 'tool_use')],
  ])('a call whose arguments %s is neither run nor stored', async (_, cut) => {
    const { assemble, written, journalOf, server } = await scriptedAgent(
      { writer: [[write('whole'), cut], call('Finish')] },
      { protocol },
    );
    expect(await assemble().reply(START)).toEqual(ENDED);
    expect(written).toEqual(['whole']);
    expect(JSON.stringify(journalOf())).not.toContain('"hal');
    expect(server.requests[1].lastText).toContain('smaller pieces');
  });

  test('calls after a broken one are dropped with it', async () => {
    const broken = [cutOffCall('Write', '{"te', 'tool_use'), call('Finish', { summary: 'early' })];
    const { assemble } = await scriptedAgent({ writer: [broken, call('Finish')] }, { protocol });
    expect(await assemble().reply(START)).toEqual(ENDED);
  });

  test('tool markup in text is a failed turn, even where text may end the reply', async () => {
    const markup = ']<]minimax[>[<invoke name="Write">';
    const { assemble, written, server } = await scriptedAgent(() => markup, { protocol });
    expect(await assemble({ endsOnText: true }).reply(START)).toMatchObject({ kind: 'stopped', reason: 'stuck' });
    expect(server.requests).toHaveLength(3);
    expect(server.requests[1].lastText).toContain('real tool call');
    expect(written).toEqual([]);
  });

  test('a reply of only thinking, or of nothing, is nudged and paid for', async () => {
    const { assemble, server } = await scriptedAgent({ writer: [[], { thinks: false }, call('Finish')] }, { protocol });
    const { meter, settled } = recordingMeter();
    expect(await assemble({ middleware: [budgetBreaker({ meter })] }).reply(START)).toEqual(ENDED);
    expect(server.requests[1].lastText).toContain('called no tool');
    expect(settled()).toEqual(['completed', 'completed', 'completed']);
  });

  test('thinking is asked for every time, and turns without it are tolerated', async () => {
    const script = { writer: [write('a'), [write('b'), { thinks: false }], call('Finish')] };
    const { assemble, server } = await scriptedAgent(script, { protocol });
    expect(await assemble().reply(START)).toEqual(ENDED);
    expect(server.requests.map(({ body }) => body.thinking.type)).toEqual(['adaptive', 'adaptive', 'adaptive']);
    expect(server.requests[2].messages[1].content[0]).toMatchObject({ thinking: 'Thinking it over.' });
  });

  test.each(['cut', 'reset', 'error_event', 'bare_error'])(
    'a stream that ends by %s runs nothing, stays pending in the meter, and is tried again',
    async (streamFault) => {
      const script = { writer: [[write('lost'), { streamFault }], call('Finish')] };
      const { assemble, written, server } = await scriptedAgent(script, { protocol });
      const { meter, holds, settled } = recordingMeter();
      expect(await assemble({ middleware: [budgetBreaker({ meter })] }).reply(START)).toEqual(ENDED);
      expect(written).toEqual([]);
      expect(settled()).toEqual(['aborted', 'completed']);
      expect(holds.map(({ identified }) => identified)).toEqual(server.requests.map(({ id }) => id));
    },
  );

  test('usage comes from the end of the stream, with cached tokens apart', async () => {
    const usage = { input_tokens: 1252, cache_read_input_tokens: 114, output_tokens: 213 };
    const { assemble, journalOf } = await scriptedAgent({ writer: [[call('Finish'), { usage }]] }, { protocol });
    await assemble().reply(START);
    expect(journalOf()[1].usage).toEqual({
      inputTokens: 1252,
      cacheReadTokens: 114,
      cacheWriteTokens: 0,
      outputTokens: 213,
    });
  });
});

test('a silent stream is hung up on and tried again', async () => {
  const { assemble, server } = await scriptedAgent({ writer: [hang(), call('Finish')] }, { idleTimeoutMs: 250 });
  expect(await assemble().reply(START)).toEqual(ENDED);
  await eventually(() => server.requests[0].abandoned);
});

test('a second message_start replaces what came before, for the tools and the deltas', async () => {
  const { assemble, written } = await scriptedAgent({
    writer: [['Hello', write('once'), call('Finish'), { streamFault: 'restart' }]],
  });
  let live = '';
  const onDelta = ({ kind, text }) => (live = kind === 'start' ? '' : live + (kind === 'text' ? text : ''));
  expect(await assemble({ onDelta }).reply(START)).toEqual(ENDED);
  expect([written, live]).toEqual([['once'], 'Hello']);
});

test('every thinking block goes back unchanged and in place, after a restart too', async () => {
  const blocks = [
    { type: 'thinking', thinking: '先想 🪿', signature: 'one' },
    { type: 'redacted_thinking', data: 'sealed' },
    { type: 'text', text: 'So.' },
    { type: 'thinking', thinking: '', signature: 'two' },
    { type: 'tool_use', id: 'c1', name: 'Finish', input: { z: 1, summary: 'done' } },
  ];
  const { assemble, server } = await scriptedAgent({ writer: [{ blocks }, call('Finish')] });
  await assemble().reply(START);
  await assemble().reply({ message: { id: 'more', content: 'More.' } });
  expect(JSON.stringify(server.requests[1].body.messages[1].content)).toBe(JSON.stringify(blocks));
});

test('arrays wrapped as {item} are unwrapped only where the schema wants an array', async () => {
  const seen = [];
  const input = z.object({ grid: z.array(z.array(z.number())), prize: z.object({ item: z.array(z.string()) }) });
  const tool = defineTool({ name: 'Lay', description: '', input, readOnly: true, run: (got) => `${seen.push(got)}` });
  const prize = { item: ['cup'] };
  const { assemble, server } = await scriptedAgent({
    writer: [
      [
        call('Lay', { grid: { item: [{ item: [1, 2] }, { item: 3 }] }, prize }),
        call('Lay', { grid: [[1, 'x']], prize }),
      ],
      call('Finish'),
    ],
  });
  await assemble({ tools: [tool] }).reply(START);
  expect(seen).toEqual([{ grid: [[1, 2], [3]], prize }]);
  expect(server.requests[1].lastResults[1]).toEqual({ isError: true, text: expect.stringContaining('grid[0][1]') });
});

test('a model that ignores the order to stop, and calls tools it lacks, is held by code', async () => {
  const { assemble, server } = await scriptedAgent(() => call('Bash', { command: 'ls' }));
  const outcome = await assemble({ middleware: [stepsBreaker({ maxRounds: 5 })] }).reply(START);
  expect(outcome).toMatchObject({ kind: 'stopped', reason: 'steps' });
  expect(server.requests).toHaveLength(5);
  expect(server.requests[1].lastResults).toEqual([{ isError: true, text: expect.stringContaining('no tool Bash') }]);
});

test('a lasting overload stops as provider, not as stuck, and can be resumed', async () => {
  const { assemble, server, written } = await scriptedAgent({
    writer: [write('a'), ...Array(10).fill(httpError(529))],
  });
  const { meter, settled } = recordingMeter();
  const limited = [];
  const options = {
    middleware: [budgetBreaker({ meter }), stuckBreaker({ nudgeAfter: 1 })],
    limiter: { acquire: async (model) => void limited.push(model) },
  };
  expect(await assemble(options).reply(START)).toMatchObject({ kind: 'stopped', reason: 'provider' });
  expect(settled()).toEqual(['completed', ...Array(10).fill('rejected')]);
  expect(limited).toEqual(Array(11).fill('MiniMax-M3'));

  server.play({ writer: [call('Finish')] });
  expect(await assemble(options).reply({ message: { id: 'again' } })).toEqual(ENDED);
  expect(written).toEqual(['a']);
});

test.each([
  [400, 'invalid params (2013)', 'provider'],
  [401, 'bad key scripted-model-key', 'provider'],
  [403, '用户额度不足', 'provider'],
  [403, 'token quota is not enough', 'budget'],
  [503, 'model_not_found', 'provider'],
])('a %i saying "%s" is never sent again, and stops as %s', async (status, message, reason) => {
  const { assemble, server } = await scriptedAgent(() => httpError(status, message));
  const outcome = await assemble().reply(START);
  expect(outcome).toMatchObject({ kind: 'stopped', reason, detail: expect.stringContaining(message.slice(0, 7)) });
  expect(outcome.detail).not.toContain(server.apiKey);
  expect(server.requests).toHaveLength(1);
});

test('a gateway that is down holds none of the budget', async () => {
  const { assemble } = await scriptedAgent({});
  const gone = await startScriptedModel();
  const model = createModel(gone.route());
  await gone.close();
  const { meter, settled } = recordingMeter();
  const outcome = await assemble({ model, middleware: [budgetBreaker({ meter })] }).reply(START);
  expect(outcome).toMatchObject({ reason: 'provider', detail: expect.stringContaining('ECONNREFUSED') });
  expect(settled()).toEqual(Array(10).fill('rejected'));
});

test('a 429 without a body, a 500 and a rate-limit code under 400 are tried again', async () => {
  const { assemble } = await scriptedAgent({
    writer: [{ httpError: { status: 429 } }, httpError(500), httpError(400, 'rate limit (1002)'), call('Finish')],
  });
  expect(await assemble().reply(START)).toEqual(ENDED);
});

test('the fallback gets a transcript in place of foreign thinking, and keeps the allowance', async () => {
  const { assemble, server } = await scriptedAgent({
    writer: [write('first'), ...Array(3).fill(httpError(503)), write('second'), call('Finish'), call('Finish')],
  });
  const fallback = createModel(server.route({ protocol: 'openai', model: 'deepseek', maxTokens: 4000 }));
  expect(await assemble({ fallback }).reply(START)).toEqual(ENDED);
  const [handover, next] = server.requests.slice(4);
  expect(handover.messages).toHaveLength(1);
  expect(handover.text).toContain('Wrote first');
  expect(next).toMatchObject({ extendsEarlier: true, body: { model: 'deepseek', max_tokens: 4000 } });

  await assemble({ fallback }).reply({ message: { id: 'more', content: 'More.' } });
  expect(server.requests.at(-1)).toMatchObject({
    body: { model: 'MiniMax-M3' },
    text: expect.stringContaining('Wrote second'),
  });
});
