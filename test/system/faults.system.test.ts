import { execFileSync } from 'node:child_process';
import { VERIFY_QUEUE } from '@ninegate/contracts';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { expectBooksToMatch, expectOneWholeReply, follow } from '../support/following.js';
import { barrier, call, httpError, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

const APPS = ['gateway', 'studio-team', 'writer', 'verifier', 'cost-ledger'];
const SEED = Number(process.env.FAULT_SEED ?? 1);
const PATIENCE = { timeout: 120_000 };

const shuffled = (items, salt) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed: SEED * 100 + salt, numRuns: 1 })[0];

let model, stack, redis;
beforeAll(async () => {
  model = await startScriptedModel();
  stack = await startStack({ ownServers: true, env: { ...runs.modelSettings(model), NINEGATE_LEASE_S: '3' } });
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

async function start(text, script) {
  model.play({ judge: runs.judge, ...script });
  model.requests.length = 0;
  const { runId } = await stack.client.startRun({ body: { text } });
  return { runId, followed: follow(stack, runId) };
}

/** Every process descended from `pid`. */
function descendantsOf(pid) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  const all = rows
    .map((row) => /(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(row))
    .map(([, id, parent, state, command]) => ({ id: +id, parent: +parent, state, command }));
  const under = (parent) => all.filter((one) => one.parent === parent).flatMap((one) => [one, ...under(one.id)]);
  return { living: all.filter(({ state }) => !state.startsWith('Z')).map(({ id }) => id), descendants: under(pid) };
}

/** `kill -9`, and a new process. Nothing that the old one started may outlive it. */
async function crash(name) {
  const orphans = descendantsOf(stack.pid(name)).descendants.map(({ id }) => id);
  await stack.restart(name);
  await expect.poll(() => descendantsOf(0).living.filter((id) => orphans.includes(id)), PATIENCE).toEqual([]);
}

const whileVerifying = () =>
  expect
    .poll(() => redis.llen(`${stack.env.NINEGATE_REDIS_PREFIX}:${VERIFY_QUEUE}:active`), { ...PATIENCE, interval: 20 })
    .toBeGreaterThan(0);

async function expectNothingLost({ runId, followed }, rounds) {
  const { result, events } = await followed;
  expect(result).toMatchObject({ status: 'delivered', version: 1, rounds });
  expectOneWholeReply(events);
  expect(model.faults).toEqual([]);
  for (const agent of ['leader', 'writer']) {
    // Once a reply is committed and built on, it is never asked for again.
    const turns = model.requestsOf(agent).map(turnOf);
    expect(turns).toEqual(turns.toSorted((a, b) => a - b));
  }
  return expectBooksToMatch(stack, runId, model.requests);
}

it('delivers a run through kill -9 of each app, in the studio, in the writer and in a verdict', async () => {
  const [designing, writing] = [barrier(), barrier()];
  const run = await start('Survive crashes', {
    leader: byTurn([runs.chooseTemplate, designing.hold(runs.conclude())]),
    writer: byTurn([runs.writeGame(), writing.hold(call('verify')), runs.finish]),
  });

  for (const [salt, held] of [designing, writing].entries()) {
    await held.reached;
    for (const app of shuffled(APPS, salt)) await crash(app);
    held.open();
  }
  await whileVerifying();
  // All at once, as when a machine goes down: one at a time would outlast the verdict.
  await Promise.all(APPS.map(crash));

  const books = await expectNothingLost(run, 3);
  // The calls that died in flight may have been charged, so they are on the books at their worst case.
  expect(model.requests.filter(({ abandoned }) => abandoned).length).toBeGreaterThanOrEqual(2);
  expect(books.calls).toBeGreaterThanOrEqual(model.requests.filter(({ abandoned }) => !abandoned).length);
});

it('delivers a run through the loss of Redis, MySQL, the blob store, the provider and Chromium', async () => {
  let refusals = [];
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
    async restartMysql(open) {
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
      refusals = [httpError(429), httpError(529)];
      open();
    },
  };
  const steps = shuffled(Object.keys(faults), 2).map((name) => ({ name, held: barrier() }));
  const work = (name) =>
    name === 'failBlobStore' ? call('write_file', { path: 'notes.md', content: name }) : busywork(name);
  const replies = [...steps.map(({ name, held }) => held.hold(work(name))), [runs.writeGame(), runs.finish]];
  const run = await start('Survive outages', {
    leader: byTurn(runs.newGame().leader),
    writer: (request) => refusals.shift() ?? replies[turnOf(request)],
  });

  for (const { name, held } of steps) {
    await held.reached;
    await faults[name](() => held.open());
  }
  await whileVerifying();
  const browser = descendantsOf(stack.pid('verifier')).descendants.find(({ command }) =>
    command.includes('--remote-debugging-pipe'),
  );
  process.kill(browser.id, 'SIGKILL');

  await expectNothingLost(run, steps.length + 1);
  expect(model.requestsOf('writer').at(-1).text).not.toMatch(/ENOTDIR|ECONN|Scripted failure/);
});

it('refuses the step of a writer that was frozen past its lease, and drains one that is told to stop', async () => {
  const [frozen, draining] = [barrier(), barrier()];
  let asked = 0;
  const run = await start('Survive a freeze', {
    leader: byTurn(runs.newGame().leader),
    writer(request) {
      if (turnOf(request) === 1) return [runs.writeGame(), runs.finish];
      return ++asked === 1
        ? frozen.hold(busywork('From the frozen writer'))
        : draining.hold(busywork('From its successor'));
    },
  });

  await frozen.reached;
  stack.freeze('writer');
  frozen.open();
  await stack.scale('writer', 2);
  await draining.reached;
  stack.thaw('writer');
  const drained = stack.kill('writer-2', 'SIGTERM');
  await expect
    .poll(async () => (await fetch(new URL('/readyz', stack.healthUrl('writer-2')))).status, PATIENCE)
    .toBe(503);
  draining.open();
  await drained;

  const { events } = await run.followed;
  expect(JSON.stringify(events)).toContain('From its successor');
  expect(JSON.stringify(events)).not.toContain('From the frozen writer');
  expect(model.requestsOf('writer').map(turnOf)).toEqual([0, 0, 1]);
  expectOneWholeReply(events);
  expect((await run.followed).result).toMatchObject({ status: 'delivered', rounds: 2 });
  await expect
    .poll(async () => (await stack.finance.costs({ runId: run.runId })).total.calls, PATIENCE)
    .toBe(model.requests.length);
});
