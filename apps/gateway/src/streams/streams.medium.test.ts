import { once } from 'node:events';
import http from 'node:http';
import { Queues } from '@ninegate/platform';
import { readEvents } from '@ninegate/runs';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { openGateway, OPERATOR_KEY } from '../../../../test/support/gateway.js';
import { custom, round, saying } from '../../../../test/support/worker-stand-in.js';

let gateway, api;
beforeAll(async () => {
  gateway = await openGateway();
  api = gateway.as('ann');
});
afterAll(() => gateway.close());

const PATIENT = { timeout: 60_000 };

async function newSession() {
  const { agent_id } = await api.createAgent({ body: { name: 'Maker' } });
  const ids = { agent_id, ...(await api.createSession({ body: { agent_id } })) };
  const input = { name: 'ann', role: 'user', content: [{ type: 'text', text: 'A gym' }] };
  return {
    path: `/sessions/${ids.session_id}/stream?agent_id=${agent_id}`,
    chat: async () => {
      const { reply_id: runId } = await api.chat({ body: { ...ids, input } });
      return { runId, ...(await gateway.worker.claim(runId)) };
    },
  };
}

async function newRun() {
  const { runId } = await api.startRun({ body: { text: 'A gym' } });
  return { runId, ...(await gateway.worker.claim(runId)) };
}

async function connect(path, headers = {}, url = gateway.url) {
  const request = http.get(url + path, {
    headers: { authorization: `Bearer ${OPERATOR_KEY}`, 'x-user-id': 'ann', ...headers },
  });
  const [response] = await once(request, 'response');
  let text = '';
  const stream = {
    response,
    text: () => text,
    ids: () => Array.from(text.matchAll(/^id: (.*)\ndata: .*\n\n/gm), ([, id]) => id),
    read: () => (response.setEncoding('utf8').on('data', (chunk) => (text += chunk)), stream),
    close: () => request.destroy(),
  };
  return stream;
}

async function storedIds(...runIds) {
  const logs = await Promise.all(runIds.map((runId) => readEvents(gateway.store.sql, runId, 0, 100_000)));
  return logs.flatMap((log, index) => log.map(({ seq }) => `${runIds[index]}-${seq}`));
}

it('resumes after any event with no gap and no repeat, across the replies of a session', async () => {
  const { path, chat } = await newSession();
  const first = await chat();
  await first.end();
  const second = await chat();
  await second.emit(saying('Hello'));
  const all = await storedIds(first.runId, second.runId);

  for (const [index, id] of ['0', ...all.slice(0, -1)].entries()) {
    const stream = (await connect(path, { 'last-event-id': id })).read();
    await expect.poll(stream.ids, PATIENT).toEqual(all.slice(index));
    stream.close();
  }
});

it('gives a connection with no cursor the current reply from its start, and nothing of one that has ended', async () => {
  const { path, chat } = await newSession();
  const first = await chat();
  await first.end();
  const idle = (await connect(path)).read();
  const second = await chat();
  await second.emit(round('a'));
  const late = (await connect(path)).read();

  for (const stream of [idle, late]) await expect.poll(stream.ids, PATIENT).toEqual(await storedIds(second.runId));
  expect(idle.text()).toMatch(new RegExp(`^id: ${(await storedIds(first.runId)).at(-1)}\n\n`));
  expect(idle.response.headers).toMatchObject({ 'cache-control': 'no-cache', 'x-accel-buffering': 'no' });
});

it("refuses a cursor that is not this stream's", async () => {
  const [own, other] = [await newRun(), await newRun()];
  for (const id of ['nonsense', `${other.runId}-1`, `${own.runId}-99`]) {
    expect((await gateway.http('GET', `/runs/${own.runId}/stream`, { headers: { 'last-event-id': id } })).status).toBe(
      422,
    );
  }
});

it('follows a run to its result through a question and a restart of the gateway', async () => {
  const replica = await gateway.replica();
  const run = await newRun();
  const seen = [];
  const connections = [];
  const following = replica.as('ann').followRun(run.runId, {
    onEvent: (event) => seen.push(event),
    onConnection: (connected) => connections.push(connected),
    onQuestion: async ({ text }) => ({ text: `${text}三只` }),
  });
  await run.emit(round('before'));
  await expect.poll(() => seen.length, PATIENT).toBeGreaterThan(2);
  await replica.close();
  await run.ask('question');
  await expect.poll(() => connections, PATIENT).toEqual([false]);
  await gateway.replica({ NINEGATE_GATEWAY_PORT: new URL(replica.url).port });
  await expect.poll(async () => (await api.getRun(run)).status, PATIENT).toBe('queued');
  const resumed = await gateway.worker.claim(run.runId);
  await resumed.emit(custom('preview', { bundleHash: (await gateway.worker.contentOf(new Map())).bundleHash }));
  await resumed.end();

  expect(await following).toMatchObject({
    status: 'delivered',
    version: 1,
    playUrl: expect.stringContaining('/play/'),
  });
  expect(seen.map(({ id }) => id)).toEqual(
    (await readEvents(gateway.store.sql, run.runId, 0, 1000)).map(({ event }) => event.id),
  );
  expect(seen.find(({ type }) => type === 'EXTERNAL_EXECUTION_RESULT').execution_results[0].output).toBe(
    '要几只鹅？三只',
  );
  expect(seen.filter((event) => event.value?.playUrl).map(({ name }) => name)).toEqual([
    'preview',
    'version',
    'result',
  ]);
  // A replay passes the question without asking it again.
  expect((await api.followRun(run.runId)).status).toBe('delivered');
  const end = (await storedIds(run.runId)).at(-1);
  expect((await gateway.http('GET', `/runs/${run.runId}/stream?after=${end}`)).status).toBe(204);
});

it('sends live text with no id, and each frame on one line for any reader', async () => {
  const run = await newRun();
  const stream = (await connect(`/runs/${run.runId}/stream`)).read();
  await expect
    .poll(() => (run.live('鹅\u2028\u0085\r\n'), stream.text()), PATIENT)
    .toMatch(/\n\ndata: .*"name":"delta".*\n\n/);
  expect(stream.text()).not.toMatch(/[\u2028\u0085\r]/);
  stream.close();
});

it('delivers an event whose wake-up Redis lost', async () => {
  const run = await newRun();
  const stream = (await connect(`/runs/${run.runId}/stream`)).read();
  await expect.poll(stream.ids, PATIENT).toHaveLength(2);
  const publish = vi.spyOn(gateway.app.get(Queues).redis, 'publish').mockResolvedValue(0);
  await run.emit(saying('Unannounced'));
  expect(publish).toHaveBeenCalled();
  publish.mockRestore();
  await expect.poll(stream.ids, PATIENT).toHaveLength(5);
  stream.close();
});

it('holds one page for a reader that has stopped, keeps the others going, and loses it nothing', async () => {
  const run = await newRun();
  const responses = [];
  gateway.app.getHttpServer().once('request', (_request, response) => responses.push(response));
  const stopped = await connect(`/runs/${run.runId}/stream`);
  const following = api.followRun(run.runId);
  for (let step = 0; step < 10; step++)
    await run.emit(Array.from({ length: 30 }, () => saying('x'.repeat(100_000))).flat());
  await run.end();

  expect((await following).status).toBe('delivered');
  expect(responses[0].writableEnded).toBe(false);
  expect(responses[0].writableLength).toBeLessThan(500_000);
  await once(stopped.read().response, 'end');
  expect(stopped.ids()).toEqual(await storedIds(run.runId));
});

it('ends a stream whose key is revoked, at its next heartbeat', async () => {
  const { keyId, key } = await api.createKey({ body: { name: 'short-lived' } });
  const run = await newRun();
  const intervals = vi.spyOn(globalThis, 'setInterval');
  const stream = (await connect(`/runs/${run.runId}/stream`, { authorization: `Bearer ${key}` })).read();
  const [heartbeat] = intervals.mock.calls.findLast(([, ms]) => ms === 15_000);
  intervals.mockRestore();
  await api.revokeKey({ keyId });
  heartbeat();
  await once(stream.response, 'end');
  expect(stream.text()).toContain(':\n\n');
});
