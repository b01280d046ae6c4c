import { createGatewayClient } from '@ninegate/client';
import { newId } from '@ninegate/contracts';
import { serviceContext } from '@ninegate/platform';
import { RunStore } from '@ninegate/runs';
import { BlobStore } from '@ninegate/workspace';
import { startLedger } from '../../apps/cost-ledger/src/start-ledger.js';
import { startGateway } from '../../apps/gateway/src/start-gateway.js';
import { startVerifier } from '../../apps/verifier/src/start-verifier.js';
import { freePort } from './free-port.js';
import { freshServers } from './servers.js';
import { workerOver } from './worker-stand-in.js';

export const OPERATOR_KEY = 'the-operator-key-of-this-test';
export const MODEL_KEY = 'the-model-key-of-this-test';

/** A gateway in this process. The test plays the agents through `worker`; the other services start on request. */
export async function openGateway(settings = {}) {
  const servers = await freshServers();
  const env = {
    ...servers.env,
    NINEGATE_GATEWAY_PORT: '0',
    NINEGATE_PLAY_PORT: '0',
    NINEGATE_FINANCE_PORT: '0',
    NINEGATE_FINANCE_KEY: 'the-finance-key-of-this-test',
    NINEGATE_BOOTSTRAP_KEY: OPERATOR_KEY,
    NINEGATE_LEDGER_URL: `tcp://127.0.0.1:${await freePort()}`,
    NINEGATE_MODEL_BASE_URL: 'http://model.invalid',
    NINEGATE_MODEL_API_KEY: MODEL_KEY,
    NINEGATE_CHROMIUM: process.env.NINEGATE_CHROMIUM,
    ...settings,
  };
  const running = new Set();

  async function start(name, starter, changes = {}) {
    const context = serviceContext(name, { ...env, ...changes });
    const app = await starter(context);
    running.add(app);
    return { app, context, close: () => running.delete(app) && app.close() };
  }

  async function replica(changes = {}) {
    const started = await start('gateway', startGateway, changes);
    const url = await started.app.getUrl();
    const as = (userId, apiKey = OPERATOR_KEY) => createGatewayClient({ baseUrl: url, apiKey, userId });
    const store = started.app.get(RunStore);
    return { ...started, url, as, store, worker: workerOver(store, started.app.get(BlobStore)) };
  }

  const first = await replica();
  const { worker } = first;
  const operator = first.as('operator');

  return {
    ...first,
    env,
    operator,
    replica,
    startLedger: () => start('cost-ledger', startLedger),
    startVerifier: () => start('verifier', startVerifier),
    /** A new tenant, and a key of it. */
    async tenant({ scopes = ['read', 'write'], limits = {} } = {}) {
      const tenantId = `t${newId()}`;
      await operator.putTenant({ tenantId, body: { name: 'A platform', limits } });
      const { key } = await operator.createTenantKey({ tenantId, body: { name: 'test', scopes } });
      return { tenantId, key, as: (userId) => first.as(userId, key) };
    },
    /** A game that a run has delivered with these files. */
    async deliver(client, texts?, gameId?) {
      const { runId } = await client.startRun({ body: { text: 'A goose gym', gameId } });
      await (await worker.claim(runId)).end(texts);
      return (await client.getRun({ runId })).result;
    },
    /** A call as any HTTP client would make it. */
    async http(method, path, { key = OPERATOR_KEY, user = 'ann', headers = {}, body } = {}) {
      const response = await fetch(first.url + path, {
        method,
        headers: {
          ...(key && { authorization: `Bearer ${key}` }),
          ...(user !== null && { 'x-user-id': user }),
          ...headers,
        },
        body: body?.constructor === Object ? JSON.stringify(body) : body,
      });
      const type = response.headers.get('content-type') ?? '';
      if (type.includes('event-stream')) await response.body.cancel();
      const json = type.includes('json') ? await response.json() : undefined;
      return { status: response.status, headers: response.headers, json };
    },
    async close() {
      for (const app of [...running].toReversed()) await app.close();
      await servers.dispose();
    },
  };
}
