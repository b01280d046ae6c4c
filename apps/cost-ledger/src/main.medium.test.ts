import { type ChildProcess, fork } from 'node:child_process';
import { once, setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import { FinanceClient } from '@ninegate/client';
import type { Difference } from '@ninegate/contracts';
import { LedgerClient, Queues, serviceContext } from '@ninegate/platform';
import fc from 'fast-check';
import { createConnection } from 'mysql2/promise';
import { expect, onTestFinished, test } from 'vitest';
import { NewApiStandIn } from '../../../test/support/new-api-stand-in.js';
import { freshServers } from '../../../test/support/servers.js';
import { attempt, completed, FINANCE_KEY, freePort, newPayer } from '../test/test-ledger.js';

const [GAMES, CALLS_PER_GAME, GAMES_AT_ONCE] = [200, 50, 40];
const PATIENT = { timeout: 200_000, interval: 200 };

/** In thousandths. */
const FATES = {
  completed: 860,
  aborted: 50,
  rejected: 30,
  failedMidStream: 5,
  responseLost: 15,
  callerDied: 15,
  surcharged: 10,
  rowLost: 3,
  abortedAndRowLost: 2,
  chargedTwice: 10,
};

const script = fc.sample(
  fc.record({
    fate: fc.oneof(...Object.entries(FATES).map(([fate, weight]) => ({ arbitrary: fc.constant(fate), weight }))),
    usage: fc.record({
      input: fc.integer({ min: 1, max: 9000 }),
      output: fc.nat(1000),
      cacheRead: fc.nat(90_000),
      cacheWrite: fc.nat(1000),
    }),
    rowLateMs: fc.constantFrom(0, 0, 300, 900),
    deliveries: fc.constantFrom(...Array(9).fill(1), 2),
  }),
  { seed: 7, numRuns: GAMES * CALLS_PER_GAME, unbiased: true },
);

async function spawnLedger(env: Record<string, string>): Promise<ChildProcess> {
  const child = fork('src/main.ts', {
    cwd: fileURLToPath(new URL('..', import.meta.url)),
    execArgv: ['--conditions=ninegate-source', '--import=tsx'],
    env: { PATH: process.env.PATH, ...env },
  });
  expect(await Promise.race([once(child, 'message'), once(child, 'exit')])).toContain('ready');
  return child;
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

test(
  "after 10,000 calls with aborts, duplicates and a killed ledger, each game's total is new-api's",
  { timeout: 600_000 },
  async () => {
    const servers = await freshServers();
    const standIn = await NewApiStandIn.start();
    // Minutes become seconds here, and so does the rate limit's window.
    standIn.limits.general.windowMs = 3000;
    standIn.groupRatio = 0.85;
    const env = {
      ...servers.env,
      ...standIn.env,
      NINEGATE_LEDGER_URL: `tcp://127.0.0.1:${await freePort()}`,
      NINEGATE_FINANCE_PORT: String(await freePort()),
      NINEGATE_FINANCE_KEY: FINANCE_KEY,
      NINEGATE_LOG_LEVEL: 'error',
      NINEGATE_LEASE_S: '3',
      NINEGATE_NEWAPI_GAME_TOKENS: '900',
      NINEGATE_NEWAPI_INTERVAL_S: '0.5',
      NINEGATE_NEWAPI_OVERLAP_S: '1',
      NINEGATE_NEWAPI_GRACE_S: '1',
    };
    let ledger = await spawnLedger(env);
    const { settings, log } = serviceContext('test', env);
    const queues = new Queues(settings, log);
    const client = new LedgerClient(settings, queues);
    const finance = new FinanceClient({
      baseUrl: `http://127.0.0.1:${env.NINEGATE_FINANCE_PORT}`,
      financeKey: FINANCE_KEY,
    });
    const database = await createConnection(env.NINEGATE_DATABASE_URL);
    const one = async (sql: string) => Number(Object.values((await database.query(sql))[0][0])[0]);
    const stop = new AbortController();
    setMaxListeners(GAMES_AT_ONCE, stop.signal);
    onTestFinished(async () => {
      stop.abort();
      await kill(ledger);
      client.onApplicationShutdown();
      standIn.close();
      await Promise.all([queues.close(), database.end()]);
      await servers.dispose();
    });

    const charged = new Map<string, number>();
    const chargedWithNoRow = new Map<string, number>();
    const planted: string[] = [];
    const add = (sums: Map<string, number>, key: string, quota: number) => sums.set(key, (sums.get(key) ?? 0) + quota);

    async function call(
      payer: ReturnType<typeof newPayer>,
      { fate, usage, rowLateMs, deliveries }: (typeof script)[number],
    ) {
      const request = attempt(payer, { inputTokens: 100_000 });
      let hold = await client.waitForHold(request, stop.signal);
      if (deliveries > 1) hold = await client.waitForHold(request, stop.signal);
      if (hold.kind !== 'held') throw new Error(hold.message);

      const charge = (more = {}) => {
        const row = standIn.charge({ key: hold.apiKey, usage, ...more });
        add(charged, payer.gameId, row.quota);
        return row;
      };
      const report = async (requestId, ending) => {
        for (let delivery = 0; delivery < deliveries; delivery++) {
          if (requestId) await client.identify(hold, requestId);
          if (ending) await client.settle(hold, ending);
        }
      };
      const aborted = { kind: 'aborted' };
      const plant = (kind: string, { requestId }, quota: number) =>
        planted.push(`${kind} ${payer.gameId} ${requestId} ${quota}`);

      if (fate === 'completed') return report(charge({ rowLateMs }).requestId, completed(usage));
      if (fate === 'aborted') return report(charge({ usage: { ...usage, output: 0 }, rowLateMs }).requestId, aborted);
      if (fate === 'rejected') return report(standIn.refund(), { kind: 'rejected' });
      if (fate === 'failedMidStream') return report(standIn.refund(), aborted);
      if (fate === 'callerDied') return report(charge({ rowLateMs }).requestId, undefined);

      const row = charge({
        surcharge: fate === 'surcharged' ? 17 : 0,
        rowLateMs: /rowLost/i.test(fate) ? Infinity : 0,
      });
      if (fate === 'surcharged') plant('differing', row, 17);
      if (fate === 'rowLost') plant('missing', row, -row.quota);
      if (fate === 'responseLost') plant('gateway-only', row, row.quota);
      if (fate === 'chargedTwice') plant('gateway-only', charge(), row.quota);
      if (fate === 'abortedAndRowLost') add(chargedWithNoRow, payer.gameId, row.quota);
      const isAborted = fate === 'responseLost' || fate === 'abortedAndRowLost';
      return report(fate === 'responseLost' ? undefined : row.requestId, isAborted ? aborted : completed(usage));
    }

    let [nextGame, calls] = [0, 0];
    let restarted: Promise<unknown> | undefined;
    async function playGames() {
      for (let game = nextGame++; game < GAMES; game = nextGame++) {
        await expect
          .poll(() => one("SELECT COUNT(*) FROM ledger_tokens WHERE state = 'spare'"), PATIENT)
          .toBeGreaterThan(GAMES_AT_ONCE);
        const payer = newPayer(`tenant-${game % 3}`);
        for (const step of script.slice(game * CALLS_PER_GAME, (game + 1) * CALLS_PER_GAME)) {
          await call(payer, step);
          if (++calls === script.length / 2)
            restarted = kill(ledger).then(async () => (ledger = await spawnLedger(env)));
        }
      }
    }
    await Promise.all(Array.from({ length: GAMES_AT_ONCE }, playGames));
    await restarted;

    // The games now count as idle, so their books are closed.
    await kill(ledger);
    ledger = await spawnLedger({ ...env, NINEGATE_NEWAPI_TOKEN_IDLE_S: '0.1' });
    await expect.poll(() => queues.queue('ledger').getJobCountByTypes('waiting', 'active', 'delayed'), PATIENT).toBe(0);
    const unfinished = `SELECT (SELECT COUNT(*) FROM ledger_calls WHERE outcome IN ('held', 'awaiting'))
    + (SELECT COUNT(*) FROM ledger_gateway_rows WHERE NOT placed)
    + (SELECT COUNT(*) FROM ledger_tokens WHERE state IN ('active', 'retired', 'counted'))`;
    await expect.poll(() => one(unfinished), PATIENT).toBe(0);

    const { rows, total } = await finance.costs({ by: ['game'] });
    expect(charged.size).toBe(GAMES);
    expect(new Map(rows.map((row) => [row.game, row.cost.quota]))).toEqual(charged);
    expect([total.cost.quota, total.pending.quota]).toEqual([
      standIn.tokens.reduce((sum, token) => sum + token.used_quota, 0),
      0,
    ]);
    expect(await one('SELECT SUM(quota) FROM ledger_entries')).toBe(total.cost.quota);
    expect(await one('SELECT SUM(ABS(held_micros)) FROM ledger_accounts')).toBe(0);
    expect(await one("SELECT COUNT(*) FROM ledger_calls WHERE NOT ending <=> 'unseen'")).toBe(10_000);

    const reported: Difference[] = [];
    for (let after: string | null | undefined; after !== null;) {
      const page = await finance.differences({ after, limit: 100 });
      reported.push(...page.differences);
      after = page.next;
    }
    for (const [gameId, quota] of chargedWithNoRow) planted.push(`gateway-only ${gameId} null ${quota}`);
    expect(planted.length).toBeGreaterThan(300);
    const lines = reported.map(
      ({ kind, gameId, requestId, difference }) => `${kind} ${gameId} ${requestId} ${difference.quota}`,
    );
    expect(lines.toSorted()).toEqual(planted.toSorted());
  },
);
