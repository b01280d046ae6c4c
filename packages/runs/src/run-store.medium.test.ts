import { newId, RUN_QUEUES, RunRequest } from '@ninegate/contracts';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openPlatform } from '../../../test/support/platform.js';
import * as runs from './index.js';

let platform, store;
beforeAll(async () => {
  platform = await openPlatform({ migrations: runs.RUN_MIGRATIONS });
  store = new runs.RunStore(platform.database, platform.queues);
});
afterAll(() => platform.close());

const hash = (digit) => digit.repeat(64);
const passing = (digit) => ({
  snapshotHash: hash(digit),
  verdictHash: hash('b'),
  bundleHash: hash('c'),
  entry: 'src/main.ts',
  buildProfile: 'test',
  dependencyLock: {},
  requirements: { met: 2, unmet: 0, unchecked: 1 },
});
const hint = (text) => ({ type: 'HINT_BLOCK', block_id: newId(), source: 'test', hint: text });
const delivered = { kind: 'end', ending: { status: 'delivered', message: 'Done' } };

const order = (gameId, more = {}) =>
  store.transaction((work) =>
    runs.startRun(work, { gameId, sessionId: newId(), request: RunRequest.parse({ text: '一只鹅 🪿' }), ...more }),
  );
async function started(owner = { tenantId: 't', userId: newId() }) {
  return (await order(await runs.createGame(store.sql, owner, 'Untitled'))).run;
}
async function jobOf(run) {
  const [row] = await store.sql.query('SELECT * FROM outbox WHERE runId = ?', [run.id]);
  return { runId: run.id, outboxId: row.id, priority: row.priority, queue: row.queue };
}
async function claim(run, leaseMs = 60_000) {
  const job = await jobOf(run);
  const claimed = await store.transaction((work) => runs.claimRun(work, job, leaseMs));
  return claimed && { runId: run.id, epoch: claimed.epoch };
}
const commit = (lease, step) => store.transaction((work) => runs.commitStep(work, lease, step));
const eventsOf = (run) => runs.readEvents(store.sql, run.id, 0, 1000);
const EXPIRED = -1000;

describe('the fence', () => {
  it('refuses a commit from a superseded writer, and stores none of it', async () => {
    const run = await started();
    const stale = await claim(run, EXPIRED);
    const fresh = await claim(run);
    const step = (text) => ({ checkpoint: { agent: 'writer', entries: [text] }, events: [hint(text)] });

    await expect(commit(stale, step('stale'))).rejects.toBeInstanceOf(runs.SupersededError);
    await commit(fresh, step('fresh'));

    expect(await runs.readJournal(store.sql, run.threadId, 'writer')).toEqual(['fresh']);
    expect(await runs.renewLease(store.sql, stale, 1000)).toBe(false);
  });

  it('leaves a run with its live worker when the job arrives twice', async () => {
    const run = await started();
    const claims = await Promise.all([claim(run), claim(run), claim(run)]);
    expect(claims.filter(Boolean)).toHaveLength(1);
  });

  it('lets one run at a time work on a game', async () => {
    const gameId = await runs.createGame(store.sql, { tenantId: 't', userId: 'u' }, 'Untitled');
    const outcomes = await Promise.all([order(gameId), order(gameId), order(gameId)]);
    expect(outcomes.map(({ kind }) => kind).toSorted((a, b) => a.localeCompare(b))).toEqual([
      'busy',
      'busy',
      'started',
    ]);
  });

  it('ends a run whose job takes down every worker', async () => {
    const run = await started();
    for (let crash = 0; crash < runs.MAX_FRUITLESS_CLAIMS; crash++) expect(await claim(run, EXPIRED)).toBeDefined();
    expect(await claim(run)).toBeUndefined();
    expect((await runs.findRun(store.sql, run.id)).result).toMatchObject({ status: 'failed', reason: 'internal' });
  });
});

describe('a step', () => {
  it('numbers the events of concurrent commits with no gap', async () => {
    const run = await started();
    const lease = await claim(run);
    await Promise.all(Array.from({ length: 12 }, (_, n) => commit(lease, { events: [hint(`${n}a`), hint(`${n}b`)] })));
    expect((await eventsOf(run)).map(({ seq }) => seq)).toEqual(Array.from({ length: 26 }, (_, n) => n + 1));
  });

  it('stores nothing when any part of it fails', async () => {
    const run = await started();
    const step = { checkpoint: { agent: 'writer', entries: [1] }, events: [hint('lost')], departure: delivered };
    await expect(commit(await claim(run), step)).rejects.toThrow('no passing snapshot');
    expect(await runs.readJournal(store.sql, run.threadId, 'writer')).toEqual([]);
    expect(await eventsOf(run)).toHaveLength(2);
  });

  it('keeps the order of keys in a journal', async () => {
    const run = await started();
    await commit(await claim(run), { checkpoint: { agent: 'writer', entries: [{ zebra: 1, a: '鹅' }] } });
    expect(JSON.stringify(await runs.readJournal(store.sql, run.threadId, 'writer'))).toBe('[{"zebra":1,"a":"鹅"}]');
  });
});

describe('the end of a run', () => {
  it('comes once when a cancel races a delivery', async () => {
    const run = await started();
    const lease = await claim(run);
    await Promise.allSettled([
      commit(lease, { progress: { lastPassing: passing('a') }, departure: delivered }),
      store.transaction((work) => runs.cancelRun(work, run.id)),
    ]);
    expect((await eventsOf(run)).filter(({ event }) => event.type === 'REPLY_END')).toHaveLength(1);
    expect((await jobOf(run)).queue).toBe(RUN_QUEUES.runEnded);
  });

  it('hands over a draft on a stop, and publishes only what a resumed run delivers', async () => {
    const run = await started();
    await commit(await claim(run), { progress: { lastPassing: passing('a'), rounds: 7 } });
    await store.transaction((work) => runs.cancelRun(work, run.id));
    expect(await runs.findGame(store.sql, run.gameId)).toMatchObject({ lastVersion: 1, currentVersion: undefined });

    const { run: resumed } = await order(run.gameId, { resume: true });
    expect(resumed).toMatchObject({ threadId: run.id, progress: { rounds: 0, lastPassing: passing('a') } });
    await commit(await claim(resumed), { progress: { lastPassing: passing('d') }, departure: delivered });

    expect(await runs.findGame(store.sql, run.gameId)).toMatchObject({ lastVersion: 2, currentVersion: 2 });
    expect(await order(run.gameId, { resume: true })).toEqual({ kind: 'nothing-to-resume' });
  });
});

describe('the outbox', () => {
  it('puts a job back after Redis has lost it', async () => {
    const run = await started();
    const jobId = `${run.id}-${(await jobOf(run)).outboxId}`;
    const queue = platform.queues.queue(RUN_QUEUES.studio);
    await expect.poll(() => queue.getJob(jobId)).toBeDefined();
    await queue.remove(jobId);

    await store.sweep(RUN_QUEUES.studio);
    expect((await queue.getJob(jobId)).data.runId).toBe(run.id);
  });

  it("puts a newcomer ahead of another user's backlog", async () => {
    const backlog = [];
    for (let n = 0; n < 5; n++) backlog.push(await started({ tenantId: 'busy', userId: 'greedy' }));
    const newcomer = await started({ tenantId: 'busy', userId: 'new' });
    expect((await jobOf(newcomer)).priority).toBeLessThan((await jobOf(backlog[2])).priority);
  });
});
