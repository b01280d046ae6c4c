import { VERIFY_QUEUE } from '@ninegate/contracts';
import { MAX_FRUITLESS_CLAIMS } from '@ninegate/runs';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { provideServer, wantedDatabase } from '../../apps/cli/src/programs/servers.js';
import { expectBooksToMatch, expectOneWholeReply, follow } from '../support/following.js';
import { descendantsOf } from '../support/process-tree.js';
import { hasS3Server } from '../support/s3-server.js';
import { barrier, call, hang, httpError, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

const APPS = ['gateway', 'studio-team', 'writer', 'cost-ledger', 'verifier'];
const SEED = Number(process.env.FAULT_SEED ?? 1);
const PATIENCE = { timeout: 120_000, interval: 100 };
const MINUTE_MS = 60_000;

const shuffled = (items, salt) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed: SEED * 100 + salt, numRuns: 1 })[0];

/** By brief, so that runs can go side by side. */
const scripts = new Map();

let model, stack, redis;
beforeAll(async () => {
  model = await startScriptedModel((request) => {
    const [, script] = [...scripts].find(([brief]) => request.text.includes(brief));
    return script[request.agent](request);
  });
  // The other tests run on MySQL and a folder, so these take MariaDB and S3 wherever they can be had.
  const { NINEGATE_LOCAL_DATABASE: chosen, NINEGATE_TEST_STORE: store } = process.env;
  const [hasMariadb, hasS3] = await Promise.all([
    chosen || provideServer(wantedDatabase('mariadb'), process.env, console.error).then(Boolean, () => false),
    store ? store === 's3' : hasS3Server(),
  ]);
  stack = await startStack({
    ownServers: true,
    onS3: hasS3,
    env: {
      ...runs.modelSettings(model),
      NINEGATE_LOCAL_DATABASE: chosen ?? (hasMariadb ? 'mariadb' : ''),
      NINEGATE_LEASE_S: '3',
      NODE_OPTIONS: `--import=${new URL('../support/skip-waits.js', import.meta.url).href}`,
    },
  });
  redis = new Redis(stack.env.NINEGATE_REDIS_URL, { maxRetriesPerRequest: null }).on('error', () => {});
});
afterAll(async () => {
  redis?.disconnect();
  await stack?.stop();
  await model.close();
});

const turnOf = ({ messages }) => messages.filter(({ role }) => role === 'assistant').length;
const busywork = (subject) => call('TaskCreate', { subject, description: 'Busywork' });
const byTurn = (replies) => (request) => replies[turnOf(request)];

async function start(text, script, options = {}) {
  scripts.set(text, { leader: byTurn(runs.newGame().leader), judge: runs.judge, ...script });
  const { runId } = await stack.client.startRun({ body: { text, options } });
  const requests = (agent?) =>
    model.requests.filter((one) => one.text.includes(text) && one.agent === (agent ?? one.agent));
  return { runId, requests, followed: follow(stack, runId) };
}

/** Nothing that the process has started may outlive what `end` does to it. */
async function leavingNothing(pid, end) {
  const orphans = descendantsOf(pid).map(({ id }) => id);
  await end();
  await vi.waitFor(() => expect(descendantsOf(0).filter(({ id }) => orphans.includes(id))).toEqual([]), PATIENCE);
}

/** `kill -9`, and a new process. */
const crash = (name) => leavingNothing(stack.pid(name), () => stack.restart(name));

const ofVerifier = (flag) => descendantsOf(stack.pid('verifier')).filter(({ command }) => command.includes(flag));

const untilPlaying = () =>
  vi.waitUntil(
    async () =>
      (await redis.llen(`${stack.env.NINEGATE_REDIS_PREFIX}:${VERIFY_QUEUE}:active`)) > 0 &&
      ofVerifier('--type=renderer').some(({ state }) => state.startsWith('R')),
    PATIENCE,
  );

async function skippedMs() {
  const waits = (await stack.logs('writer')).matchAll(/^Skipped a wait of (\d+)/gm);
  return [...waits].reduce((sum, [, ms]) => sum + Number(ms), 0);
}

async function expectOneEnd({ followed, requests }, ending) {
  const { result, events } = await followed;
  expect(result).toMatchObject(ending);
  expectOneWholeReply(events);
  expect(model.faults).toEqual([]);
  for (const agent of ['leader', 'writer']) {
    // Once a reply is committed and built on, it is never asked for again.
    const turns = requests(agent).map(turnOf);
    expect(turns).toEqual(turns.toSorted((a, b) => a - b));
  }
  return JSON.stringify(events);
}

async function expectNothingLost(run, ending) {
  const told = await expectOneEnd(run, ending);
  const { calls } = await expectBooksToMatch(stack, run.runId, run.requests());
  expect(calls).toBeGreaterThanOrEqual(run.requests().filter(({ abandoned }) => !abandoned).length);
  return told;
}

const delivered = (rounds) => ({ status: 'delivered', version: 1, rounds });
const outOfRounds = (rounds) => ({ status: 'stopped', reason: 'steps', rounds });

it('takes runs in the studio, in the writer and in a verdict through kill -9 of each app, and of all at once', async () => {
  const held = barrier(2);
  const search = (text) => call('search_files', { text });
  const designing = await start(
    'Crash while I am designed',
    { leader: byTurn([runs.chooseTemplate, held.hold(runs.conclude())]), writer: byTurn([search('Hen House')]) },
    { maxRounds: 1 },
  );
  const writing = await start(
    'Crash while I am written',
    { writer: byTurn([runs.writePlainGame(), held.hold(search('every morning'))]) },
    { maxRounds: 2 },
  );
  await held.reached;
  const playing = await start('Crash while I am played', { writer: byTurn([[runs.writePlainGame(), runs.finish]]) });

  await untilPlaying();
  // That holds the verdict in hand for as long as it takes to kill the other four.
  stack.freeze('verifier');
  for (const app of [...shuffled(APPS.slice(0, -1), 0), 'verifier']) await crash(app);
  await untilPlaying();
  await Promise.all(APPS.map(crash));
  held.open();

  expect(await expectNothingLost(designing, outOfRounds(1))).toContain('design/overview.md:1');
  expect(await expectNothingLost(writing, outOfRounds(2))).toMatch(/src\/main.ts:\d+:[^"]*Fresh every morning/);
  await expectNothingLost(playing, delivered(1));
  expect(playing.requests('writer')).toHaveLength(1);
  for (const run of [designing, writing]) expect(run.requests().some(({ abandoned }) => abandoned)).toBe(true);
});

it('delivers a run through the loss of Redis, the database, the blob store, the provider and Chromium', async () => {
  let overloadedUntilMs = 0;
  const faults = {
    async restartRedis(open) {
      await stack.kill('redis');
      open();
      await stack.restart('redis');
    },
    async emptyRedis(open) {
      await redis.flushall();
      open();
    },
    async restartDatabase(open) {
      await stack.kill('mysql');
      open();
      await stack.restart('mysql');
    },
    async failBlobStore(open) {
      const { symptom, mend } = await stack.breakStore();
      open();
      await expect.poll(() => stack.logs('writer'), PATIENCE).toContain(symptom);
      await mend();
    },
    async overloadProvider(open) {
      overloadedUntilMs = (await skippedMs()) + 5 * MINUTE_MS;
      open();
    },
  };
  const last = barrier();
  const steps = shuffled(Object.keys(faults), 2).map((name) => ({ name, held: barrier() }));
  const work = (name) =>
    name === 'failBlobStore' ? call('write_file', { path: 'notes.md', content: name }) : busywork(name);
  const replies = [
    ...steps.map(({ name, held }) => held.hold(work(name))),
    last.hold([runs.writePlainGame(), runs.finish]),
  ];
  let refusals = 0;
  const run = await start('Survive outages', {
    writer: async (request) =>
      (await skippedMs()) < overloadedUntilMs ? httpError(refusals++ % 2 ? 529 : 429) : replies[turnOf(request)],
  });

  for (const { name, held } of steps) {
    await held.reached;
    await faults[name](() => held.open());
  }
  await last.reached;
  last.open();
  await untilPlaying();
  // Debian starts the browser through a shell script, which has the same arguments.
  const browser = ofVerifier('--remote-debugging-pipe').findLast(({ command }) => !command.includes('--type='));
  await leavingNothing(browser.id, () => process.kill(browser.id, 'SIGKILL'));

  await expectNothingLost(run, delivered(steps.length + 1));
  expect(refusals).toBeGreaterThan(5);
  expect(run.requests('writer').at(-1).text).not.toMatch(/ENOTDIR|ECONN|Scripted failure/);
});

it('stops a run, with nothing charged, once the provider has refused it for over six minutes', async () => {
  const before = await skippedMs();
  const run = await start('Wait in vain', { writer: () => httpError(529, 'Overloaded') });
  await expectNothingLost(run, {
    status: 'stopped',
    reason: 'provider',
    message: expect.stringContaining('Overloaded'),
  });
  expect((await skippedMs()) - before).toBeGreaterThan(6 * MINUTE_MS);
});

// These two go side by side, once the first run has no more need of the studio.
const frozen = barrier();

it.concurrent(
  'refuses the step of a writer that was frozen past its lease, and drains one that is told to stop',
  async () => {
    const draining = barrier();
    const firstReplies = [
      frozen.hold(busywork('From the frozen writer')),
      draining.hold(busywork('From its successor')),
    ];
    const run = await start(
      'Survive a freeze',
      { writer: (request) => (turnOf(request) === 0 ? firstReplies.shift() : call('TaskList')) },
      { maxRounds: 2 },
    );

    await frozen.reached;
    stack.freeze('writer');
    frozen.open();
    await stack.scale('writer', 2);
    await draining.reached;
    stack.thaw('writer');
    const drained = stack.kill('writer-2', 'SIGTERM');
    await vi.waitUntil(
      async () => (await fetch(new URL('/readyz', stack.healthUrl('writer-2')))).status === 503,
      PATIENCE,
    );
    draining.open();
    await drained;

    const told = await expectOneEnd(run, outOfRounds(2));
    expect(told).toContain('From its successor');
    expect(told).not.toContain('From the frozen writer');
    expect(run.requests('writer').map(turnOf)).toEqual([0, 0, 1]);
    const booked = async () => (await stack.finance.costs({ runId: run.runId })).total.calls;
    await vi.waitFor(async () => expect(await booked()).toBe(run.requests().length), PATIENCE);
  },
);

it.concurrent('ends, with a reason, a run whose job takes down every process that takes it', async () => {
  await frozen.reached;
  const run = await start('Crash every time', { leader: hang });
  let hasEnded = false;
  void run.followed.then(() => (hasEnded = true));
  for (let asked = 0; ;) {
    await vi.waitUntil(() => hasEnded || run.requests().length > asked, PATIENCE);
    if (hasEnded) break;
    asked = run.requests().length;
    await crash('studio-team');
  }
  const message = `The studio failed ${MAX_FRUITLESS_CLAIMS} times at the same step. Its log has the cause.`;
  await expectOneEnd(run, { status: 'failed', reason: 'internal', message });
  // The first process committed the opening message, so its claim was not fruitless.
  expect(run.requests()).toHaveLength(1 + MAX_FRUITLESS_CLAIMS);
});
