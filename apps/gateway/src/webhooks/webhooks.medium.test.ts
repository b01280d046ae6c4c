import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { RunEndedWebhook } from '@ninegate/contracts';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openGateway } from '../../../../test/support/gateway.js';

let gateway;
const receivers = [];
beforeAll(async () => {
  gateway = await openGateway({ NINEGATE_WEBHOOK_RETRY_S: '0.01' });
  await gateway.replica();
});
afterAll(async () => {
  await gateway.close();
  for (const server of receivers) server.close().closeAllConnections();
});

const PATIENT = { timeout: 60_000 };

/** A tenant whose webhook is answered with each of `statuses` in turn, and then never. */
async function tenantWithWebhook(statuses) {
  const posts = [];
  const server = http.createServer((request, response) => {
    void text(request).then((body) => {
      const status = statuses[posts.push({ body, headers: request.headers, path: request.url }) - 1];
      if (status) response.writeHead(status, { location: '/moved' }).end();
    });
  });
  receivers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const tenant = await gateway.tenant({ scopes: ['read', 'write', 'tenant', 'admin', 'operator'] });
  const api = tenant.as('ann');
  const { url, secret } = await api.setWebhook({ body: { url: `http://localhost:${server.address().port}/hook` } });
  const latest = async () => (await api.getWebhook()).deliveries[0];
  return { ...tenant, api, url, secret, posts, latest };
}

it('reports the end of a run, signed, and again until it is taken', async () => {
  const { api, secret, posts, latest } = await tenantWithWebhook([500, 307, 204]);
  const credits = [{ title: '鹅', author: 'Noto', license: 'Apache-2.0', files: ['goose.svg'] }];
  const result = await gateway.deliver(api, { 'index.html': '', 'credits.json': JSON.stringify(credits) });
  await expect.poll(latest, PATIENT).toMatchObject({ state: 'delivered', attempts: 3 });

  expect(posts.map(({ path, headers }) => [path, headers['webhook-id']])).toEqual(
    Array(3).fill(['/hook', result.runId]),
  );
  const { data } = RunEndedWebhook.parse(new Webhook(secret).verify(posts[2].body, posts[2].headers));
  expect(data).toMatchObject({
    userId: 'ann',
    result: { status: 'delivered', costUsd: 0.25 },
    verdict: { passed: true },
    credits,
  });
  expect((await fetch(data.version.coverUrl)).status).toBe(200);
  expect((await fetch(data.result.playUrl)).status).toBe(200);
});

it("reports a cancelled run while another tenant's receiver hangs", async () => {
  const [hanging, prompt] = [await tenantWithWebhook([]), await tenantWithWebhook([200])];
  const cancelOne = async ({ api }) => api.cancelRun(await api.startRun({ body: { text: 'A gym' } }));
  await cancelOne(hanging);
  await expect.poll(() => hanging.posts.length, PATIENT).toBeGreaterThan(0);
  await cancelOne(prompt);

  await expect.poll(prompt.latest, PATIENT).toMatchObject({ state: 'delivered' });
  expect(JSON.parse(prompt.posts[0].body).data.result.reason).toBe('cancelled');
  expect((await hanging.latest()).state).toBe('pending');
});

it("goes to a private address only on an operator's word, checked again at each delivery", async () => {
  const { api, url, tenantId, posts, latest } = await tenantWithWebhook([200]);
  const admin = (await gateway.tenant({ scopes: ['tenant', 'admin'] })).as('admin');
  await expect(admin.setWebhook({ body: { url } })).rejects.toThrow('not a public address');

  await gateway.store.sql.query('UPDATE webhooks SET mayBePrivate = FALSE WHERE tenantId = ?', [tenantId]);
  await gateway.deliver(api);
  await expect.poll(latest, PATIENT).toMatchObject({ lastError: expect.stringContaining('not a public address') });
  expect(posts).toEqual([]);
});
