import { FinanceClient } from '@ninegate/client';
import { newId } from '@ninegate/contracts';
import {
  LedgerClient,
  LedgerDeniedError,
  LedgerUnavailableError,
  Queues,
  serviceContext,
  Settings,
} from '@ninegate/platform';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freshServers } from '../../../test/support/servers.js';
import { attempt, completed, FINANCE_KEY, freePort, newPayer } from '../test/test-ledger.js';
import { startLedger } from './start-ledger.js';

const PATIENT = { timeout: 60_000 };
const signal = new AbortController().signal;

let servers, env, context, app, queues: Queues, client: LedgerClient, finance: FinanceClient, baseUrl: string;

async function start() {
  context = serviceContext('cost-ledger', env);
  app = await startLedger(context);
}

beforeAll(async () => {
  servers = await freshServers();
  env = {
    ...servers.env,
    NINEGATE_LEDGER_URL: `tcp://127.0.0.1:${await freePort()}`,
    NINEGATE_FINANCE_PORT: String(await freePort()),
    NINEGATE_FINANCE_KEY: `an-older-finance-key, ${FINANCE_KEY}`,
  };
  await start();
  queues = new Queues(context.settings, context.log);
  client = new LedgerClient(context.settings, queues);
  baseUrl = `http://127.0.0.1:${env.NINEGATE_FINANCE_PORT}`;
  finance = new FinanceClient({ baseUrl, financeKey: FINANCE_KEY });
});

afterAll(async () => {
  client.onApplicationShutdown();
  await queues.close();
  await app.close();
  await servers.dispose();
});

async function hold(...args: Parameters<typeof attempt>) {
  const reservation = await client.waitForHold(attempt(...args), signal);
  if (reservation.kind !== 'held') throw new Error(reservation.message);
  return reservation;
}

test('takes a call from its reservation to the finance report and the CSV', async () => {
  const payer = newPayer();
  const { gameId, runId } = payer;
  const held = await hold(payer);
  await client.identify(held, 'request-1');
  expect(await client.settle(held, completed())).toEqual({ quota: 319, usd: 0.000638, cny: 0.0046574 });
  await client.describeGame({ gameId, title: '=大鹅健身房 🪿', delivered: { runId, version: 1 } });
  const play = { ...payer, playId: newId(), busyMs: 2500 };
  await Promise.all([client.recordVerifierTime(play), client.recordVerifierTime(play)]);
  await expect.poll(() => queues.queue('ledger').getJobCountByTypes('waiting', 'active', 'delayed'), PATIENT).toBe(0);

  const query = { gameId, by: ['version' as const] };
  const report = await finance.costs(query);
  expect(report.rows).toMatchObject([
    {
      game: gameId,
      title: '=大鹅健身房 🪿',
      version: 1,
      cost: { quota: 319 },
      cacheSavings: { quota: 14 },
      calls: 1,
      verifierSeconds: 2.5,
    },
  ]);
  expect(await client.costs(query)).toEqual(report);
  expect((await finance.books(gameId)).entries).toMatchObject([
    { requestId: 'request-1', quota: 319, tariff: { source: 'list' } },
  ]);
  expect(Buffer.from(await finance.costsCsv(query)).toString()).toMatch(
    /^\ufeff"game","title".*\r\n.*"'=大鹅健身房 🪿",1,319,/u,
  );
  expect(await context.health.metrics.metrics()).toContain('ninegate_ledger_day_cost_usd{model="MiniMax-M3"} 0.000638');
});

test("judges a budget with the caller's last settlement, even while that is stuck in the queue", async () => {
  await queues.queue('ledger').pause();
  const payer = newPayer();
  await client.settle(await hold(payer), completed());
  expect((await hold(payer)).run).toMatchObject({ spentUsd: 0.000638, heldUsd: 0.0018 });
  await queues.queue('ledger').resume();
});

test('waits for a hold in its way', async () => {
  const payer = newPayer();
  await finance.setBudget({ subject: { scope: 'game', gameId: payer.gameId }, limitUsd: 0.002 });
  const first = await hold(payer);
  const second = hold(payer);
  expect(await client.reserve(attempt(payer))).toEqual({ kind: 'wait', scope: 'game' });
  await client.settle(first, { kind: 'rejected' });
  expect((await second).maxTokens).toBe(1000);
  expect((await finance.budgets()).budgets).toMatchObject([{ scope: 'game', heldUsd: 0.0018, limitUsd: 0.002 }]);
});

test('gives no hold while the ledger is down, and loses no settlement even if Redis is emptied meanwhile', async () => {
  const payer = newPayer();
  const before = await hold(payer);
  await app.close();
  await client.settle(before, completed());
  await queues.queue('ledger').drain();
  await expect(client.reserve(attempt(newPayer()))).rejects.toThrow(LedgerUnavailableError);
  const waiting = hold(payer);
  await start();
  expect((await waiting).run).toMatchObject({ spentUsd: 0.000638, heldUsd: 0.0018 });
});

test('turns away a service with another secret, and finance requests with no valid key', async () => {
  const stranger = new LedgerClient(new Settings({ ...env, NINEGATE_SECRET: 'x'.repeat(32) }), queues);
  await expect(stranger.waitForHold(attempt(newPayer()), signal)).rejects.toThrow(LedgerDeniedError);
  stranger.onApplicationShutdown();
  await expect(new FinanceClient({ baseUrl, financeKey: 'wrong' }).costs()).rejects.toMatchObject({ status: 401 });
  expect((await fetch(`${baseUrl}/v1/costs.csv`)).status).toBe(401);
});

test.each([
  ['costs?timeZone=Mars/Olympus', 'time zone'],
  ['costs?by=colour', 'by'],
  ['costs?game=1', 'game'],
  ['costs?from=2027-02-30', 'from'],
  ['costs?from=2027-02-02&to=2027-02-01', 'after its end'],
  ['differences?limit=0', 'limit'],
])('says what is wrong with %s', async (path, word) => {
  const response = await fetch(`${baseUrl}/v1/${path}`, { headers: { authorization: `Bearer ${FINANCE_KEY}` } });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(word)]);
});

test("gives a model's price, or the way to set one", async () => {
  expect((await finance.price('MiniMax-M3')).quotaPerToken.output).toBe('0.6');
  await expect(finance.price('maker/model')).rejects.toThrow(/maker\/model has no price.*NINEGATE_MODEL_PRICES/);
});

test('describes the finance API in OpenAPI', async () => {
  const { paths, components } = await (await fetch(`${baseUrl}/openapi.json`)).json();
  expect(Object.keys(paths)).toHaveLength(7);
  expect(paths['/v1/costs'].get.parameters.map(({ name }) => name)).toEqual(expect.arrayContaining(['by', 'timeZone']));
  expect(components.schemas.CostReport.required).toContain('costPerDeliveredGame');
});

test('stops at start-up with the name of a bad setting', async () => {
  const startWith = (more) => startLedger(serviceContext('cost-ledger', { ...env, ...more }));
  await expect(startWith({ NINEGATE_MODEL_PRICES: '{"m":1}' })).rejects.toThrow('NINEGATE_MODEL_PRICES: expected USD');
  await expect(startWith({ NINEGATE_NEWAPI_USER_ID: '1' })).rejects.toThrow('NINEGATE_NEWAPI_URL is not set');
});
