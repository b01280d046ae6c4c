import { afterAll, afterEach, assert, beforeAll, expect, it, onTestFinished } from 'vitest';
import { expectBooksToMatch, generate } from '../support/following.js';
import { call, hang, httpError, startScriptedModel } from '../support/scripted-model.js';
import * as runs from '../support/scripted-runs.js';
import { startStack } from '../support/stack.js';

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

async function underPolicy(policy) {
  const { revision } = await stack.client.getPolicy();
  await stack.client.changePolicy({ body: { baseRevision: revision, policy } });
  onTestFinished(() => stack.client.revertPolicy({ revision: 0 }));
}

function play(writer, body, options) {
  model.play({ leader: runs.newGame().leader, writer });
  model.requests.length = 0;
  return generate(stack, { text: expect.getState().currentTestName, ...body }, options);
}

it('takes its prompts, routes, documents, team and limit from the policy, whatever the caller asks for', async () => {
  await underPolicy({
    team: false,
    rounds: 2,
    prompts: { leader: 'Lead briefly.' },
    routes: { writer: { model: 'deepseek-v4-pro', fallback: 'MiniMax-M3', maxTokens: 9000 } },
    models: { 'deepseek-v4-pro': { cacheControl: true } },
    documents: [{ name: 'house-style', description: 'Our style', content: 'Hens are brown.' }],
  });
  const { result } = await play([httpError(400), call('Skill', { skill: 'house-style' }), call('list_files')], {
    options: { team: true, maxRounds: 99 },
  });

  const [leader] = model.requestsOf('leader');
  expect(leader.system).toMatch(/^Lead briefly.\n\n# Writing the play spec/);
  expect(leader.toolNames).not.toContain('AgentCreate');
  const writer = model.requestsOf('writer');
  expect(writer.map(({ body }) => body.model)).toEqual(['deepseek-v4-pro', 'MiniMax-M3', 'MiniMax-M3']);
  expect(writer[0].body.max_tokens).toBe(9000);
  expect(writer.map(({ body }) => JSON.stringify(body).includes('cache_control'))).toEqual([true, false, false]);
  expect(writer[2].lastText).toContain('Hens are brown.');
  expect(result).toMatchObject({ status: 'stopped', reason: 'steps', rounds: 2 });
});

it('asks the creator before a call that a rule names', async () => {
  await underPolicy({ rounds: 3, permissionRules: [{ tool: 'delete_files', content: 'README*', behavior: 'ask' }] });
  const remove = call('delete_files', { paths: ['README.md'] });
  const answers = [{ approved: false, text: 'Keep it' }, { approved: true }];
  const { custom } = await play([remove, remove, 'Done.'], {}, { onQuestion: async () => answers.shift() });

  const [, refused, allowed] = model.requestsOf('writer');
  expect(refused.lastText).toContain('Keep it');
  expect(allowed.lastResults[0]).toMatchObject({ isError: false });
  expect(custom('files').flatMap(({ removed }) => removed)).toEqual(['README.md']);
});

it("shows both agents the creator's document, and keeps it in the project", async () => {
  const body = Buffer.from('\uFEFF母鸡每天下三个蛋。\r\nNo foxes.\r\n');
  const attachment = await stack.client.uploadAttachment({ name: '规则 v2.md', body });
  await play([call('list_files', { under: 'uploads' }), 'Done.'], {
    attachments: [attachment],
    options: { maxRounds: 2 },
  });

  for (const agent of ['leader', 'writer'])
    expect(model.requestsOf(agent)[0].text).toContain('>\n母鸡每天下三个蛋。\nNo foxes.');
  expect(model.requestsOf('writer')[1].lastText).toContain('uploads/: 规则-v2.md');
});

it('compacts a run of 200 rounds, keeps its spec and its tasks, and books every call', async () => {
  await underPolicy({ rounds: 200, models: { 'MiniMax-M3': { contextTokens: 60_000 } } });
  let round = 0;
  const step = () =>
    ++round === 1
      ? call('TaskCreate', { subject: 'Feed the hen', description: 'Daily' })
      : ['Thinking aloud. '.repeat(60), call('search_files', { text: `nothing-${round}` })];
  const { result } = await play(step, {});

  expect(result).toMatchObject({ reason: 'steps', rounds: 200 });
  expect(model.requests.filter(({ purpose }) => purpose === 'compaction').length).toBeGreaterThan(0);
  const { text } = model.requests.at(-1);
  expect(text).not.toContain('"nothing-2"');
  for (const kept of ['A tap collects an egg', 'Feed the hen', 'Tap to collect eggs.']) expect(text).toContain(kept);
  await expectBooksToMatch(stack, result.runId, model.requests);
});

it('aborts a model call that outlasts the step limit', async () => {
  await stack.restart('writer', { NINEGATE_STEP_TIMEOUT_S: '2' });
  const { result } = await play([hang()], {});
  expect(result).toMatchObject({ status: 'stopped', reason: 'timeout' });
  await expect.poll(() => model.requests.at(-1).abandoned, { timeout: 60_000 }).toBe(true);
});
