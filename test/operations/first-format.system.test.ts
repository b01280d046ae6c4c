import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { createGatewayClient } from '@ninegate/client';
import { Settings } from '@ninegate/platform';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { restoreBackup } from '../../apps/gateway/src/backup/backup.js';
import { expectOneWholeReply, follow } from '../support/following.js';
import { call, httpError, startScriptedModel } from '../support/scripted-model.js';
import { modelSettings } from '../support/scripted-runs.js';
import { freshServers } from '../support/servers.js';
import { startStack } from '../support/stack.js';

const DATA = fileURLToPath(new URL('../fixtures/first-format', import.meta.url));
const facts = JSON.parse(await readFile(`${DATA}/facts.json`, 'utf8'));
const { gameId, agent_id, session_id } = facts;

let servers, model, stack, client;
beforeAll(async () => {
  [servers, model] = await Promise.all([freshServers(), startScriptedModel()]);
  await restoreBackup(new Settings(servers.env), DATA);
  const env = { ...servers.env, ...modelSettings(model), NINEGATE_SECRET: facts.secret };
  stack = await startStack({ env, replicas: { verifier: 0 } });
  client = createGatewayClient({ baseUrl: stack.gatewayUrl, apiKey: facts.apiKey, userId: 'ann' });
});
afterAll(async () => {
  await stack?.stop();
  await Promise.all([servers.dispose(), model.close()]);
});

it('reads its games, session, policy and books', async () => {
  const game = await client.getGame({ gameId });
  expect(game).toMatchObject({ publishedVersion: 2, lastRun: { status: 'stopped' } });
  expect(new URL(game.playUrl).pathname).toBe(facts.playPath);
  expect(await (await fetch(`${game.playUrl}game/`)).text()).toContain('Goose 2 鹅');
  expect(new TextDecoder().decode(await client.getFile({ gameId, version: 1, path: 'index.html' }))).toContain(
    'Goose 1',
  );
  expect((await client.getVerdict({ gameId, version: 1 })).verdict.passed).toBe(true);

  expect(JSON.stringify(await client.listMessages({ agent_id, session_id }))).toMatch(
    /鹅的健身房 🪿.*I will build a gym/,
  );
  expect(await stack.client.getPolicy()).toMatchObject({ revision: 1, policy: { rounds: 33 } });
  expect((await stack.finance.costs()).total).toMatchObject(facts.books);
  expect((await stack.finance.budgets()).budgets).toMatchObject([{ limitUsd: 20 }]);
});

it('resumes its stopped run, with the journal and the files that it had', async () => {
  model.play({ writer: [call('search_files', { text: 'Geese lift', under: 'uploads' })] });
  const { runId } = await client.resumeRun({ runId: facts.stoppedRunId, body: {} });
  const { result, events } = await follow({ client }, runId);
  expect(result).toMatchObject({ status: 'stopped', reason: 'steps' });
  expect(JSON.stringify(model.requestsOf('writer')[0].messages)).toContain('For geese');
  expect(JSON.stringify(events)).toContain('Geese lift weights.');
});

it('takes the answer that its other run waits for', async () => {
  model.play({ leader: [httpError(401)] });
  const { events } = await follow({ client }, facts.waitingRunId, { onQuestion: async () => ({ text: 'An emu' }) });
  expect(model.requestsOf('leader')[0].lastText).toContain('An emu');
  expectOneWholeReply(events);
  expect(model.faults).toEqual([]);
});
