import { afterAll, afterEach, assert, beforeAll, describe, expect, it } from 'vitest';
import { expectBooksToMatch, expectOneWholeReply, follow, generate } from '../support/following.js';
import { barrier, call, hang, httpError, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

const { BRIEF, COLLECT, CRASH, edit, finish, newGame, writePlainGame } = runs;

let model, stack;
beforeAll(async () => {
  model = await startScriptedModel();
  stack = await startStack({ env: runs.modelSettings(model) });
});
afterEach(() => assert.deepEqual(model.faults.splice(0), []));
afterAll(async () => {
  await stack?.stop();
  await model.close();
});

let briefs = 0;
/** Each brief differs, so that no request looks like the repeat of another test's. */
function play(script, body = {}, options = {}) {
  model.play(script);
  model.requests.length = 0;
  return generate(stack, { text: `${BRIEF} #${++briefs}`, ...body }, options);
}
const toldWriter = (round) => model.requestsOf('writer')[round].lastText;
const fileOf = async ({ gameId, version }, path) =>
  new TextDecoder().decode(await stack.client.getFile({ gameId, version, path }));
const DEAD = 'void T, state;';

describe('a brief', () => {
  let made;

  it('is designed by a team, broken at first, told why, repaired and delivered', async () => {
    const { result, events, custom } = await play(runs.teamGame());
    made = result;

    expect(result).toMatchObject({
      status: 'delivered',
      version: 1,
      rounds: 3,
      requirements: { met: 1, unmet: 0, unchecked: 1 },
    });
    const crashLine =
      runs
        .gameSource(CRASH)
        .split('\n')
        .findIndex((line) => line.includes(CRASH)) + 1;
    expect(toldWriter(1)).toMatch(new RegExp(`errors \\(L1\\):\\n- src/main.ts:${crashLine}: .*undefined`));
    expect(custom('verdict').map(({ passed }) => passed)).toEqual([false, true, true]);
    expect(toldWriter(2)).toContain('Screen "title"');
    expect(custom('phase')).toEqual([{ phase: 'studio' }, { phase: 'writer' }]);
    expect(custom('designer').filter(({ state }) => state === 'reported')).toHaveLength(2);
    expect(custom('state_updated').at(-1).tasks_context.tasks).toMatchObject([
      { id: '1', state: 'completed', blocked_by: [], created_at: expect.stringMatching(/^\d{4}-.*\d$/) },
    ]);
    expect(custom('looks')).toEqual([{ score: 6, remarks: ['Give the hen a coop.'] }]);
    expectOneWholeReply(events);

    expect(await fileOf(result, 'design/numbers.md')).toBe('One egg for a tap.\n');
    expect(await fileOf(result, 'src/main.ts')).toBe(runs.gameSource());
    expect((await fetch(result.playUrl)).status).toBe(200);
    const books = await expectBooksToMatch(stack, result.runId, model.requests);
    expect(books.calls).toBe(8);
    expect(result.costUsd).toBeCloseTo(books.cost.usd, 6);
  });

  it('has finish refused on a failing snapshot, and is reminded of the repair that worked before', async () => {
    const { result } = await play(
      { ...newGame(), writer: [[writePlainGame(CRASH), finish], 'It is done, really.'] },
      { options: { maxRounds: 2 } },
    );
    expect(model.requestsOf('writer')[1].lastResults.at(-1)).toMatchObject({
      isError: true,
      text: expect.stringContaining('fails L1'),
    });
    expect(toldWriter(1)).toContain(`+        ${COLLECT}`);
    expect(result).toMatchObject({ status: 'stopped', reason: 'steps', rounds: 2 });
    expect(result.version).toBeUndefined();
  });

  it('is changed into a new version, with its documents, scenarios and locked files kept', async () => {
    await stack.client.updateGame({ gameId: made.gameId, body: { lockedFiles: ['src/tunables.json'] } });
    const edits = [edit("label: 'Collect'", "label: 'Gather'"), edit('"value": 1', '"value": 5', 'src/tunables.json')];
    const { result } = await play(runs.changeGame(edits), { gameId: made.gameId, text: 'Call it Gather' });
    expect(await fileOf(result, 'src/tunables.json')).toBe(await fileOf(made, 'src/tunables.json'));
    expect(result).toMatchObject({ status: 'delivered', version: 2, requirements: { met: 1 } });
    expect(model.requestsOf('leader')[0].text).toContain('One egg for a tap.');
    expect(await fileOf(result, 'src/main.ts')).toContain("label: 'Gather'");
    expect(await fileOf(result, 'design/requests.md')).toMatch(/收鸡蛋[^]*Call it Gather/);
  });

  it('is stopped, not delivered, when the template is left untouched', async () => {
    const { result } = await play({ ...newGame(), writer: [finish] }, { options: { maxRounds: 1 } });
    expect(result).toMatchObject({ status: 'stopped', reason: 'unmet', version: 1 });
    const { lastVersion, publishedVersion } = await stack.client.getGame({ gameId: result.gameId });
    expect([lastVersion, publishedVersion]).toEqual([1, undefined]);
  });
});

describe('the writer', () => {
  let disputed;
  const stopAfter = (writer) =>
    play({ ...newGame(), writer: [...writer, 'Nothing more.'] }, { options: { maxRounds: writer.length + 1 } });

  it('gets the type errors of an edit with its result, and cannot touch the spec, the kit or the build', async () => {
    const guarded = ['design/play-spec.yaml', 'src/kit/index.ts', 'tsconfig.json', '../outside.ts'];
    await stopAfter([
      [guarded.map((path) => call('write_file', { path, content: '' })), writePlainGame('state.eggs = T.nothing;')],
    ]);
    const results = model.requestsOf('writer')[1].lastResults;
    expect(results.slice(0, 4).map(({ isError }) => isError)).toEqual([true, true, true, true]);
    expect(results.at(-1).text).toMatch(/build \(L1\):\n- src\/main.ts:\d+: .*'nothing'/);
  });

  it('takes a dispute to the studio, which may mend the scenario but not drop the requirement', async () => {
    const wrong = runs.SPEC.replace('change: up', 'equals: 7');
    const ruling = call('conclude', { summary: 'A tap gives one egg.' });
    const { result, custom } = await play({
      leader: [
        [runs.chooseTemplate, runs.conclude(wrong)],
        [call('write_spec', { remove: ['R1', 'collect'] }), ruling],
        [call('write_spec', { yaml: runs.SPEC }), ruling],
      ],
      writer: [
        [writePlainGame(), call('dispute', { scenario: 'collect', reason: 'One tap is not seven eggs.' })],
        finish,
      ],
      judge: runs.judge,
    });
    disputed = result;
    expect(model.requestsOf('leader')[2].lastText).toContain('Requirement R1 must stay');
    expect(toldWriter(1)).toMatch(/The studio rules: A tap gives one egg[^]*\+.*change: up/);
    expect(custom('phase').map(({ phase }) => phase)).toEqual(['studio', 'writer', 'studio', 'writer']);
    expect(result).toMatchObject({ status: 'delivered', rounds: 2, requirements: { met: 1 } });
  });

  it("does not publish a change that breaks an earlier scenario without the creator's word", async () => {
    const harder = `
      requirements: [{ id: R3, system: coop, text: A tap costs eggs }]
      scenarios: [{ id: costs, covers: [R3], steps: [{ tap: collect }], expect: [{ state: eggs, change: down }] }]`;
    const breaking = {
      ...runs.changeGame(),
      leader: [[call('write_spec', { yaml: harder }), call('conclude', { summary: 'A tap costs eggs.' })]],
      writer: [
        [edit(COLLECT, 'state.eggs -= T.eggsPerTap;'), finish],
        [edit('-= T', '-= 2 * T'), finish],
      ],
    };
    const { result } = await play(breaking, { gameId: disputed.gameId, text: 'Make it harder' });
    expect(toldWriter(1)).toContain('not yet tried to mend: mechanics/collect');
    expect(result).toMatchObject({
      status: 'waiting',
      question: { kind: 'approval', text: expect.stringContaining('the scenario collect') },
    });
    expect((await stack.client.getGame({ gameId: disputed.gameId })).publishedVersion).toBe(1);

    await stack.client.answerRun({ runId: result.runId, body: { approved: true } });
    expect((await follow(stack, result.runId)).result).toMatchObject({ status: 'delivered', version: 2 });
  });

  it('is nudged, then stopped as stuck, when its edits undo each other', async () => {
    const [there, back] = [edit(COLLECT, DEAD), edit(DEAD, COLLECT)];
    const { result } = await play({
      ...newGame(),
      writer: [writePlainGame(), there, back, there, back, there, back, there],
    });
    expect(result).toMatchObject({ status: 'stopped', reason: 'stuck' });
    expect(model.requestsOf('writer').at(-1).text).toContain('back to a state that they had before');
  });
});

it('waits out a store that fails, and does not ask the model again', async () => {
  const writing = barrier();
  const notes = call('write_file', { path: 'notes.md', content: 'Feed the hen' });
  const done = play({ ...newGame(), writer: [writing.hold(notes)] }, { options: { maxRounds: 1 } });
  await writing.reached;
  const { symptom, mend } = await stack.breakStore();
  writing.open();
  await expect.poll(() => stack.logs('writer'), { timeout: 60_000 }).toContain(symptom);
  await mend();

  const { result, custom } = await done;
  expect(result).toMatchObject({ status: 'stopped', reason: 'steps', rounds: 1 });
  expect(custom('files').filter(({ changed }) => changed.includes('notes.md'))).toHaveLength(1);
  expect(model.requestsOf('writer')).toHaveLength(1);
});

describe('the creator', () => {
  it('is asked a question, rejects a design, approves the next, and speaks to the writer mid-run', async () => {
    const writing = barrier();
    const again = call('conclude', { title: 'Hen Palace', language: 'en', summary: 'Grander.' });
    const script = runs.askingGame();
    const answers = [{ text: 'Hen' }, { approved: false, text: 'Too plain' }, { approved: true }];
    const done = play(
      { ...script, leader: [...script.leader, again], writer: [writing.hold(call('list_files')), 'Noted.'] },
      { options: { approveDesign: true, maxRounds: 2 } },
      { onQuestion: async () => answers.shift() },
    );
    await writing.reached;
    const [{ runId, gameId }] = (await stack.client.listRuns({ active: true })).runs;
    await stack.client.messageRun({ runId, body: { text: 'Make her brown' } });
    writing.open();

    const { events, custom } = await done;
    expect(custom('question').map(({ kind }) => kind)).toEqual(['question', 'approval', 'approval']);
    expect(
      model
        .requestsOf('leader')
        .slice(1)
        .map(({ lastResults }) => lastResults.at(-1).text),
    ).toEqual(['Hen', expect.stringContaining('Too plain')]);
    expect(toldWriter(1)).toContain('Make her brown');
    expect((await stack.client.getGame({ gameId })).title).toBe('Hen Palace');
    expectOneWholeReply(events);
  });

  it('cancels a call in flight, gets the last passing draft, and resumes to delivery with no score', async () => {
    const done = play({ ...newGame(), writer: [[writePlainGame(), call('verify')], hang()] });
    await expect.poll(() => model.requestsOf('writer').length, { timeout: 200_000 }).toBe(2);
    const [{ runId }] = (await stack.client.listRuns({ active: true })).runs;
    await stack.client.cancelRun({ runId });
    expect((await done).result).toMatchObject({
      status: 'stopped',
      reason: 'cancelled',
      version: 1,
      playUrl: expect.any(String),
    });
    await expect.poll(() => model.requests.at(-1).abandoned, { timeout: 60_000 }).toBe(true);

    model.play({ writer: [finish], judge: () => httpError(400) });
    const resumed = await stack.client.resumeRun({ runId, body: {} });
    const { result, custom } = await follow(stack, resumed.runId);
    expect(result).toMatchObject({ status: 'delivered', version: 2, rounds: 1 });
    expect(custom('looks')).toEqual([]);
  });

  it('sets a budget that no call may overrun', async () => {
    const { result } = await play(newGame(), { options: { budgetUsd: 0.001 } });
    expect(result).toMatchObject({ status: 'stopped', reason: 'budget', costUsd: 0 });
    expect(model.requests).toEqual([]);
  });
});
