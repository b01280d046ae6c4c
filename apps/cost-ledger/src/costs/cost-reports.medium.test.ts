import { afterAll, beforeAll, expect, test } from 'vitest';
import { completed, newPayer, openTestLedger, type TestLedger } from '../../test/test-ledger.js';
import { costCsv } from './cost-csv.js';

let t: TestLedger;
beforeAll(async () => {
  t = await openTestLedger();
});
afterAll(() => t.dispose());

async function callAt(time: string, payer: ReturnType<typeof newPayer>, changes = {}) {
  t.clock.ms = Date.parse(time);
  await t.report(await t.hold(payer, changes), completed());
}

test('cuts days and months in the named time zone, also at an odd offset and across a clock change', async () => {
  const payer = newPayer();
  for (const time of ['2027-02-28T18:14:59Z', '2027-02-28T18:15:00Z', '2027-03-15T03:59:59Z', '2027-03-15T04:00:00Z']) {
    await callAt(time, payer);
  }
  const calls = async (unit: 'day' | 'month', timeZone: string, period = {}) =>
    (await t.costs({ gameId: payer.gameId, by: [unit], timeZone, ...period })).rows.map((row) => [
      row[unit],
      row.calls,
    ]);

  expect(await calls('month', 'Asia/Kathmandu')).toEqual([
    ['2027-02', 1],
    ['2027-03', 3],
  ]);
  expect(await calls('day', 'America/New_York')).toEqual([
    ['2027-02-28', 2],
    ['2027-03-14', 1],
    ['2027-03-15', 1],
  ]);
  expect(await calls('day', 'America/New_York', { from: '2027-03-14', to: '2027-03-14' })).toEqual([['2027-03-14', 1]]);
  expect(await calls('day', 'UTC', { from: '2028-01-01' })).toEqual([]);
});

test('counts failed runs and failed games in the cost of a delivered game', async () => {
  const delivered = newPayer();
  const { tenantId, gameId, runId } = delivered;
  const time = '2027-04-01T00:00:00Z';
  await callAt(time, { ...delivered, runId: newPayer().runId });
  await callAt(time, delivered, { stage: 'studio' });
  await callAt(time, newPayer(tenantId), { model: 'deepseek-v4-pro' });
  await t.ledger.receive({ kind: 'game', gameId, delivered: { runId, version: 3 } });

  const report = await t.costs({ tenantId, by: ['model', 'stage'] });
  expect(report).toMatchObject({ games: 2, deliveredGames: 1, costPerDeliveredGame: { quota: 319 + 319 + 1251 } });
  expect(report.rows.map(({ model, stage, cost }) => [model, stage, cost.quota])).toEqual([
    ['MiniMax-M3', 'studio', 319],
    ['MiniMax-M3', 'writer', 319],
    ['deepseek-v4-pro', 'writer', 1251],
  ]);
  expect((await t.costs({ gameId, by: ['version'] })).rows.map((row) => row.version)).toEqual([null, 3]);
  // An upload that was only judged is no game that failed.
  await t.ledger.receive({ kind: 'verifier', ...newPayer(tenantId), runId: undefined, playId: runId, busyMs: 1500 });
  expect(await t.costs({ tenantId })).toMatchObject({ games: 2, total: { verifierSeconds: 1.5 } });
  expect((await t.costs({ tenantId: 'nobody' })).total.cost).toEqual({ quota: 0, usd: 0, cny: 0 });
});

test.each([
  ['=1+1', `"'=1+1"`],
  ['  @SUM(A1)', `"'  @SUM(A1)"`],
  ['＋1', `"'＋1"`],
  ['-2', `"'-2"`],
  ['\tx', `"'\tx"`],
  ['1790123456789012345', `"'1790123456789012345"`],
  ['007', `"'007"`],
  ['2048', `"2048"`],
  ['鹅;=1', `"鹅;=1"`],
  ['say "hi",\n=1', `"say ""hi"",\n=1"`],
])('keeps the title %j as text in the CSV, and a negative amount as a number', async (title, cell) => {
  const report = await t.costs({ tenantId: 'nobody', by: ['game'] });
  const row = { ...report.total, game: 'g', title, cost: { quota: -5, usd: -0.00001, cny: 0 } };
  expect(costCsv({ ...report, rows: [row] })).toContain(`\r\n"g",${cell},-5,-0.00001,0,`);
});
