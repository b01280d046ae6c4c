import { quotaOf } from '@ninegate/platform';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { attempt, completed, newPayer, openTestLedger, type TestLedger } from '../../test/test-ledger.js';

let t: TestLedger;
beforeAll(async () => {
  t = await openTestLedger({
    env: { NINEGATE_TIME_ZONE: 'Asia/Shanghai', NINEGATE_MODEL_PRICES: '{"own":{"input":1,"output":2}}' },
  });
});
afterAll(() => t.dispose());

const reserve = (...args: Parameters<typeof attempt>) => t.ledger.holds.reserve(attempt(...args));

test('holds the worst case under the default budget, and then books the usage as an estimate', async () => {
  const payer = newPayer();
  const hold = await t.hold(payer);
  expect(hold).toMatchObject({
    maxTokens: 1000,
    ceilingQuota: 900,
    run: { spentUsd: 0, heldUsd: 0.0018, limitUsd: 5 },
  });

  await t.report(hold, completed());
  const { total } = await t.costs({ gameId: payer.gameId });
  expect(total.cost).toEqual({ quota: 319, usd: 0.000638, cny: 0.0046574 });
  expect(total.estimated).toEqual(total.cost);
  expect((await t.ledger.budgets.balances(payer)).tenant).toMatchObject({ spentUsd: 0.000638, heldUsd: 0 });
});

test('shrinks max_tokens to what is left, and refuses below the floor', async () => {
  expect(await reserve(newPayer(), { runBudgetUsd: 0.0012 })).toMatchObject({ maxTokens: 500, ceilingQuota: 600 });
  expect(await reserve(newPayer(), { runBudgetUsd: 0.0008 })).toMatchObject({ kind: 'refused', cause: 'run' });
});

test('makes a call wait when only another hold is in its way', async () => {
  const payer = newPayer();
  const first = await t.hold(payer, { runBudgetUsd: 0.002 });
  expect(await reserve(payer, { runBudgetUsd: 0.002 })).toEqual({ kind: 'wait', scope: 'run' });
  await t.report(first, { kind: 'rejected' });
  expect(await reserve(payer, { runBudgetUsd: 0.002 })).toMatchObject({ kind: 'held', maxTokens: 1000 });
});

test("counts a dead caller's hold as spent, and takes its real usage if that comes after all", async () => {
  const payer = newPayer();
  const dead = await t.hold(payer, { runBudgetUsd: 0.002, timeoutMs: 1000 });
  t.clock.ms += 1000;
  await t.ledger.books.expireHolds();
  expect((await t.ledger.budgets.balances(payer)).run).toMatchObject({ spentUsd: 0.0018, heldUsd: 0 });
  expect(await reserve(payer, { runBudgetUsd: 0.002 })).toMatchObject({ kind: 'refused', cause: 'run' });

  await t.report(dead, completed());
  const { entries } = await t.ledger.gameBooks(payer.gameId);
  expect(entries.map(({ reason, quota }) => [reason, quota])).toEqual([
    ['expired', 900],
    ['completed', 319 - 900],
  ]);
});

test('never takes a reply with no usage for free', async () => {
  const payer = newPayer();
  await t.report(await t.hold(payer), completed({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }));
  expect((await t.costs({ gameId: payer.gameId })).total.cost.quota).toBe(900);
});

test('books an attempt once, however often and wherever it arrives', async () => {
  const request = attempt(newPayer());
  const replicas = [t.ledger, await t.replica(), await t.replica()];
  const holds = await Promise.all(replicas.map((ledger) => ledger.holds.reserve(request)));
  expect(holds).toEqual([holds[0], holds[0], holds[0]]);
  await expect(t.ledger.holds.reserve({ ...request, stage: 'studio' })).rejects.toThrow('another call');

  const { attemptId, gameId } = request;
  await Promise.all(replicas.map((ledger) => ledger.receive({ kind: 'call', attemptId, ending: completed() })));
  expect((await t.ledger.gameBooks(gameId)).entries).toHaveLength(1);
  await expect(t.ledger.holds.reserve(request)).rejects.toThrow('is over');
});

test('calls no model without a price, and a recording even with no money', async () => {
  expect(await reserve(newPayer(), { model: 'constructor' })).toMatchObject({ kind: 'refused', cause: 'price' });
  expect(await reserve(newPayer(), { model: 'own' })).toMatchObject({ ceilingQuota: 2000 });
  expect(await reserve(newPayer(), { model: 'recording', runBudgetUsd: 0 })).toMatchObject({
    ceilingQuota: 0,
    maxTokens: 1000,
  });
});

test("lets a caller lower its run's budget but not raise one that finance set", async () => {
  const payer = newPayer();
  await t.ledger.budgets.set({ subject: { scope: 'run', runId: payer.runId }, limitUsd: 2 });
  expect((await t.hold(payer, { runBudgetUsd: 50 })).run.limitUsd).toBe(2);
  expect((await t.hold(payer, { runBudgetUsd: 1 })).run.limitUsd).toBe(1);
});

test("renews a tenant's budget at the month's start in the ledger's time zone", async () => {
  const payer = newPayer();
  await t.ledger.budgets.set({ subject: { scope: 'tenant', tenantId: payer.tenantId }, limitUsd: 0.002 });
  t.clock.ms = Date.parse('2027-03-31T23:59:59+08:00');
  await t.report(await t.hold(payer), { kind: 'aborted' });
  expect(await reserve(newPayer(payer.tenantId))).toMatchObject({ kind: 'refused', cause: 'tenant' });
  t.clock.ms += 1000;
  expect(await reserve(newPayer(payer.tenantId))).toMatchObject({ kind: 'held' });
});

test('never admits spending past any limit, with concurrent callers on three replicas', async () => {
  const replicas = [t.ledger, await t.replica(), await t.replica()];
  const limitMicros = fc.integer({ min: 2000, max: 60_000 });
  const share = fc.constantFrom(1, 1, 0.5, 0.05);
  const call = fc.record({
    inputTokens: fc.integer({ min: 1, max: 8000 }),
    maxTokens: fc.integer({ min: 1, max: 4000 }),
    used: share,
    cached: share,
    fate: fc.constantFrom('completed', 'completed', 'aborted', 'rejected'),
  });
  const caller = fc.record({ run: fc.nat(5), calls: fc.array(call, { minLength: 2, maxLength: 6 }) });
  const limits = fc.record({ run: limitMicros, game: limitMicros, user: limitMicros, tenant: limitMicros });
  const seen = new Set<string>();

  const property = fc.asyncProperty(
    limits,
    fc.array(caller, { minLength: 8, maxLength: 16 }),
    async (limit, callers) => {
      const games = [0, 1, 2]
        .map(() => newPayer())
        .map((game, index, [first]) => ({ ...game, tenantId: first!.tenantId, userId: `user-${index % 2}` }));
      const runs = [0, 1, 2, 3, 4, 5].map((index) => ({ ...games[index % 3]!, runId: newPayer().runId }));
      const scopes = ['game', 'user', 'tenant'] as const;
      await Promise.all(
        games.flatMap((game) =>
          scopes.map((scope) => t.ledger.budgets.set({ subject: { ...game, scope }, limitUsd: limit[scope] / 1e6 })),
        ),
      );

      // What a provider would really have charged, kept apart from the ledger.
      const charged = new Map<string, number>();
      await Promise.all(
        callers.map(async ({ run, calls }, index) => {
          const payer = runs[run]!;
          for (const [step, { inputTokens, maxTokens, used, cached, fate }] of calls.entries()) {
            const replica = (offset: number) => replicas[(index + step + offset) % 3]!;
            const request = attempt(payer, { inputTokens, maxTokens, minTokens: 100, runBudgetUsd: limit.run / 1e6 });
            const hold = await replica(0).holds.reserve(request);
            seen.add(
              hold.kind === 'refused'
                ? hold.cause
                : hold.kind === 'held' && hold.maxTokens < maxTokens
                  ? 'shrunk'
                  : hold.kind,
            );
            if (hold.kind !== 'held') continue;

            const cacheRead = Math.floor(inputTokens * (1 - cached));
            const usage = {
              input: inputTokens - cacheRead,
              cacheRead,
              cacheWrite: 0,
              output: Math.ceil(hold.maxTokens * used),
            };
            const micros = fate === 'rejected' ? 0 : quotaOf(hold.tariff, usage) * 2;
            const names = { run: payer.runId, game: payer.gameId, user: payer.userId, tenant: payer.tenantId };
            for (const scope of ['run', ...scopes] as const) {
              charged.set(names[scope], (charged.get(names[scope]) ?? 0) + micros);
              expect(charged.get(names[scope])).toBeLessThanOrEqual(limit[scope]);
            }
            await replica(1).receive({
              kind: 'call',
              attemptId: hold.attemptId,
              ending: fate === 'completed' ? completed(usage) : { kind: fate },
            });
          }
        }),
      );
      expect((await t.ledger.budgets.balances(runs[0]!)).tenant.heldUsd).toBe(0);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 20, endOnFailure: true });
  expect([...seen].toSorted()).toEqual(['game', 'held', 'run', 'shrunk', 'tenant', 'user', 'wait']);
});
