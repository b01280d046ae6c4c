import { fork } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { GATE_VERSION, newId, VERIFY_QUEUE, type VerifyInputs } from '@ninegate/contracts';
import { CannotJudgeError, findChromium, readProjectFolder } from '@ninegate/harness';
import { Queues, serviceContext } from '@ninegate/platform';
import { VERIFY_FOLDERS, VerifyClient } from '@ninegate/verification';
import { blobKey, BlobStore, hashOf, openObjectStore, saveSnapshot, textOf } from '@ninegate/workspace';
import { expect, onTestFinished, test } from 'vitest';
import { freshServers } from '../../../test/support/servers.js';
import { startVerifier } from './start-verifier.js';

const PATIENT = { timeout: 120_000 };
const PICTURE = Buffer.from('a picture');
const signal = new AbortController().signal;

function judgement({ mode, seed }) {
  const screenshots = [{ label: 'title', atMs: 0, hash: hashOf(PICTURE), mediaType: 'image/png' }];
  const lists = { gates: [], requirements: [], scenarios: [], neverHappened: [], notes: [], curves: [] };
  const verdict = { passed: true, mode, seed, gateVersion: GATE_VERSION, traceHash: '', screenshots, ...lists };
  return {
    verdict: { ...verdict, timing: { wallMs: 1, gameMs: 1 } },
    artifacts: new Map([[hashOf(PICTURE), PICTURE]]),
  };
}

async function setUp() {
  const servers = await freshServers();
  const { NINEGATE_REDIS_URL, NINEGATE_REDIS_PREFIX } = servers.env;
  // All that a verifier is told.
  const verifierEnv = {
    NINEGATE_REDIS_URL,
    NINEGATE_REDIS_PREFIX,
    NINEGATE_LOG_LEVEL: 'error',
    NINEGATE_VERIFIER_CONCURRENCY: '1',
  };
  const { settings, log } = serviceContext('test', servers.env);
  const queues = new Queues(settings, log);
  const objects = await openObjectStore(settings);
  const closers = [];
  onTestFinished(async () => {
    for (const close of closers.reverse()) await close();
    await queues.close();
    await servers.dispose();
  });

  const plays = [];
  const ledger = { recordVerifierTime: async (play) => void plays.push(play) };
  function newClient(timing?) {
    const client = new VerifyClient(queues, new BlobStore(objects), ledger, timing);
    closers.push(() => client.onApplicationShutdown());
    return client;
  }
  const snapshotOf = (files) => saveSnapshot(new BlobStore(objects), files);
  const base = { gameId: newId(), snapshotHash: await snapshotOf(new Map([['src/鹅.ts', Buffer.from('honk')]])) };

  return {
    home: servers.env.NINEGATE_HOME,
    queue: queues.queue(VERIFY_QUEUE),
    objects,
    plays,
    newClient,
    snapshotOf,
    inputs: (changes: Partial<VerifyInputs> = {}): VerifyInputs => ({ ...base, mode: 'quick', seed: 1, ...changes }),
    /** A verifier in this process, whose play is scripted. */
    async verifier(play = async (request) => judgement(request), env = {}) {
      const seen = { requests: [], starts: 0, closes: 0 };
      const app = await startVerifier(serviceContext('verifier', { ...verifierEnv, ...env }), async () => {
        seen.starts += 1;
        return {
          verify: (request) => (seen.requests.push(request), play(request)),
          close: async () => void (seen.closes += 1),
        };
      });
      closers.push(() => app.close());
      return seen;
    },
    async process(env = {}) {
      const child = fork('src/main.ts', {
        cwd: fileURLToPath(new URL('..', import.meta.url)),
        execArgv: ['--conditions=ninegate-source', '--import=tsx'],
        env: { PATH: process.env.PATH, HOME: process.env.HOME, ...verifierEnv, NINEGATE_LEASE_S: '4', ...env },
      });
      const exit = once(child, 'exit');
      closers.push(() => (child.kill('SIGTERM'), exit));
      expect(await Promise.race([once(child, 'message'), exit])).toContain('ready');
      return { child, exit };
    },
    async emptyRedis() {
      await queues.redis.unlink(await queues.redis.keys(`${NINEGATE_REDIS_PREFIX}:*`));
    },
  };
}

/** A scripted play that stops inside each job until it is let go. */
function heldPlay() {
  const gate = new EventEmitter();
  let isOpen = false;
  return {
    play: async (request) => (isOpen || (await once(gate, 'open')), judgement(request)),
    open: () => ((isOpen = true), gate.emit('open')),
  };
}

test('plays the same inputs once, for callers who give up, come together or come later', async () => {
  const t = await setUp();
  const held = heldPlay();
  const seen = await t.verifier(held.play);
  const inputs = t.inputs({ previousSave: { storage: { a: '1', b: '2' }, state: null } });
  const billTo = { tenantId: 't', userId: 'u' };

  const dying = new AbortController();
  const abandoned = t
    .newClient()
    .verify(inputs, { signal: dying.signal, onStarted: () => dying.abort(new Error('gone')) });
  await expect(abandoned).rejects.toThrow('gone');
  const together = Promise.all([1, 2].map(() => t.newClient().verify(inputs, { signal, billTo })));
  held.open();
  const [first, second] = await together;
  await t.emptyRedis();
  const reordered = t.inputs({ previousSave: { state: null, storage: { b: '2', a: '1' } } });
  expect([second, await t.newClient().verify(reordered, { signal, billTo })]).toEqual([first, first]);

  expect(seen.requests).toHaveLength(1);
  expect([textOf(seen.requests[0].files.get('src/鹅.ts')), seen.requests[0].previousSave]).toEqual([
    'honk',
    inputs.previousSave,
  ]);
  expect([t.plays.length, new Set(t.plays.map(({ playId }) => playId)).size]).toEqual([3, 1]);
  expect(textOf((await t.objects.read(blobKey(hashOf(PICTURE))))!)).toBe('a picture');
  await expect.poll(async () => (await t.objects.list(VERIFY_FOLDERS.parcels).next()).value, PATIENT).toBeUndefined();
});

test('plays again for any other input, or when the files of a known verdict were cleared, with no polling', async () => {
  const t = await setUp();
  const seen = await t.verifier();
  const eventsOnly = { recheckMs: 3_600_000, yieldMs: 3_600_000 };
  const client = t.newClient(eventsOnly);
  const others = [{}, { seed: 2 }, { mode: 'full' }, { gameId: newId() }, { previousSave: { storage: {}, state: 1 } }];
  for (const changes of others) await client.verify(t.inputs(changes), { signal });
  await t.objects.remove(blobKey(hashOf(PICTURE)));
  await t.newClient(eventsOnly).verify(t.inputs(), { signal });
  expect(seen.requests).toHaveLength(6);
});

test('submits a job again when Redis is emptied', async () => {
  const t = await setUp();
  const outcome = t.newClient({ recheckMs: 50, yieldMs: 1000 }).verify(t.inputs(), { signal });
  await expect.poll(() => t.queue.count(), PATIENT).toBe(1);
  await t.emptyRedis();
  await t.verifier();
  expect((await outcome).kind).toBe('judged');
});

test('lets quick checks go ahead of a full verdict, but only for so long', async () => {
  const t = await setUp();
  const [patient, impatient] = [3_600_000, 0].map((yieldMs) => t.newClient({ recheckMs: 50, yieldMs }));
  const outcomes = [];
  async function submit(client, changes, state: 'waiting' | 'prioritized', count: number) {
    outcomes.push(client.verify(t.inputs(changes), { signal }));
    await expect.poll(async () => (await t.queue.getJobCounts(state))[state], PATIENT).toBe(count);
  }
  await submit(patient, { mode: 'full', seed: 1 }, 'prioritized', 1);
  await submit(patient, { seed: 2 }, 'waiting', 1);
  await submit(impatient, { mode: 'full', seed: 3 }, 'waiting', 2);
  await submit(patient, { seed: 4 }, 'waiting', 3);
  const seen = await t.verifier();
  await Promise.all(outcomes);
  expect(seen.requests.map(({ seed }) => seed)).toEqual([2, 3, 4, 1]);
});

test('replaces a harness that fails, gives up after three tries, and does not remember the failure', async () => {
  const t = await setUp();
  let faults = 4;
  const seen = await t.verifier(async (request) =>
    faults-- > 0 ? Promise.reject(new Error('Browser closed')) : judgement(request),
  );
  const client = t.newClient();
  expect(await client.verify(t.inputs(), { signal })).toEqual({
    kind: 'cannot-judge',
    cause: 'verifier',
    reason: 'Browser closed',
  });
  expect((await client.verify(t.inputs(), { signal })).kind).toBe('judged');
  expect([seen.starts, seen.closes]).toEqual([5, 4]);
});

test('gives up on a harness that hangs past its time, whether or not it heeds the signal', async () => {
  const t = await setUp();
  await t.verifier(() => new Promise(() => {}), { NINEGATE_VERIFIER_TIMEOUT_S: '0.05' });
  expect(await t.newClient().verify(t.inputs(), { signal })).toMatchObject({ kind: 'cannot-judge', cause: 'verifier' });
});

test('reports a project that cannot be judged, and tries it once', async () => {
  const t = await setUp();
  const seen = await t.verifier(() => Promise.reject(new CannotJudgeError('It needs three.js')));
  const outcome = await t.newClient().verify(t.inputs(), { signal });
  expect([outcome, seen.requests.length]).toEqual([
    { kind: 'cannot-judge', cause: 'project', reason: 'It needs three.js' },
    1,
  ]);
});

test('takes nothing from a verifier on trust', async () => {
  const t = await setUp();
  const forgeries = [
    (real) => ({ ...real, artifacts: new Map([[hashOf(PICTURE), Buffer.from('other bytes')]]) }),
    (real) => ({ ...real, verdict: { ...real.verdict, mode: 'types' } }),
    (real) => ({ ...real, verdict: { ...real.verdict, bundle: [{ path: '../x', hash: hashOf(PICTURE), size: 9 }] } }),
    (real) => ({ ...real, verdict: { ...real.verdict, bundle: [{ path: 'x', hash: hashOf(PICTURE), size: 1 }] } }),
  ];
  await t.verifier(async (request) => forgeries[request.seed]!(judgement(request)));
  const client = t.newClient();
  for (const seed of forgeries.keys()) {
    expect(await client.verify(t.inputs({ seed }), { signal })).toMatchObject({
      kind: 'cannot-judge',
      cause: 'verifier',
    });
  }
  expect(await t.objects.read(blobKey(hashOf(PICTURE)))).toBeUndefined();
});

test('judges a real game through a killed verifier and a killed browser, and drains on SIGTERM', async () => {
  const t = await setUp();
  const [wrapper, pidFile] = ['chromium', 'chromium.pid'].map((name) => path.join(t.home, name));
  const script = `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${findChromium(process.env.NINEGATE_CHROMIUM)}' "$@"\n`;
  await writeFile(wrapper, script, { mode: 0o755 });
  const { files } = await readProjectFolder(
    fileURLToPath(new URL('../../../test/fixtures/play/gems', import.meta.url)),
  );
  const snapshotHash = await t.snapshotOf(files);
  const client = t.newClient();
  const verify = (seed: number, onStarted: () => void) =>
    client.verify(t.inputs({ snapshotHash, seed }), { signal, onStarted });
  const passed = { kind: 'judged', verdict: { passed: true } };

  const first = await t.process({ NINEGATE_CHROMIUM: wrapper });
  const surviving = verify(1, () => first.child.kill('SIGKILL'));
  await first.exit;
  const second = await t.process({ NINEGATE_CHROMIUM: wrapper });
  const outcome = await surviving;
  expect(outcome).toMatchObject(passed);
  const page = outcome.verdict.bundle.find((file) => file.path === 'index.html');
  expect(textOf(await new BlobStore(t.objects).get(page.hash))).toContain('<script');

  // Playwright starts the browser as the leader of a process group of its own.
  const browserPid = Number(await readFile(pidFile, 'utf8'));
  expect(await verify(2, () => process.kill(-browserPid, 'SIGKILL'))).toMatchObject(passed);
  expect(Number(await readFile(pidFile, 'utf8'))).not.toBe(browserPid);

  expect(await verify(3, () => second.child.kill('SIGTERM'))).toMatchObject(passed);
  expect(await second.exit).toEqual([0, null]);
});
