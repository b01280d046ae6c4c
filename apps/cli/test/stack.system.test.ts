import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { barrier, call, httpError, startScriptedModel } from '../../../test/support/scripted-model.js';
import { askingGame, BRIEF, COLLECT, CRASH, modelSettings, plainGame } from '../../../test/support/scripted-runs.js';
import { freshServers } from '../../../test/support/servers.js';
import { expectGone, KEYS, PATIENTLY, startCommand, startInTerminal } from './command.js';
import { isAlive } from './scratch.js';

// One home, with servers of its own, set up by a .env file alone. Each test builds on those before it.
const cwd = mkdtempSync(path.join(tmpdir(), 'ninegate cli '));
const start = (...args) => startCommand(args, cwd, { NINEGATE_HOME: 'home' });
const ninegate = (...args) => start(...args).ended;
const processes = async () => (await ninegate('up', '--detach', '--json')).json.processes;
const pidOf = (list, name) => list.find((each) => each.name === name)?.pid;

let model, stack, made, orphans;
beforeAll(async () => {
  model = await startScriptedModel();
  const lines = Object.entries(modelSettings(model)).map(([name, value]) => `${name}=${value}\r\n`);
  writeFileSync(path.join(cwd, '.env'), `\uFEFF${lines.join('')}`);
});
afterAll(async () => {
  await ninegate('down');
  await model.close();
  rmSync(cwd, { recursive: true });
});

describe('a detached stack', () => {
  test('is started once by two commands at the same time', async () => {
    const [first, second] = await Promise.all([1, 2].map(() => ninegate('up', '--detach', '--json')));
    stack = first.json;
    expect([first.code, second.code, second.json]).toEqual([0, 0, stack]);
    expect(stack.processes.map(({ name }) => name).sort()).toEqual([
      'cost-ledger',
      'gateway',
      'launcher',
      'mysql',
      'redis',
      'studio-team',
      'verifier',
      'writer',
    ]);
    expect(stack.consoleUrl).toBe(`${stack.gatewayUrl}/console/#key=${stack.apiKey}`);
    const costs = await fetch(`${stack.ledgerUrl}/v1/costs`, {
      headers: { authorization: `Bearer ${stack.financeKey}` },
    });
    expect(costs.status).toBe(200);
  });

  test('restarts a service that dies', async () => {
    const writer = pidOf(stack.processes, 'writer');
    process.kill(writer, 'SIGKILL');
    await expect.poll(async () => pidOf(await processes(), 'writer') ?? writer, PATIENTLY).not.toBe(writer);
  });

  test('takes a brief from a file to a question, and the answer to a game', async () => {
    model.play({ ...plainGame(), leader: askingGame().leader });
    writeFileSync(path.join(cwd, 'brief.md'), `\uFEFF${BRIEF}\r\n`);
    const asked = await ninegate('create', '--file', 'brief.md', '--budget', '1', '--json');
    expect(asked).toMatchObject({ code: 4, json: { status: 'waiting', question: { choices: ['Hen', 'Duck'] } } });
    expect(model.requests[0].text).toContain(BRIEF);

    const answered = await ninegate('resume', '--answer', 'A brown hen', '--json');
    made = answered.json;
    expect(answered).toMatchObject({ code: 0, json: { runId: asked.json.runId, status: 'delivered', version: 1 } });
    expect(model.requestsOf('leader')[1].lastText).toContain('A brown hen');
    expect(answered.stderr).toMatch(/Designed Hen House[^]*Verdict passed[^]*Second verdict passed/);
    expect(answered.stderr).not.toContain('\x1b');
    expect((await fetch(made.playUrl)).status).toBe(200);
  });

  test('is a remote gateway to a command with no home', async () => {
    const remote = (key, ...args) =>
      startCommand([...args, '--gateway', stack.gatewayUrl], cwd, {
        NINEGATE_HOME: 'unused',
        NINEGATE_API_KEY: key,
      }).ended;
    expect((await remote(stack.apiKey, 'games')).stdout).toMatch(/^\w{8} +Hen House +1 +1\/2 +delivered +http/m);
    const costs = () => remote(stack.apiKey, 'costs', '--game', 'hen house', '--json');
    await expect.poll(async () => (await costs()).json.total.cost.usd, PATIENTLY).toBeCloseTo(made.costUsd, 5);
    expect(await remote('wrong', 'games', '--json')).toMatchObject({
      code: 2,
      json: { error: expect.stringContaining('NINEGATE_API_KEY') },
    });
    const elsewhere = await startCommand(['games', '--gateway', `${stack.gatewayUrl}/console/`], cwd, {
      NINEGATE_API_KEY: stack.apiKey,
    }).ended;
    expect([elsewhere.code, elsewhere.stderr]).toEqual([
      2,
      expect.stringMatching(/^.*as a Ninegate gateway does.*\n$/),
    ]);
    expect(existsSync(path.join(cwd, 'unused'))).toBe(false);
  });

  test('carries a game to a folder and back, and loses no edit', async () => {
    const game = made.gameId.slice(0, 8);
    const read = (file) => readFileSync(path.join(cwd, file), 'utf8');
    const replace = (file, old, text) => writeFileSync(path.join(cwd, file), read(file).replace(old, text));
    await Promise.all(['mine', 'theirs'].map((dir) => ninegate('pull', game, dir)));

    replace('theirs/src/main.ts', 'Fresh every morning', '每天早上');
    expect(await ninegate('push', 'theirs', '--json')).toMatchObject({ code: 0, json: { version: { version: 2 } } });

    replace('mine/README.md', /$/, 'My note');
    expect(await ninegate('push', 'mine')).toMatchObject({ code: 2, stderr: expect.stringContaining('ninegate pull') });
    expect((await ninegate('pull', game, 'mine')).code).toBe(0);
    expect(read('mine/src/main.ts') + read('mine/README.md') + read('mine/.gitignore')).toMatch(
      /每天早上[^]*My note[^]*node_modules/,
    );

    replace('mine/src/main.ts', COLLECT, `${CRASH} (`);
    expect(await ninegate('push', 'mine')).toMatchObject({ code: 1, stdout: expect.stringContaining('src/main.ts') });
    expect(await ninegate('pull', game, 'mine', '--version', '1')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('src/main.ts'),
    });
    expect(read('mine/src/main.ts')).toContain(CRASH);
  });

  test('keeps a run going after Ctrl-C, until it is cancelled', async () => {
    const thinking = barrier();
    model.play({ leader: [thinking.hold('Never said.')] });
    const change = start('change', 'Hen House', 'Add', 'a', 'fox', '--json');
    await Promise.all([thinking.reached, change.says('Designing')]);
    change.child.kill('SIGINT');

    const { code, stderr, json } = await change.ended;
    expect([code, json.gameId]).toEqual([130, made.gameId]);
    expect(stderr).toContain(
      `The run goes on without you.\n  Return to it:  ninegate resume ${json.runId.slice(0, 8)}`,
    );
    expect((await ninegate('cancel', '--json')).json).toMatchObject({
      runId: json.runId,
      status: 'stopped',
      reason: 'cancelled',
    });
  });

  test('asks at the prompt of a terminal, shows what is under way, and says how to return after Ctrl-C', async () => {
    const thinking = barrier();
    const conclude = call('conclude', { summary: 'A fox prowls.' });
    model.play({ leader: [askingGame().leader[0], conclude, thinking.hold('Never said.')] });
    const remote = ['--gateway', stack.gatewayUrl];
    const inTerminal = (...args) => startInTerminal([...args, ...remote], cwd, { NINEGATE_API_KEY: stack.apiKey });

    const first = inTerminal('change', 'Hen House', 'Add a fox', '--approve-design');
    await first.shows(/A hen or a duck\?[^]*Something else/);
    first.type(KEYS.interrupt);
    expect(await first.ended).toBe(130);
    const [, run] = await first.shows(/waits for your answer.\n +Return to it: +ninegate resume (\w+) --gateway http/);

    const second = inTerminal('resume', run);
    await second.shows(/Something else/);
    second.type(KEYS.down + KEYS.enter);
    await second.shows(/A fox prowls[^]*Approve\?/);
    second.type('n');
    await second.shows(/What should be different/);
    second.type(`两只狐狸${KEYS.enter}`);
    await thinking.reached;
    const heard = model.requestsOf('leader').map(({ lastText }) => lastText);
    expect(heard.slice(-2)).toEqual([expect.stringContaining('Duck'), expect.stringContaining('两只狐狸')]);

    const status = /^\S Designing · \d+:\d\d · \$/m;
    await second.shows(status);
    second.type(KEYS.interrupt);
    expect(await second.ended).toBe(130);
    const { input: screen } = await second.shows(new RegExp(`goes on without you[^]*ninegate cancel ${run}`));
    expect(screen).not.toMatch(status);
    expect((await ninegate('cancel', run, '--json')).json.reason).toBe('cancelled');
  });

  test('evaluates a model within a budget, over several sittings', async () => {
    writeFileSync(path.join(cwd, 'hen.md'), 'Make a hen <b>game</b>.\n\n## Follow-up requests\n\n1. Add a fox.\n');
    writeFileSync(path.join(cwd, 'void.md'), 'Make nothing.');
    const evaluate = (budget, ...args) => ninegate('eval', '--budget', budget, '--parallel', '1', '--json', ...args);

    model.play(() => httpError(401));
    const refused = await evaluate('1', 'hen.md', 'void.md', '--run-budget', '1', '--team', 'off');
    expect(refused).toMatchObject({ code: 2, json: { error: expect.stringContaining('never replied') } });

    model.play(plainGame());
    const short = await evaluate('1', '--resume');
    expect(short).toMatchObject({
      code: 3,
      json: { status: 'unfinished', games: [{ runs: [{ status: 'delivered' }] }] },
    });
    expect(model.requestsOf('leader').at(-1).toolNames).not.toContain('AgentCreate');

    model.play(() => 'I would rather not.');
    const { code, json } = await evaluate('3', '--resume');
    const [{ games, changes, thresholds }] = json.variants;
    expect([
      code,
      games.runs,
      games.delivered,
      games.firstTryRate,
      games.meanLooks,
      changes.runs,
      changes.delivered,
    ]).toEqual([1, 2, 1, 0.5, 6, 1, 0]);
    expect(thresholds.filter(({ met }) => !met).map(({ name }) => name)).toEqual(['delivery', 'change-delivery']);
    const booked = await Promise.all(json.games.map(({ gameId }) => ninegate('costs', '--game', gameId, '--json')));
    expect(json.spentUsd).toBeCloseTo(booked[0].json.total.cost.usd + booked[1].json.total.cost.usd, 6);

    const [{ playUrl, pictures }] = json.games[0].runs;
    const page = readFileSync(path.join(cwd, 'ninegate-eval/report.html'), 'utf8');
    for (const part of [`href="${playUrl}"`, `src="${pictures[0]}"`, '&#60;b&#62;game']) expect(page).toContain(part);
    expect(existsSync(path.join(cwd, 'ninegate-eval', pictures[0]))).toBe(true);

    const asked = model.requests.length;
    const lenient = await evaluate('3', '--resume', '--require', 'delivery=0.5', '--require', 'change-delivery=none');
    expect([lenient.code, lenient.json.status, model.requests.length]).toEqual([0, 'met', asked]);
  });

  test('satisfies the doctor', async () => {
    model.play({ doctor: [call('look_up_score', { player: 'one' }), '4200'] });
    const { code, json } = await ninegate('doctor', '--json');
    const unwell = json.checks.filter(
      ({ name, status }) => status !== 'ok' && !(name === 'Browser' && status === 'warning'),
    );
    expect([code, json.checks.length, unwell]).toEqual([0, 10, []]);
  });

  test('gains and loses verifiers while it runs', async () => {
    const second = pidOf((await ninegate('up', '--detach', '--verifiers', '2', '--json')).json.processes, 'verifier-2');
    expect(isAlive(second)).toBe(true);
    await ninegate('up', '--detach', '--verifiers', '1');
    expect(isAlive(second)).toBe(false);
  });

  test('tells whoever follows a run that it is paused, when its launcher is killed', async () => {
    const thinking = barrier();
    model.play({ leader: [thinking.hold('Never said.')] });
    const following = start('create', 'A fox game');
    [orphans] = await Promise.all([processes(), thinking.reached, following.says('Designing')]);
    process.kill(pidOf(orphans, 'launcher'), 'SIGKILL');
    expect(await following.ended).toMatchObject({ code: 2, stderr: expect.stringContaining('the run is paused') });
  });
});

// Here, and in a home of its own, to use the seconds that the killed stack's processes are given to end.
test('a stack does not start with a bad setting, and names it', async () => {
  const servers = await freshServers();
  onTestFinished(() => servers.dispose());
  const env = { ...servers.env, NINEGATE_VERIFIER_CONCURRENCY: 'many' };
  const { code, stderr } = await startCommand(['up'], cwd, env).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining('NINEGATE_VERIFIER_CONCURRENCY')]);
  expect((await startCommand(['down', '--json'], cwd, env).ended).json).toEqual({ stopped: false });
});

test('a killed launcher leaves nothing', async () => {
  await expectGone(orphans);
  expect((await ninegate('down', '--json')).json).toEqual({ stopped: false });
});

describe('a stack in the foreground', () => {
  test('comes back at the same addresses with its games, and leaves nothing after Ctrl-C', async () => {
    const up = start('up', '--json');
    await up.says('Ctrl-C');
    expect((await fetch(made.playUrl)).status).toBe(200);
    expect((await ninegate('games', '--json')).json.at(-1)).toMatchObject({ gameId: made.gameId, version: 2 });

    up.child.kill('SIGINT');
    const { code, json } = await up.ended;
    expect([code, { ...json, processes: [] }]).toEqual([0, { ...stack, processes: [] }]);
    expect(json.processes.filter(({ name, pid }) => name !== 'launcher' && isAlive(pid))).toEqual([]);
    await expectGone(json.processes);
  });
});
