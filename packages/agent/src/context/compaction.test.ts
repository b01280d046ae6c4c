import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { recordingMeter, scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { call, httpError } from '../../../../test/support/scripted-model.js';
import { budgetBreaker, defineTool, stepsBreaker, taskTools } from '../index.js';
import { sliceText } from './size.js';

const write = (text) => call('Write', { text });
const bulky = (round) => write(`${round} ${'鹅 goose '.repeat(60)}`);
const inputOf = ({ usage }) => usage.input_tokens + usage.cache_read_input_tokens;
const SMALL = { contextWindow: 16_000, maxTokens: 2000 };

test.each(['anthropic', 'openai'])(
  'a 200-round run over %s compacts, survives a restart, and finishes',
  async (protocol) => {
    let round = 0;
    const next = () =>
      ++round === 1 ? call('TaskCreate', { subject: 'Build the gym' }) : round < 200 ? bulky(round) : call('Finish');
    const { assemble, server, journalOf, written, optionsFor } = await scriptedAgent(next, { ...SMALL, protocol });
    const { meter, holds } = recordingMeter();
    const options = {
      tools: taskTools,
      middleware: [stepsBreaker({ maxRounds: 200 }), budgetBreaker({ meter })],
      compaction: { pinned: () => 'DESIGN and FINDINGS' },
    };
    const { commit } = optionsFor('writer');
    const dying = async (entries) => {
      await commit(entries);
      if (entries.some(({ type }) => type === 'compaction')) throw new Error('Killed');
    };
    await expect(assemble({ ...options, commit: dying }).reply(START)).rejects.toThrow('Killed');
    expect(await assemble(options).reply(START)).toMatchObject({ kind: 'ended' });

    const compactions = journalOf().filter(({ type }) => type === 'compaction').length;
    expect(compactions).toBeGreaterThan(3);
    expect([written.length, server.requests.length, holds.length]).toEqual([198, 200 + compactions, 200 + compactions]);
    expect(server.requests.filter(({ extendsEarlier }) => !extendsEarlier)).toHaveLength(1 + compactions);
    expect(Math.max(...server.requests.map(inputOf))).toBeLessThan(SMALL.contextWindow - SMALL.maxTokens);
    for (const kept of ['Make it.', 'Notes.', 'DESIGN and FINDINGS', '1 [pending] Build the gym', 'Wrote 199']) {
      expect(server.requests.at(-1).text).toContain(kept);
    }
  },
);

test('a model that answers the request for notes with a tool call gets a digest, and the call is not run', async () => {
  const writer = [...Array.from({ length: 40 }, (_, round) => bulky(round)), call('Finish')];
  const { assemble, server, written } = await scriptedAgent({ writer, compaction: () => write('stray') }, SMALL);
  expect(await assemble().reply(START)).toMatchObject({ kind: 'ended' });
  expect(written).toHaveLength(40);
  expect(server.requests.at(-1).text).toContain('You called Write');
});

test('history that the provider calls too long is compacted, never sent again as it was', async () => {
  const tooLong = httpError(400, 'invalid params, context window exceeds limit (2013)');
  const writer = [...Array.from({ length: 20 }, (_, round) => bulky(round)), tooLong, call('Finish')];
  const { assemble, server } = await scriptedAgent({ writer });
  expect(await assemble().reply(START)).toMatchObject({ kind: 'ended' });
  const [refused, retried] = server.requests.slice(-2).map(({ body }) => JSON.stringify(body).length);
  expect(retried).toBeLessThan(refused * 0.6);
});

test('a request that nearly fills the window by itself is not compacted every round', async () => {
  const { assemble, server } = await scriptedAgent({ writer: [write('a'), write('b'), call('Finish')] }, SMALL);
  await assemble().reply({ message: { id: 'long', content: 'word '.repeat(9000) } });
  expect(server.requests.map(({ purpose }) => purpose)).toEqual(['reply', 'reply', 'reply']);
});

test('what a hook appends to a long result is not cut with it, and half a character is never sent', async () => {
  const { assemble, server } = await scriptedAgent({ writer: [[bulky(1), bulky(2)], call('Finish')] });
  await assemble({ maxResultChars: 50, middleware: [{ afterTools: () => '1 type error \ud83e' }] }).reply(START);
  expect(server.requests[1].lastText).toMatch(/"id":1[^]*"id":2.*\n1 type error \uFFFD$/);
});

test('a first message that is too long stops at once', async () => {
  const { assemble } = await scriptedAgent({ writer: [httpError(400, 'prompt is too long')] });
  expect(await assemble().reply(START)).toMatchObject({
    reason: 'provider',
    detail: expect.stringContaining('too long'),
  });
});

test('a long result is cut, and the rest can be read back by a later agent', async () => {
  const text = `${'x'.repeat(99)}🪿${'y'.repeat(140)}`;
  const dump = defineTool({ name: 'Dump', description: '', input: z.object({}), readOnly: true, run: () => text });
  const readMore = ({ lastText }) => call('ReadResult', JSON.parse(/ReadResult (.*)]/.exec(lastText)[1]));
  const { assemble, server } = await scriptedAgent({
    writer: [[call('Dump'), call('Finish')], readMore, readMore, call('Finish')],
  });
  const options = { tools: [dump], maxResultChars: 100 };
  await assemble(options).reply(START);
  await assemble(options).reply({ message: { id: 'more', content: 'More.' } });
  expect(
    server.requests
      .slice(1)
      .map(({ lastResults }) => lastResults[0].text.split('\n')[0])
      .join(''),
  ).toBe(text);
});

test('slices of any text join up, and none splits a character', () => {
  const cuts = fc.property(fc.string({ unit: 'binary' }), fc.nat(30), (text, at) => {
    const parts = [sliceText(text, 0, at), sliceText(text, at, text.length + 30)];
    expect(parts.join('')).toBe(text);
    expect(parts.every((part) => part.isWellFormed())).toBe(true);
  });
  fc.assert(cuts, { seed: 1 });
});
