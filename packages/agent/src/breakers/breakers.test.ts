import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { eventually, recordingMeter, scriptedAgent, START } from '../../../../test/support/scripted-agent.js';
import { barrier, call, hang } from '../../../../test/support/scripted-model.js';
import {
  budgetBreaker,
  defineTool,
  pauseReply,
  stepsBreaker,
  stuckBreaker,
  timeBreaker,
  timeSpentMs,
} from '../index.js';

const write = (text) => call('Write', { text });
const forever = ({ messages }) => write(`round ${(messages.length + 1) / 2}`);
const tool = (name, run) => defineTool({ name, description: '', input: z.object({}), readOnly: true, run });
const stopped = (reason) => ({ kind: 'stopped', reason, detail: expect.any(String) });
const roundsTold = (server, words) =>
  server.requests.flatMap(({ lastText }, at) => (lastText.includes(words) ? [at + 1] : []));

describe('steps', () => {
  test('stops after 40 rounds with all work kept, and goes on only with a new allowance', async () => {
    const { assemble, server, written } = await scriptedAgent(forever);
    const middleware = [stepsBreaker()];
    expect(await assemble({ middleware }).reply(START)).toEqual(stopped('steps'));
    expect(await assemble({ middleware }).reply(START)).toEqual(stopped('steps'));
    expect([server.requests.length, written.length, roundsTold(server, 'Rounds left: 3')]).toEqual([40, 40, [38]]);

    await assemble({ middleware: [stepsBreaker({ maxRounds: 2 })] }).reply({ message: { id: 'resume' } });
    expect(written.slice(40)).toEqual(['round 41', 'round 42']);
  });

  test('allows each subject 8 failed repairs', async () => {
    const { assemble, server, written } = await scriptedAgent(({ messages }) =>
      write(messages.length < 10 ? 'shop' : 'gym'),
    );
    const middleware = [stepsBreaker({ failedRepairs: () => written.slice(-1) })];
    expect(await assemble({ middleware }).reply(START)).toMatchObject({
      reason: 'steps',
      detail: expect.stringMatching(/^gym/),
    });
    expect([written.length, roundsTold(server, 'All 8 repairs of gym')]).toEqual([5 + 9, [14]]);
  });
});

describe('budget', () => {
  test('warns once, then stops at the refusal before anything is sent', async () => {
    const { assemble, server } = await scriptedAgent(forever);
    const { meter, holds } = recordingMeter(() => [9000, 8192, 300, 100][holds.length]);
    const middleware = [budgetBreaker({ meter, isLow: () => holds.length >= 2 })];
    expect(await assemble({ middleware }).reply(START)).toEqual(stopped('budget'));
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([8192, 8192, 300, 100]);
    expect(roundsTold(server, 'nearly spent')).toEqual([3]);
  });

  test('the bound on input tokens is never below the count, and stays near it as history grows', async () => {
    const { assemble } = await scriptedAgent(({ messages }) => write(`${messages.length}${'大鹅健身房'.repeat(200)}`));
    const { meter, holds } = recordingMeter();
    await assemble({ middleware: [stepsBreaker({ maxRounds: 20 }), budgetBreaker({ meter })] }).reply(START);
    const ratios = holds.map(
      ({ call, settlements: [{ usage }] }) => call.inputTokensAtMost / (usage.inputTokens + usage.cacheReadTokens),
    );
    expect(Math.min(...ratios)).toBeGreaterThan(1);
    expect(ratios.at(-1)).toBeLessThan(1.25);
  });
});

describe('stuck', () => {
  test('edits that undo each other get one nudge, then a stop, whatever the words', async () => {
    const { assemble, server, written, journalOf } = await scriptedAgent(({ messages }) => [
      `Idea ${messages.length}`,
      write(messages.length % 4 === 1 ? 'a' : 'b'),
    ]);
    const middleware = [stuckBreaker({ signature: () => written.at(-1) })];
    expect(await assemble({ middleware }).reply(START)).toEqual(stopped('stuck'));
    expect([written.join(''), roundsTold(server, 'no progress')]).toEqual(['abababa', [6]]);
    expect(journalOf().filter(({ type }) => type === 'tool_result')).toHaveLength(7);
  });

  test('the same words with progress are not stuck, and progress after a nudge clears it', async () => {
    const states = ['a', 'a', 'a', 'a', 'b', 'b', undefined, undefined, undefined, undefined, 'c'];
    const { assemble } = await scriptedAgent({ writer: [...states.map(() => write('same')), call('Finish')] });
    const middleware = [stuckBreaker({ signature: ({ state }) => states[state.rounds - 1] })];
    expect(await assemble({ middleware }).reply(START)).toMatchObject({ kind: 'ended' });
  });

  test('by default, the same calls with the same results are no progress', async () => {
    const { assemble, written } = await scriptedAgent(() => write('same'));
    expect(await assemble({ middleware: [stuckBreaker()] }).reply(START)).toEqual(stopped('stuck'));
    expect(written).toHaveLength(6);
  });
});

describe('time', () => {
  const freezeClock = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const takes = (ms) => tool('Work', () => (vi.advanceTimersByTime(ms), 'Worked'));
  afterEach(() => void vi.useRealTimers());

  test('a step over its limit has its request aborted, and stays pending in the meter', async () => {
    const held = barrier();
    const { assemble, server } = await scriptedAgent({ writer: [held.hold(hang())] });
    const { meter, settled } = recordingMeter();
    freezeClock();
    const middleware = [timeBreaker({ stepMs: 900, runMs: 60_000 }), budgetBreaker({ meter })];
    const outcome = assemble({ middleware }).reply(START);
    await held.reached;
    vi.advanceTimersByTime(900);
    expect(await outcome).toMatchObject({ reason: 'timeout', detail: 'A call to MiniMax-M3 took over 0.9 s' });
    vi.useRealTimers();
    await eventually(() => server.requests[0].abandoned);
    expect(settled()).toEqual(['aborted']);
  });

  test('a tool that ignores its signal is left behind, and runs again on resuming', async () => {
    const { assemble, server, written } = await scriptedAgent({ writer: [[write('a'), call('Work')], call('Finish')] });
    freezeClock();
    const middleware = [timeBreaker({ stepMs: 900, runMs: 60_000 })];
    const deaf = tool('Work', () => new Promise(() => vi.advanceTimersByTime(900)));
    expect(await assemble({ middleware, tools: [deaf] }).reply(START)).toEqual(stopped('timeout'));
    await assemble({ middleware, tools: [takes(0)] }).reply({ message: { id: 'resume' } });
    expect([written, server.requests[1].lastText]).toEqual([['a'], 'Wrote a\nWorked']);
  });

  test("the run's time adds up across a pause, without the wait for the person", async () => {
    const { assemble, server } = await scriptedAgent({
      writer: [[call('Work'), call('Ask')], call('Work'), call('Work')],
    });
    freezeClock();
    const options = {
      middleware: [timeBreaker({ runMs: 250 })],
      tools: [takes(100), tool('Ask', () => pauseReply('?'))],
    };
    const paused = await assemble(options).reply(START);
    vi.advanceTimersByTime(500);
    expect(timeSpentMs(assemble().state)).toBe(100);
    const outcome = await assemble(options).reply({ answer: { callId: paused.call.id, content: 'Yes' } });
    expect([outcome.detail, server.requests.length]).toEqual(['The run took over 0.25 s', 3]);
  });

  test("waiting for the limiter, the meter or a tool's queue does not count", async () => {
    const { assemble } = await scriptedAgent({ writer: [[call('Queue'), call('Finish')]] });
    freezeClock();
    const wait = async () => void vi.advanceTimersByTime(200);
    const { meter } = recordingMeter(() => (vi.advanceTimersByTime(200), 1000));
    const outcome = await assemble({
      limiter: { acquire: wait },
      tools: [tool('Queue', (_, { waiting }) => waiting(wait).then(() => 'Served'))],
      middleware: [timeBreaker({ stepMs: 100, runMs: 100 }), budgetBreaker({ meter })],
    }).reply(START);
    expect(outcome).toMatchObject({ kind: 'ended' });
  });
});
