import { expect, test } from 'vitest';
import { z } from 'zod';
import { eventually, scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { barrier, call, hang } from '../../../../test/support/scripted-model.js';
import { Agent, defineSlot, defineTool, endReply, pauseReply, taskTools } from '../index.js';

const write = (text) => call('Write', { text });
const tool = (name, run, more = {}) =>
  defineTool({ name, description: '', input: z.object({}), readOnly: true, run, ...more });
const ask = tool('Ask', () => pauseReply({ question: 'Colour?' }));
const types = (entries) => entries.map(({ type }) => type);

test('commits each reply before its tools run, and then only what was added', async () => {
  const { assemble, commitsOf } = await scriptedAgent({ writer: [[call('Peek'), write('a')], call('Finish')] });
  const peek = tool('Peek', () => types(commitsOf().flat()).join());
  expect(await assemble({ tools: [peek] }).reply(START)).toEqual({ kind: 'ended', tool: 'Finish', value: 'done' });
  expect(commitsOf().map(types)).toEqual([
    ['message'],
    ['reply'],
    ['tool_result', 'tool_result'],
    ['reply'],
    ['tool_result', 'ended'],
  ]);
  expect(commitsOf()[2][0].content[0].text).toBe('message,reply');
});

test('resumes from every prefix of a journal without repeating a model call', async () => {
  const steps = [
    [write('a'), write('b')],
    'Thinking aloud.',
    [call('Ask'), write('c')],
    [call('Finish'), write('never')],
  ];
  const { assemble, journalOf, optionsFor, server } = await scriptedAgent({ writer: steps });
  const drive = async (agent) => {
    const outcome = await agent.reply(START);
    return outcome.kind === 'paused' ? agent.reply({ answer: { callId: outcome.call.id, content: 'Red' } }) : outcome;
  };
  const outcome = await drive(assemble({ tools: [ask] }));
  const whole = journalOf();
  const ids = /call_\w+|signature-\w+/g;
  const history = (agent) => JSON.stringify(agent.state.messages).replaceAll(ids, 'id');

  for (let length = 0; length <= whole.length; length++) {
    const journal = whole.slice(0, length);
    const before = server.requests.length;
    const agent = new Agent(optionsFor('writer', { tools: [ask], journal, commit: undefined }));
    const turnsLeft = 4 - agent.state.turns;
    server.play({ writer: steps.slice(4 - turnsLeft) });
    expect(await drive(agent)).toEqual(outcome);
    expect(server.requests.length - before).toBe(turnsLeft);
    expect(history(agent)).toBe(history(assemble()));
  }
});

test('a pause outlives the agent, and the answer becomes the result of its call', async () => {
  const { assemble, server, written } = await scriptedAgent({
    writer: [[write('a'), call('Ask'), write('b')], call('Finish')],
  });
  const paused = await assemble({ tools: [ask] }).reply(START);
  expect(paused).toMatchObject({ kind: 'paused', wants: 'ask', value: { question: 'Colour?' } });
  expect(await assemble({ tools: [ask] }).reply({ answer: { callId: 'stale', content: 'Blue' } })).toEqual(paused);
  expect(written).toEqual(['a']);

  await assemble({ tools: [ask] }).reply({ answer: { callId: paused.call.id, content: 'Red' } });
  expect(server.requests[1].lastResults.map(({ text }) => text)).toEqual(['Wrote a', 'Red', 'Wrote b']);
});

test('an answer can end the reply with no further model call', async () => {
  const approve = tool('Approve', () => pauseReply('design'), { onAnswer: (_, { confirmed }) => endReply(confirmed) });
  const { assemble } = await scriptedAgent({ writer: [call('Approve')] });
  const { call: paused } = await assemble({ tools: [approve] }).reply(START);
  const answer = { callId: paused.id, confirmed: true };
  expect(await assemble({ tools: [approve] }).reply({ answer })).toMatchObject({ kind: 'ended', value: true });
});

test('a message that comes with an answer is read, even if the answer would end the reply', async () => {
  const approve = tool('Approve', () => pauseReply('design'), { onAnswer: () => endReply('approved') });
  const { assemble, server } = await scriptedAgent({ writer: [call('Approve'), call('Finish')] });
  const { call: paused } = await assemble({ tools: [approve] }).reply(START);
  const input = { answer: { callId: paused.id }, message: { id: 'more', content: 'And a pond.' } };
  expect(await assemble({ tools: [approve] }).reply(input)).toMatchObject({ tool: 'Finish' });
  expect(server.requests[1].lastText).toContain('And a pond.');
});

test('a new message closes a paused call, so that calls and results stay paired', async () => {
  const { assemble, server } = await scriptedAgent({ writer: [call('Ask'), call('Finish')] });
  await assemble({ tools: [ask] }).reply(START);
  await assemble({ tools: [ask] }).reply({ message: { id: 'other', content: 'Never mind.' } });
  expect(server.requests[1].lastText).toBe('Not completed: a new message arrived first.\nNever mind.');
});

test.each([
  [true, ['secret.ts'], 'Wrote secret.ts'],
  [false, [], 'The user refused this call. Leave it.'],
])('a call that a rule asks about runs only if confirmed (%s)', async (confirmed, expected, result) => {
  const permissions = { mode: 'accept_edits', rules: [{ tool: 'Write', subject: 'secret*', behavior: 'ask' }] };
  const { assemble, server, written } = await scriptedAgent({ writer: [write('secret.ts'), call('Finish')] });
  const paused = await assemble({ permissions }).reply(START);
  expect([paused.wants, written]).toEqual(['confirm', []]);
  await assemble({ permissions }).reply({ answer: { callId: paused.call.id, confirmed, content: 'Leave it.' } });
  expect([written, server.requests[1].lastText]).toEqual([expected, result]);
});

test("a tool's exception reaches the caller, and never the model or the journal", async () => {
  const { assemble, journalOf, server } = await scriptedAgent({
    writer: [[write('a'), call('Verify')], call('Finish')],
  });
  const agent = assemble({ tools: [tool('Verify', () => Promise.reject(new Error('Redis is down')))] });
  await expect(agent.reply(START)).rejects.toThrow('Redis is down');
  await expect(agent.reply(START)).rejects.toThrow('assemble a new one');
  expect(types(journalOf())).toEqual(['message', 'reply']);

  await assemble({ tools: [tool('Verify', () => 'Passed')] }).reply(START);
  expect(server.requests[1].lastText).toBe('Wrote a\nPassed');
});

test('a refused commit stops the agent before its tools run', async () => {
  const { assemble, written } = await scriptedAgent({ writer: [write('a')] });
  const commit = async (entries) => {
    if (types(entries).includes('reply')) throw new Error('Stale epoch');
  };
  await expect(assemble({ commit }).reply(START)).rejects.toThrow('Stale epoch');
  expect(written).toEqual([]);
});

test('nothing is committed after a commit that failed, even by a cancellation', async () => {
  const { assemble } = await scriptedAgent({ writer: [write('a')] });
  const [controller, offered] = [new AbortController(), []];
  const commit = async (entries) => {
    if (offered.push(...types(entries)) !== 2) return;
    controller.abort();
    throw new Error('Connection lost');
  };
  await expect(assemble({ commit }).reply({ ...START, signal: controller.signal })).rejects.toThrow('Connection lost');
  expect(offered).toEqual(['message', 'reply']);
});

test('a plain abort cancels and hangs up; an abort with an error records nothing', async () => {
  const { assemble, server, journalOf } = await scriptedAgent(() => hang());
  const abortedWith = async (reason) => {
    const [controller, index] = [new AbortController(), server.requests.length];
    const outcome = assemble()
      .reply({ ...START, signal: controller.signal })
      .catch(String);
    await eventually(() => server.requests.length > index);
    controller.abort(reason);
    await eventually(() => server.requests[index].abandoned);
    return outcome;
  };
  expect(await abortedWith(new Error('Shutting down'))).toBe('Error: Shutting down');
  expect(types(journalOf())).toEqual(['message']);
  expect(await abortedWith(undefined)).toMatchObject({ kind: 'stopped', reason: 'cancelled' });
});

test('several edits get one check, appended to the last result in the same commit', async () => {
  const { assemble, commitsOf } = await scriptedAgent({ writer: [[write('a'), write('b')], call('Finish')] });
  await assemble({ middleware: [{ afterTools: (_, { results }) => `Checked ${results.length}` }] }).reply(START);
  const texts = commitsOf()[2].map(({ content }) => content.map(({ text }) => text));
  expect(texts).toEqual([['Wrote a'], ['Wrote b', 'Checked 2']]);
});

test('an inbox message arrives mid-run, once', async () => {
  const held = barrier();
  const { assemble, server } = await scriptedAgent({ writer: [held.hold(write('a')), write('b'), call('Finish')] });
  const mail = [];
  const outcome = assemble({ inbox: async () => mail }).reply(START);
  await held.reached;
  mail.push({ id: '1', source: 'creator', content: 'Make it blue.' });
  held.open();
  await outcome;
  expect(server.requests.map(({ lastText }) => lastText)).toEqual(['Make it.', 'Wrote a\nMake it blue.', 'Wrote b']);
});

test('slots and tasks are kept in the journal, and a new message resets only per-allowance slots', async () => {
  const [lasting, passing] = [false, true].map((perAllowance) =>
    defineSlot({ key: `count.${perAllowance}`, schema: z.number(), initial: 0, perAllowance }),
  );
  const count = tool('Count', (_, { get, set }) => [lasting, passing].map((slot) => set(slot, get(slot) + 1)).join());
  const { assemble, server } = await scriptedAgent({
    writer: [
      [
        call('Count'),
        ...['Core', 'Shop', 'Gone'].map((subject) => call('TaskCreate', { subject, metadata: { a: 1, b: 2 } })),
        call('TaskUpdate', {
          task_id: 2,
          status: 'in_progress',
          add_blocked_by: ['1', '3', '9'],
          metadata: { a: null },
        }),
        call('TaskUpdate', { task_id: '3', status: 'deleted' }),
        call('Finish'),
      ],
      [call('Count'), call('TaskList'), call('TaskGet', { task_id: '2' }), call('TaskGet', { task_id: '3' })],
      call('Finish'),
    ],
  });
  const options = { tools: [count, ...taskTools] };
  await assemble(options).reply(START);
  await assemble(options).reply({ message: { id: 'more', content: 'More.' } });
  expect([assemble().get(lasting), assemble().get(passing)]).toEqual([2, 1]);
  const [, list, shown, gone] = server.requests[2].lastResults;
  expect(list.text).toBe('1 [pending] Core\n2 [in_progress] Shop blocked by 1');
  expect([JSON.parse(shown.text).metadata, gone.isError]).toEqual([{ b: 2 }, true]);
});

test('concurrent tools overlap, and their results keep the order of the calls', async () => {
  let release;
  const slow = tool('Slow', () => new Promise((resolve) => (release = resolve)), { concurrent: true });
  const fast = tool('Fast', () => (setImmediate(() => release('slow')), 'fast'), { concurrent: true });
  const { assemble, server } = await scriptedAgent({ writer: [[call('Slow'), call('Fast')], call('Finish')] });
  await assemble({ tools: [slow, fast] }).reply(START);
  expect(server.requests[1].lastText).toBe('slow\nfast');
});

test('the first middleware is outermost at every hook', async () => {
  const seen = [];
  const wrap =
    (label) =>
    (...args) => (seen.push(label), args.at(-1)(args[1]));
  const layer = (name) =>
    Object.fromEntries(['reply', 'reasoning', 'modelCall', 'toolCall'].map((hook) => [hook, wrap(`${name}.${hook}`)]));
  const { assemble } = await scriptedAgent({ writer: [call('Finish')] });
  await assemble({ middleware: [layer('a'), layer('b')] }).reply(START);
  expect(seen.join(' ')).toBe('a.reply b.reply a.reasoning b.reasoning a.modelCall b.modelCall a.toolCall b.toolCall');
});

test('a journal that parts a result from its call is refused before anything is sent', async () => {
  const { assemble, journalOf } = await scriptedAgent({ writer: [write('a'), call('Finish')] });
  await assemble().reply(START);
  const without = (index) => () => assemble({ journal: journalOf().toSpliced(index, 1) });
  expect(without(1)).toThrow('not the next open call');
  expect(without(2)).toThrow('no result for call');
});
