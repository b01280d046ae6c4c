import { expect, onTestFinished, test } from 'vitest';
import { startCommand } from '../../apps/cli/test/command.js';
import { follow } from '../support/following.js';
import { startStack } from '../support/stack.js';

// When this fails after a change to a tool, the kit or a gate, the recording has to be made again.
test('the recording still replays, with no model, to a game that meets every checked requirement', async () => {
  const stack = await startStack();
  onTestFinished(stack.stop);
  const home = stack.env.NINEGATE_HOME!;
  const remote = { NINEGATE_HOME: home, NINEGATE_GATEWAY_URL: stack.gatewayUrl, NINEGATE_API_KEY: stack.apiKey };

  const { code, stderr, json: result } = await startCommand(['demo', '--json'], home, remote).ended;
  expect(stderr).toContain('This is a recording.');
  expect({ code, ...result }).toMatchObject({ code: 0, status: 'delivered', costUsd: 0, requirements: { unmet: 0 } });
  expect(result.requirements.met).toBeGreaterThan(0);
  expect((await fetch(result.playUrl)).status).toBe(200);

  const { custom } = await follow(stack, result.runId);
  expect(
    custom('verdict')
      .at(-1)
      .gates.filter(({ status }) => status === 'failed'),
  ).toEqual([]);
  const { records } = await stack.client.getTrace({ runId: result.runId });
  const results = records.flatMap(({ ext }) => ext.observation);
  expect(results.length).toBeGreaterThan(0);
  expect(results.filter(({ state }) => state !== 'success')).toEqual([]);
}, 900_000);
