import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { API_LIMITS, newId, ROUTES } from '@ninegate/contracts';
import { requestOf } from '@ninegate/runs';
import { BlobStore, textOf } from '@ninegate/workspace';
import { Validator } from '@seriousme/openapi-schema-validator';
import fastify from 'fastify';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openGateway, OPERATOR_KEY } from '../../../../test/support/gateway.js';
import { docxOf } from '../../test/documents.js';
import { Upkeep } from '../database/upkeep.js';
import { serveConsole } from './console-files.js';

let gateway;
beforeAll(async () => {
  gateway = await openGateway();
});
afterAll(() => gateway.close());

describe('an idempotency key', () => {
  it('makes one run of calls that race, on any replica, and gives each the same answer', async () => {
    const user = newId();
    const clients = [gateway.as(user), (await gateway.replica()).as(user)];
    const start = (client) => client.startRun({ body: { text: 'A gym' } }, { idempotencyKey: 'k' });
    const runs = await Promise.all([...clients, ...clients, ...clients].map(start));
    expect(runs).toEqual(Array(6).fill(await start(clients[0])));
    expect((await clients[0].listGames()).games).toHaveLength(1);

    expect((await start(gateway.as(newId()))).runId).not.toBe(runs[0].runId);
    await expect(clients[0].startRun({ body: { text: 'Other' } }, { idempotencyKey: 'k' })).rejects.toThrow(
      'different call',
    );
  });

  it('is not used up by a refusal, repeats a deletion, and lasts a day', async () => {
    const api = gateway.as('ann');
    const { gameId, runId } = await api.startRun({ body: { text: 'A gym' } });
    const change = () => api.startRun({ body: { gameId, text: 'More' } }, { idempotencyKey: 'change' });
    await expect(change()).rejects.toMatchObject({ status: 409, code: 'game-busy' });
    await api.cancelRun({ runId });
    await change();

    const remove = () => gateway.http('DELETE', `/games/${gameId}`, { headers: { 'idempotency-key': 'delete' } });
    expect((await remove()).status).toBe(204);
    await gateway.app.get(Upkeep).clear(Date.now());
    expect((await remove()).headers.get('idempotent-replayed')).toBe('true');
    await gateway.app.get(Upkeep).clear(Date.now() + 25 * 3_600_000);
    expect((await remove()).status).toBe(404);
  });
});

describe('input', () => {
  it.each([
    ['{"text": ', 422, 'not JSON'],
    [Buffer.from([0x22, 0xb6, 0xec, 0x22]), 422, 'UTF-8'],
    ['[]', 422, 'expected object'],
    [{ text: ' \r\n' }, 422, 'brief is empty'],
    [{ text: 'x'.repeat(200_001) }, 422, '200000'],
    [{ text: 'x', options: { budget: 1 } }, 422, 'budget'],
    [{ text: 'x', options: { budgetUsd: -1 } }, 422, 'budgetUsd'],
    [{ text: 'x', attachments: Array(200_000).fill(0) }, 422, 'more than 100000 values'],
    [`${'['.repeat(100_000)}${']'.repeat(100_000)}`, 422, 'nested'],
  ])('that is bad gets a 4xx that names the cause, and changes nothing (%#)', async (body, status, cause) => {
    const user = newId();
    const answer = await gateway.http('POST', '/runs', { user, body });
    expect([answer.status, JSON.stringify(answer.json.detail)]).toEqual([status, expect.stringContaining(cause)]);
    expect((await gateway.as(user).listGames()).games).toEqual([]);
  });

  it.each([
    ['/runs', OPERATOR_KEY, API_LIMITS.jsonBytes + 1, 413],
    ['/attachments?name=a.png', OPERATOR_KEY, API_LIMITS.attachmentBytes + 1, 413],
    ['/verify', OPERATOR_KEY, API_LIMITS.archiveBytes + 1, 413],
    ['/verify', 'unknown', API_LIMITS.archiveBytes, 401],
  ])('to %s is refused before its body has come (%#)', async (route, key, length, status) => {
    const headers = { authorization: `Bearer ${key}`, 'x-user-id': 'ann', 'content-length': length };
    const request = http.request(gateway.url + route, { method: 'POST', headers }).on('error', () => {});
    request.flushHeaders();
    expect((await once(request, 'response'))[0].statusCode).toBe(status);
    request.destroy();
  });

  it('saved on Windows gives the same brief and the same attachment as a clean one', async () => {
    const api = gateway.as('ann');
    const [clean, windows] = ['# 大鹅 🪿\n举铁\n', '\uFEFF# 大鹅 🪿\r\n举铁\r\n'];
    const attach = (text) => api.uploadAttachment({ name: '设计.MD', body: Buffer.from(text) });
    const attachment = await attach(windows);
    expect(attachment).toEqual(await attach(clean));

    const { json } = await gateway.http('POST', '/runs', {
      body: `\uFEFF${JSON.stringify({ text: windows, attachments: [attachment] })}`,
    });
    expect(await requestOf(gateway.store.sql, json.runId)).toMatchObject({ text: clean, attachments: [attachment] });
    expect((await api.getGame(json)).title).toBe('大鹅 🪿');
    for (const body of [Buffer.from([0xb6, 0xec]), Buffer.from('goose', 'utf16le')]) {
      await expect(api.uploadAttachment({ name: 'a.txt', body })).rejects.toThrow('Save it as UTF-8');
    }
    await expect(api.uploadAttachment({ name: 'a.exe', body: Buffer.from('MZ') })).rejects.toThrow(
      'Attach documents as',
    );
  });

  it('in a Word file reaches the agents as text, with its table', async () => {
    const { hash, ...rest } = await gateway.as('ann').uploadAttachment({ name: '规则.DOCX', body: docxOf() });
    expect(rest).toEqual({ name: '规则.DOCX.md', mediaType: 'text/markdown' });
    expect(textOf(await gateway.app.get(BlobStore).get(hash)).split('\n')).toEqual([
      '<h1>大鹅健身房 🪿</h1>',
      '<p>Prices</p>',
      '<table><tr><td><p>器材</p></td><td><p>价格</p></td></tr>',
      '<tr><td><p>哑铃</p></td><td><p>30</p></td></tr>',
      '</table>',
      '',
    ]);
  });

  it('is never cut through an emoji', async () => {
    const api = gateway.as(newId());
    await api.startRun({ body: { text: `a${'🪿'.repeat(300)}` } });
    expect((await api.listRuns()).runs[0].text).toBe(`a${'🪿'.repeat(249)}`);
    expect((await api.listGames()).games[0].title).toBe(`a${'🪿'.repeat(19)}`);
  });
});

it('refuses a brief with no model configured, naming both settings, but takes the recording', async () => {
  const api = (await gateway.replica({ NINEGATE_MODEL_API_KEY: '' })).as('ann');
  await expect(api.startRun({ body: { text: 'A gym' } })).rejects.toThrow(
    /NINEGATE_MODEL_BASE_URL and NINEGATE_MODEL_API_KEY/,
  );
  expect((await api.startRun({ body: { options: { recording: 'goose-gym' } } })).status).toBe('queued');
  expect([(await api.whoAmI()).modelConfigured, (await api.listModels()).total]).toEqual([false, 0]);
});

it('says so when the ledger is down', async () => {
  await expect(gateway.operator.getCosts()).rejects.toMatchObject({ status: 503 });
});

it('changes policy with no restart: validated, audited and reversible', async () => {
  const { operator } = gateway;
  const change = (baseRevision, policy) => operator.changePolicy({ body: { baseRevision, policy, note: '试试' } });
  const allowanceOfANewRun = async () =>
    (await operator.startRun({ body: { text: 'x', options: { maxRounds: 99, budgetUsd: 9999 } } })).options;

  await expect(change(0, { rounds: 251 })).rejects.toThrow('body.policy.rounds');
  await change(0, { rounds: 10, maxBudgetUsd: 2 });
  await expect(change(0, { rounds: 20 })).rejects.toMatchObject({ status: 409 });
  expect(await allowanceOfANewRun()).toEqual({ maxRounds: 10, budgetUsd: 2 });
  await operator.revertPolicy({ revision: 0 });
  expect(await allowanceOfANewRun()).toEqual({ maxRounds: 40, budgetUsd: 50 });

  expect(await operator.policyHistory({ limit: 2 })).toMatchObject({
    revisions: [{ revision: 2 }, { revision: 1, note: '试试', author: expect.stringContaining('bootstrap') }],
    next: 1,
  });
  expect(await operator.policyHistory({ after: 1 })).toMatchObject({ revisions: [{ revision: 0 }], next: null });
});

it('serves a valid OpenAPI document of every route', async () => {
  const document = await gateway.operator.openApi();
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => String(operationId)).toSorted()).toEqual(Object.keys(ROUTES).toSorted());
  const { schemas } = document.components;
  for (const [, name] of JSON.stringify(document).matchAll(/"#\/components\/schemas\/([^"]*)"/g))
    expect(schemas).toHaveProperty(name);
});

it("serves the console's files, and its page for each of its screens", async () => {
  const root = path.join(gateway.env.NINEGATE_HOME, 'console');
  const server = fastify({ routerOptions: { ignoreTrailingSlash: true } });
  await serveConsole(server, 'http://play.example', root);
  expect((await server.inject('/console/')).body).toContain('npm run build');

  await mkdir(path.join(root, 'assets'), { recursive: true });
  for (const file of ['index.html', 'assets/app.js', '../beside.txt']) await writeFile(path.join(root, file), file);
  for (const screen of ['/console', '/console/', '/console/games/1'])
    expect((await server.inject(screen)).body).toBe('index.html');
  expect((await server.inject('/console/')).headers['content-security-policy']).toContain(
    'frame-src http://play.example',
  );
  expect((await server.inject('/console/assets/app.js')).headers['cache-control']).toContain('immutable');
  for (const absent of ['assets/absent.js', '..%2Fbeside.txt']) {
    expect([403, 404]).toContain((await server.inject(`/console/${absent}`)).statusCode);
  }
});
