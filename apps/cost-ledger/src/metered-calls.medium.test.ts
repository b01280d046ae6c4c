import { askOnce, createModel } from '@ninegate/agent';
import { LedgerClient, Queues, serviceContext } from '@ninegate/platform';
import { expect, onTestFinished, test } from 'vitest';
import { RunMeter } from '../../../packages/host/src/models/run-meter.js';
import { startRelay } from '../../../test/support/new-api-relay.js';
import { NewApiStandIn } from '../../../test/support/new-api-stand-in.js';
import { httpError, startScriptedModel, toReply } from '../../../test/support/scripted-model.js';
import { freshServers } from '../../../test/support/servers.js';
import { FINANCE_KEY, freePort, newPayer } from '../test/test-ledger.js';
import { startLedger } from './start-ledger.js';

const PATIENT = { timeout: 120_000, interval: 100 };

test("the real model client's retries, cut streams and refunds come to what new-api charged the game's token", async () => {
  const broken = (streamFault) => ({ ...toReply('Half a thought'), streamFault });
  const usage = { input_tokens: 1252, cache_read_input_tokens: 114, output_tokens: 213 };
  const steps = [httpError(529), broken('cut'), broken('bare_error'), broken('reset'), { ...toReply('Done'), usage }];
  const [servers, standIn, model] = await Promise.all([
    freshServers(),
    NewApiStandIn.start(),
    startScriptedModel({ writer: steps }),
  ]);
  standIn.limits.general.requests = Infinity;
  const relay = await startRelay(standIn, model);
  const context = serviceContext('cost-ledger', {
    ...servers.env,
    ...standIn.env,
    NINEGATE_LEDGER_URL: `tcp://127.0.0.1:${await freePort()}`,
    NINEGATE_FINANCE_PORT: '0',
    NINEGATE_FINANCE_KEY: FINANCE_KEY,
    NINEGATE_NEWAPI_GAME_TOKENS: '1',
    NINEGATE_NEWAPI_INTERVAL_S: '0.2',
    NINEGATE_NEWAPI_GRACE_S: '0.5',
  });
  const app = await startLedger(context);
  const client = new LedgerClient(context.settings, app.get(Queues));
  onTestFinished(async () => {
    client.onApplicationShutdown();
    await app.close();
    relay.close();
    standIn.close();
    await Promise.all([model.close(), servers.dispose()]);
  });
  await expect.poll(() => context.health.metrics.metrics(), PATIENT).toContain('game_tokens{state="spare"} 1');

  const payer = newPayer();
  const answer = await askOnce({
    agent: 'writer',
    purpose: 'reason',
    system: 'You make games.',
    content: 'Make one.',
    model: createModel(model.route({ baseUrl: relay.url, apiKey: standIn.sharedKey })),
    meter: new RunMeter(client, { countCall() {} }, payer, 600_000, 0).forStage('writer'),
    retry: { baseDelayMs: 1, maxDelayMs: 1 },
    signal: new AbortController().signal,
  });
  expect(answer).toMatchObject({ kind: 'answered', text: 'Done' });

  const [shared, own] = standIn.tokens;
  const settled = { calls: 5, estimated: { quota: 0 }, pending: { quota: 0 } };
  await expect.poll(async () => (await client.costs(payer)).total, PATIENT).toMatchObject(settled);
  expect(own.used_quota).toBeGreaterThan(319);
  expect([(await client.costs(payer)).total.cost.quota, shared.used_quota]).toEqual([own.used_quota, 0]);
  expect((await client.differences({})).differences).toEqual([]);
});
