import { afterEach, describe, expect, test } from 'vitest';
import { attempt, completed, newPayer, openTestLedger, type TestLedger, USAGE } from '../../test/test-ledger.js';

let t: TestLedger;
afterEach(() => t.dispose());

const ABORTED = { kind: 'aborted' } as const;
/** 150 quota. */
const CUT_SHORT = { input: 1000, output: 0, cacheRead: 0, cacheWrite: 0 };

const quotas = async (query = {}) => {
  const { cost, estimated, pending } = (await t.costs(query)).total;
  return { cost: cost.quota, estimated: estimated.quota, pending: pending.quota };
};

describe('with one shared key', () => {
  const open = async (env = {}) => (t = await openTestLedger({ newApi: true, env }));

  test('ends each call as matched, differing, uncharged, missing or gateway-only', async () => {
    await open();
    const payer = newPayer();
    const [matched, differing, cut, failed, rejected, missing] = await Promise.all(
      [1, 2, 3, 4, 5, 6].map(() => t.hold(payer)),
    );
    await t.report(matched!, completed(), t.standIn.charge({ usage: USAGE }).requestId);
    await t.report(differing!, completed(), t.standIn.charge({ usage: USAGE, surcharge: 11 }).requestId);
    await t.report(cut!, ABORTED, t.standIn.charge({ usage: CUT_SHORT }).requestId);
    await t.report(failed!, ABORTED, t.standIn.refund());
    await t.report(rejected!, { kind: 'rejected' }, t.standIn.refund());
    await t.report(missing!, completed(), t.standIn.charge({ usage: USAGE, rowLateMs: Infinity }).requestId);
    const stray = t.standIn.charge({ usage: CUT_SHORT });
    // A cache write costs 1.25 times the input where new-api sets no ratio, so the worst case is 975.
    expect(await quotas()).toEqual({ cost: 3 * 319, estimated: 3 * 319, pending: 2 * 975 });

    await t.reconcileAfter(1);
    expect(await quotas()).toEqual({ cost: 3 * 319 + 11 + 150, estimated: 319, pending: 975 });
    await t.reconcileAfter(10);
    const outcomes = await Promise.all(
      [matched, differing, cut, failed, rejected, missing].map((hold) => t.outcome(hold!)),
    );
    expect(outcomes).toEqual(['matched', 'differing', 'matched', 'uncharged', 'uncharged', 'missing']);
    expect(await quotas()).toEqual({ cost: t.standIn.tokens[0]!.used_quota, estimated: 319, pending: 0 });

    const differences = (await t.differences()).map(({ kind, gameId, difference }) => [kind, gameId, difference.quota]);
    expect(differences.toSorted((a, b) => String(a).localeCompare(String(b)))).toEqual([
      ['differing', payer.gameId, 11],
      ['gateway-only', null, stray.quota],
      ['missing', payer.gameId, -319],
    ]);
    const { entries } = await t.ledger.gameBooks(payer.gameId);
    const ofDiffering = entries.filter(({ attemptId }) => attemptId === differing!.attemptId);
    expect(ofDiffering.map(({ reason, quota }) => [reason, quota])).toEqual([
      ['completed', 319],
      ['reconciled', 11],
    ]);
  });

  test('finds a late row by the overlap, and a very late one by its request id', async () => {
    await open();
    const [late, veryLate] = [await t.hold(newPayer()), await t.hold(newPayer())];
    await t.report(late, ABORTED, t.standIn.charge({ usage: CUT_SHORT, rowLateMs: 90_000 }).requestId);
    await t.report(veryLate, ABORTED, t.standIn.charge({ usage: CUT_SHORT, rowLateMs: 480_000 }).requestId);
    await t.reconcileAfter(1);
    await t.reconcileAfter(4);
    expect([await t.outcome(late), await t.outcome(veryLate)]).toEqual(['matched', 'awaiting']);
    await t.reconcileAfter(6);
    expect(await quotas()).toEqual({ cost: 300, estimated: 0, pending: 0 });
  });

  test('counts each row once while pages shift, a request fails under a 200 and the rate limit bites', async () => {
    await open();
    for (let row = 0; row < 250; row++) t.standIn.charge({ usage: CUT_SHORT });
    let pages = 0;
    t.standIn.onRequest = (route) => {
      if (!route.includes('log') || ++pages > 5) return undefined;
      t.standIn.charge({ usage: CUT_SHORT });
      return pages === 2 ? '数据库出错' : undefined;
    };
    await expect(t.reconcileAfter(0.5)).rejects.toThrow('数据库出错');

    t.standIn.limits.general = { requests: 3, windowMs: 1000 };
    const passing = t.reconcileAfter(0);
    await expect.poll(() => t.standIn.served.rateLimited, { timeout: 60_000 }).toBe(1);
    t.standIn.limits.general.requests = 360;
    await passing;
    await t.reconcileAfter(11);
    expect(await quotas()).toEqual({ cost: 255 * 150, estimated: 0, pending: 0 });
  });

  test('concludes nothing while the log cannot be read', async () => {
    await open();
    await t.report(await t.hold(newPayer()), ABORTED, t.standIn.charge({ usage: CUT_SHORT }).requestId);
    t.clock.ms += 3_600_000;
    const locked = await t.replica({ NINEGATE_NEWAPI_ACCESS_TOKEN: 'expired' });
    await expect(locked.gateway!.reconcile()).rejects.toThrow('new-api refused GET /api/log/self');
    expect(await quotas()).toEqual({ cost: 0, estimated: 0, pending: 975 });
  });

  test('keeps a call with a lost response pending until finance names its row', async () => {
    await open();
    const payer = newPayer();
    const lost = await t.hold(payer);
    const { requestId } = t.standIn.charge({ usage: CUT_SHORT });
    await t.report(lost, ABORTED);
    await t.reconcileAfter(60);
    expect(await t.outcome(lost)).toBe('missing');
    expect(await quotas(payer)).toMatchObject({ cost: 0, pending: 975 });

    await t.ledger.differences.rule(lost.attemptId, { note: 'Same second, same size', requestId });
    const neverArrived = await t.hold(payer);
    await t.report(neverArrived, ABORTED);
    await t.reconcileAfter(60);
    expect(await t.outcome(neverArrived)).toBe('uncharged');
    expect([await quotas(payer), await quotas()]).toEqual(Array(2).fill({ cost: 150, estimated: 0, pending: 0 }));
    expect(await t.differences()).toEqual([]);
  });

  test("leaves out the rows of the user's other tokens when the shared key is named", async () => {
    await open({ NINEGATE_NEWAPI_TOKEN_NAME: 'shared' });
    t.standIn.tokens.push({ id: 2, name: 'chat', key: 'chat', used_quota: 0 });
    t.standIn.charge({ usage: USAGE, key: 'sk-chat' });
    t.standIn.charge({ usage: CUT_SHORT });
    await t.reconcileAfter(11);
    expect((await quotas()).cost).toBe(150);
  });

  test('keeps the prices, quota unit and exchange rate that were in force', async () => {
    await open();
    const payer = newPayer();
    const call = async () => t.report(await t.hold(payer), completed(), t.standIn.charge({ usage: USAGE }).requestId);
    await call();
    Object.assign(t.standIn.status, { quota_per_unit: 1_000_000, usd_exchange_rate: 7 });
    t.standIn.groupRatio = 3;
    await t.ledger.gateway!.refreshPrices();
    await call();
    await t.reconcileAfter(1);
    expect((await t.costs({})).total.cost).toEqual({ quota: 319 + 957, usd: 0.001595, cny: 0.0113564 });
    expect(await t.differences()).toEqual([]);
  });

  test('reserves by a ceiling where the price cannot be worked out, and otherwise refuses', async () => {
    await open({ NINEGATE_NEWAPI_PRICE_CEILINGS: '{"tiered":{"input":2,"output":4}}' });
    expect((await t.hold(newPayer(), { model: 'flat' })).ceilingQuota).toBe(1000);
    const tiered = await t.hold(newPayer(), { model: 'tiered' });
    const { requestId, quota } = t.standIn.charge({ model: 'tiered', usage: USAGE });
    await t.report(tiered, completed(), requestId);
    expect([tiered.ceilingQuota, await quotas()]).toEqual([4000, { cost: 0, estimated: 0, pending: 1792 }]);
    await t.reconcileAfter(1);
    expect([await t.outcome(tiered), (await quotas()).cost]).toEqual(['matched', quota]);

    t.standIn.hidesPrices = true;
    await expect(t.ledger.gateway!.refreshPrices()).rejects.toThrow('pricing is disabled');
    expect((await t.hold(newPayer())).ceilingQuota).toBe(975);
    t.clock.ms += 86_400_000;
    expect((await t.hold(newPayer(), { model: 'tiered' })).ceilingQuota).toBe(4000);
    expect(await t.ledger.holds.reserve(attempt(newPayer()))).toMatchObject({ kind: 'refused', cause: 'price' });
  });
});

describe('with a token for each game', () => {
  async function open(mostTokens: number) {
    t = await openTestLedger({ newApi: true, env: { NINEGATE_NEWAPI_GAME_TOKENS: String(mostTokens) } });
    await t.ledger.gateway!.restock();
  }

  test('stays within its count with one reveal, stores keys encrypted, and falls back on the shared key', async () => {
    await open(2);
    const payers = [newPayer(), newPayer(), newPayer()];
    const keys = [];
    for (const payer of [...payers, payers[0]!]) keys.push((await t.hold(payer)).apiKey);
    await t.ledger.gateway!.restock();
    expect(keys).toEqual([expect.stringMatching(/^sk-/), expect.stringMatching(/^sk-/), undefined, keys[0]]);
    expect(keys[1]).not.toBe(keys[0]);
    expect([t.standIn.tokens.length, t.standIn.served.reveals]).toEqual([3, 1]);
    expect(JSON.stringify(await t.database.query('SELECT * FROM ledger_tokens'))).not.toContain(keys[0]!.slice(3));
  });

  test('makes no token twice when a reveal is rate-limited, and uses what it got when slots run out', async () => {
    t = await openTestLedger({ newApi: true, env: { NINEGATE_NEWAPI_GAME_TOKENS: '5' } });
    t.standIn.limits.reveals.requests = 0;
    t.standIn.limits.tokens = 4;
    await expect(t.ledger.gateway!.restock()).rejects.toThrow('rate limit');
    t.standIn.limits.reveals.requests = 20;
    await expect(t.ledger.gateway!.restock()).rejects.toThrow('最大令牌');
    expect(t.standIn.tokens).toHaveLength(4);
    expect((await t.hold(newPayer())).apiKey).toBeDefined();
  });

  test('goes on with the shared key when its tokens were stored under another secret', async () => {
    await open(1);
    const rotated = await t.replica({ NINEGATE_SECRET: 'another secret'.repeat(3) });
    expect(await rotated.holds.reserve(attempt(newPayer()))).toMatchObject({ kind: 'held', apiKey: undefined });
    await t.reconcileAfter(71);
    expect(t.standIn.tokens[1]!.deleted).toBe(true);
  });

  test('attributes a lost response to its run, and moves the row if another call claims it later', async () => {
    await open(1);
    const first = newPayer();
    const second = { ...first, runId: newPayer().runId };
    const [lost, slow] = [await t.hold(first), await t.hold(second, { timeoutMs: 3_600_000 })];
    const { requestId } = t.standIn.charge({ key: lost.apiKey, usage: USAGE });
    await t.report(lost, ABORTED);
    await t.reconcileAfter(11);
    expect([await t.outcome(lost), await quotas(first)]).toEqual([
      'gateway-only',
      { cost: 319, estimated: 0, pending: 0 },
    ]);

    await t.report(slow, completed(), requestId);
    await t.reconcileAfter(11);
    expect([await t.outcome(lost), await t.outcome(slow)]).toEqual(['uncharged', 'matched']);
    expect([(await quotas(first)).cost, (await quotas(second)).cost]).toEqual([0, 319]);
  });

  test('books no stray row on an open call, which keeps its hold and can be asked for again', async () => {
    await open(1);
    const payer = newPayer();
    const request = attempt(payer);
    const hold = await t.ledger.holds.reserve(request);
    t.standIn.charge({ key: hold.apiKey, usage: USAGE });
    await t.reconcileAfter(11);
    expect(await t.outcome(hold)).toBe('held');
    expect(await t.ledger.holds.reserve(request)).toEqual(hold);

    await t.report(hold, completed(), t.standIn.charge({ key: hold.apiKey, usage: USAGE }).requestId);
    await t.reconcileAfter(11);
    expect([await t.outcome(hold), (await quotas({ gameId: payer.gameId })).cost]).toEqual(['matched', 638]);
  });

  test("books the row of a caller that died unheard on its run, once the call's hold expires", async () => {
    await open(1);
    const payer = newPayer();
    const hold = await t.hold(payer);
    t.standIn.charge({ key: hold.apiKey, usage: USAGE });
    await t.reconcileAfter(900);
    await t.ledger.books.expireHolds();
    await t.reconcileAfter(1);
    expect([await t.outcome(hold), await quotas(payer)]).toEqual([
      'gateway-only',
      { cost: 319, estimated: 0, pending: 0 },
    ]);
  });

  test("closes an idle game against its token's used_quota, frees the slot, and stays exact after a late report", async () => {
    await open(1);
    const payer = newPayer();
    const [seen, rowless] = [await t.hold(payer), await t.hold(payer)];
    await t.report(seen, completed(), t.standIn.charge({ key: seen.apiKey, usage: USAGE }).requestId);
    const { requestId } = t.standIn.charge({ key: seen.apiKey, usage: USAGE, rowLateMs: Infinity });
    await t.report(rowless, undefined, requestId);
    t.clock.ms += 900_000;
    await t.ledger.books.expireHolds();
    await t.reconcileAfter(60);
    await t.reconcileAfter(1);

    const ofGame = { gameId: payer.gameId };
    expect(t.standIn.tokens[1]).toMatchObject({ used_quota: 638, deleted: true });
    expect(await quotas(ofGame)).toEqual({ cost: 638, estimated: 0, pending: 0 });
    expect(await t.differences()).toMatchObject([{ kind: 'gateway-only', ...ofGame, difference: { quota: 319 } }]);
    expect((await t.ledger.gameBooks(payer.gameId)).tokens).toMatchObject([{ usedQuota: 638 }]);

    await t.report(rowless, completed());
    await t.reconcileAfter(11);
    expect((await quotas(ofGame)).cost).toBe(638);
    expect(await t.differences()).toMatchObject([{ kind: 'missing' }]);

    await t.ledger.gateway!.restock();
    expect((await t.hold(payer)).apiKey).toBe(`sk-${t.standIn.tokens[2]!.key}`);
  });
});
