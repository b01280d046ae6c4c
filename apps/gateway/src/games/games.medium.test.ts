import { fileURLToPath } from 'node:url';
import { newId } from '@ninegate/contracts';
import { readProjectFolder } from '@ninegate/harness';
import { LedgerClient } from '@ninegate/platform';
import { unzipSync, zipSync } from 'fflate';
import { create } from 'fontkit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadGame } from '../../../../test/fixtures/play/games.js';
import { openGateway } from '../../../../test/support/gateway.js';
import { custom, PICTURE, round } from '../../../../test/support/worker-stand-in.js';

let gateway, api;
beforeAll(async () => {
  gateway = await openGateway();
  api = gateway.as('ann');
});
afterAll(() => gateway.close());

const text = (bytes) => Buffer.from(bytes).toString();
const FIRST = { 'index.html': 'one', 'src/鹅.ts': 'a\nb\nc\n', 'old.txt': 'gone\n', 'hen.png': '\0a' };
const SECOND = { 'index.html': 'one', 'src/鹅.ts': 'a\r\nB\r\nc\r\n', 'new.txt': 'here\n', 'hen.png': '\0b' };

describe('a game', () => {
  it('shows each version: manifest, files, source, verdict and differences', async () => {
    const { gameId } = await gateway.deliver(api, FIRST);
    await gateway.deliver(api, SECOND, gameId);
    const first = { gameId, version: 1 };

    const { project, published } = await api.getVersion(first);
    expect([project.manifest.map(({ path }) => path), published]).toEqual([Object.keys(FIRST).toSorted(), false]);
    expect(text(await api.getFile({ ...first, path: 'src/鹅.ts' }))).toBe(FIRST['src/鹅.ts']);
    const source = Object.entries(unzipSync(await api.downloadSource(first)));
    expect(Object.fromEntries(source.map(([path, bytes]) => [path, text(bytes)]))).toEqual(FIRST);

    const { verdict, pictures } = await api.getVerdict(first);
    const cover = await fetch(pictures[verdict.cover]);
    expect([cover.headers.get('content-type'), Buffer.from(await cover.arrayBuffer())]).toEqual(['image/png', PICTURE]);

    expect((await api.diffVersions({ gameId, from: 1, to: 2 })).files).toEqual([
      { path: 'hen.png', change: 'changed' },
      { path: 'new.txt', change: 'added', patch: expect.stringContaining('\n+here\n') },
      { path: 'old.txt', change: 'removed', patch: expect.stringContaining('\n-gone\n') },
      { path: 'src/鹅.ts', change: 'changed', patch: expect.stringContaining('\n a\n-b\n+B\n c\n') },
    ]);
    expect(await api.listVersions({ gameId, limit: 1 })).toMatchObject({ versions: [{ version: 2 }], next: 2 });
    expect(await api.listVersions({ gameId, after: 2 })).toMatchObject({ versions: [{ version: 1 }], next: null });
  });

  it('rolls back, forks, locks files and is deleted', async () => {
    const { gameId, playUrl } = await gateway.deliver(api, FIRST);
    await gateway.deliver(api, SECOND, gameId);
    expect(await api.rollBack({ gameId, body: { version: 1 } })).toMatchObject({
      version: 3,
      published: true,
      playUrl,
    });
    await api.updateGame({ gameId, body: { title: '大鹅 🪿', lockedFiles: ['src/鹅.ts'] } });
    const fork = await api.forkGame({ gameId, body: { version: 2 } });
    expect(fork).toMatchObject({ title: '大鹅 🪿', publishedVersion: 1, lockedFiles: ['src/鹅.ts'] });

    const { runId } = await api.startRun({ body: { gameId, text: 'More' } });
    await expect(api.rollBack({ gameId, body: { version: 2 } })).rejects.toThrow(runId);
    await expect(api.startRun({ body: { gameId, text: 'Yet more' } })).rejects.toMatchObject({ status: 409 });
    await api.deleteGame({ gameId });

    expect(await gateway.store.sql.query('SELECT status FROM runs WHERE id = ?', [runId])).toEqual([
      { status: 'stopped' },
    ]);
    await expect(api.getRun({ runId })).rejects.toMatchObject({ status: 404 });
    expect((await api.listRuns()).runs.map((run) => run.gameId)).not.toContain(gameId);
    expect((await fetch(playUrl)).status).toBe(404);
    expect(text(await api.getFile({ ...fork, version: 1, path: 'new.txt' }))).toBe('here\n');
    expect((await fetch(fork.playUrl)).status).toBe(200);
  });

  it('keeps what a stopped run made as a draft, to be resumed or published', async () => {
    const { runId, gameId } = await api.startRun({ body: { text: 'A gym', options: { budgetUsd: 1, team: false } } });
    await (await gateway.worker.claim(runId)).end(FIRST, { status: 'stopped', reason: 'budget' });
    expect((await api.getGame({ gameId })).playUrl).toBeUndefined();

    const resumed = await api.resumeRun({ runId, body: { options: { budgetUsd: 2 } } });
    expect(resumed.options).toEqual({ budgetUsd: 2, team: false });
    await api.cancelRun(resumed);
    await expect(api.resumeRun({ runId, body: {} })).rejects.toThrow(resumed.runId);
    const { playUrl } = await api.updateGame({ gameId, body: { publishedVersion: 1 } });
    expect(playUrl).toBe((await api.getRun({ runId })).result.playUrl);
  });

  it('is listed once, page by page, also among games of the same instant', async () => {
    const userId = newId();
    const user = gateway.as(userId);
    const made = [];
    for (let count = 0; count < 5; count++) made.push(await user.startRun({ body: { text: `# Game ${count}` } }));
    await gateway.store.sql.query('UPDATE games SET createdAt = 5 WHERE userId = ?', [userId]);
    const all = async (list, kind, after?) => {
      const page = await list({ limit: 2, after });
      return [...page[kind], ...(page.next ? await all(list, kind, page.next) : [])];
    };

    const games = await all(user.listGames, 'games');
    expect(games.map(({ title }) => title).toSorted()).toEqual(made.map((_, count) => `Game ${count}`));
    expect(games[0].lastRun.status).toBe('queued');
    expect(await all(user.listRuns, 'runs')).toEqual(made.toReversed());
  });

  it("has a trace whose steps hold each model call's reasoning, action, observation, cost and verdict", async () => {
    const { runId } = await api.startRun({ body: { text: 'A gym' } });
    const worker = await gateway.worker.claim(runId);
    await worker.emit(custom('cost', { agent: 'levels', callUsd: 0.5, totalUsd: 0.5, rounds: 0 }), round('the bench'));
    const { verdictHash } = await worker.end();

    expect((await api.getTrace({ runId })).records).toMatchObject([
      { step: 1, cost: 0.5, verdict: null, ext: { agent: 'levels' } },
      {
        step: 2,
        cost: 0.125,
        verdict: { passed: true, verdictHash },
        ext: {
          reasoning: 'Thinking of the bench\n\nthe bench',
          action: [{ tool: 'read_file', input: '{"path":"src/main.ts"}' }],
          observation: [{ tool: 'read_file', output: 'Read for the bench' }],
        },
      },
    ]);
  });
});

describe('a project from a person', () => {
  let gameId, archive;
  const STALL = '../../../../test/fixtures/design/stall';
  const TUNABLES = { lives: { value: 3, description: '命', min: 1, max: 9, unit: 'hearts' } };

  beforeAll(async () => {
    await Promise.all([gateway.startVerifier(), gateway.startLedger()]);
    const files = await loadGame('still');
    files.set('src/tunables.json', Buffer.from(`\uFEFF${JSON.stringify(TUNABLES)}\r\n`));
    archive = zipSync(Object.fromEntries(Array.from(files, ([path, bytes]) => [`我的游戏/${path}`, bytes])));
    ({ gameId } = (await api.importGame({ title: 'Still', body: archive })).version);
  });

  it('is judged with nothing made of it', async () => {
    const before = await api.listGames();
    const { verdict, pictures } = await api.verifyProject({ body: archive });
    expect(verdict.passed).toBe(true);
    expect((await fetch(pictures[verdict.cover])).status).toBe(200);
    expect(await api.listGames()).toEqual(before);
    await expect(api.verifyProject({ body: zipSync({ 'notes.txt': Buffer.from('x') }) })).rejects.toThrow(
      'not a web game',
    );
  });

  it('is turned down with its verdict when it fails, and nothing changes', async () => {
    const outcome = await api.editFiles({ gameId, body: { baseVersion: 1, files: { 'main.js': 'let = ;' } } });
    expect(outcome).toMatchObject({
      accepted: false,
      message: expect.stringContaining('build'),
      verdict: { passed: false },
    });
    const notJson = { baseVersion: 1, files: { 'package.json': '{"name": "x",}' } };
    expect((await api.editFiles({ gameId, body: notJson })).message).toContain('not valid JSON');
    for (const files of [{ '../x': '' }, { 'MAIN.JS': '' }]) {
      await expect(api.editFiles({ gameId, body: { baseVersion: 1, files } })).rejects.toMatchObject({ status: 422 });
    }
    expect((await api.getGame({ gameId })).lastVersion).toBe(1);
  });

  it('has its numbers changed with no model call, by one of two who race from the same version', async () => {
    const tune = (values) => api.tuneGame({ gameId, body: { baseVersion: 1, values } });
    await expect(tune({ lives: 10 })).rejects.toThrow('at most 9');
    await expect(tune({ constructor: 1 })).rejects.toThrow('It has: lives');

    const outcomes = await Promise.allSettled([tune({ lives: 5 }), tune({ lives: 5 })]);
    expect(
      outcomes.map(({ value, reason }) => value?.version.version ?? reason.status).toSorted((a, b) => a - b),
    ).toEqual([2, 409]);
    const file = await api.getFile({ gameId, version: 2, path: 'src/tunables.json' });
    expect(JSON.parse(text(file))).toEqual({ lives: { ...TUNABLES.lives, value: 5 } });
    expect((await api.getCosts({ gameId })).total.calls).toBe(0);
    await expect(api.uploadVersion({ gameId, baseVersion: 1, body: archive })).rejects.toThrow('at version 2');
  });

  it('goes out as a zip and comes back the same', async () => {
    const body = await api.downloadSource({ gameId, version: 2 });
    expect(await api.uploadVersion({ gameId, baseVersion: 2, body })).toMatchObject({
      accepted: true,
      version: { version: 3 },
    });
    expect((await api.diffVersions({ gameId, from: 2, to: 3 })).files).toEqual([]);
  });

  it('is turned down when it breaks a scenario, unless forced, and gets the glyphs of its new words', async () => {
    const { files } = await readProjectFolder(fileURLToPath(new URL(STALL, import.meta.url)));
    const { gameId } = (await api.importGame({ title: 'Stall', body: zipSync(Object.fromEntries(files)) })).version;
    const edits = {
      'rules.js': text(files.get('rules.js')).replace('6 + state.ovens', '7 + state.ovens'),
      'package.json': '{"dependencies": {"phaser": null}}',
      'src/kit/index.ts': '',
      'src/files.d.ts': "declare module '*.woff2';",
      'src/words.json': '"鹅"',
      'assets/fonts/fonts.json': '{"style": "rounded"}',
    };
    const edit = (force) => api.editFiles({ gameId, body: { baseVersion: 1, files: edits, force } });
    expect(await edit(false)).toMatchObject({
      accepted: false,
      message: 'It breaks the scenario bake-and-serve. Set `force` to accept that.',
    });
    expect((await edit(true)).version).toMatchObject({ version: 2, published: true });
    const font = await api.getFile({ gameId, version: 2, path: 'assets/fonts/body-zh.woff2' });
    expect(create(Buffer.from(font)).hasGlyphForCodePoint('鹅'.codePointAt(0))).toBe(true);
  });

  it('costs, by version, what the runs that it resumed did too, and under its newest title', async () => {
    const ledger = gateway.app.get(LedgerClient);
    const spend = async ({ runId, gameId }) => {
      const call = {
        stage: 'writer',
        agent: 'writer',
        model: 'MiniMax-M3',
        inputTokens: 9,
        maxTokens: 9,
        minTokens: 9,
      };
      const hold = await ledger.reserve({
        tenantId: 'local',
        userId: 'ann',
        gameId,
        runId,
        attemptId: newId(),
        ...call,
      });
      await ledger.settle(hold, { kind: 'completed', usage: { input: 9, output: 9, cacheRead: 0, cacheWrite: 0 } });
      return gateway.worker.claim(runId);
    };
    const first = await api.startRun({ body: { text: 'A gym' } });
    const { gameId, runId } = first;
    await (await spend(first)).end(FIRST, { status: 'stopped', reason: 'budget' });
    await (await spend(await api.resumeRun({ runId, body: {} }))).end(SECOND);
    const rows = async () => (await api.getCosts({ gameId, by: 'game,version' })).rows;
    await expect.poll(rows, { timeout: 60_000 }).toMatchObject([{ version: 2, calls: 2 }]);

    await api.updateGame({ gameId, body: { title: '大鹅' } });
    await expect.poll(rows, { timeout: 60_000 }).toMatchObject([{ title: '大鹅' }]);
  });

  it('is counted among the queues, and its verifier among the replicas', async () => {
    const { queues, verifiers } = await api.getQueues();
    expect(verifiers).toHaveLength(1);
    const studio = queues.find(({ name }) => name === 'studio');
    expect(studio.waiting).toBeGreaterThan(0);
    expect(studio.oldestWaitMs).toBeGreaterThan(0);
    expect(await gateway.context.health.metrics.metrics()).toMatch(
      /ninegate_queue_jobs\{queue="studio",state="waiting"\} [1-9]/,
    );
  });
});
