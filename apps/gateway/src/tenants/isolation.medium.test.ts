import { newId, ROUTES } from '@ninegate/contracts';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openGateway, OPERATOR_KEY } from '../../../../test/support/gateway.js';

let gateway, home, abroad, owned;
const SECRET = 'ann-private-words';

beforeAll(async () => {
  gateway = await openGateway();
  await gateway.startLedger();
  home = await gateway.tenant();
  abroad = await gateway.tenant({ scopes: ['read', 'write', 'tenant', 'admin'] });
  const ann = home.as('ann');
  const { agent_id } = await ann.createAgent({ body: { name: SECRET } });
  const { session_id } = await ann.createSession({ body: { agent_id, name: SECRET } });
  const chat = await ann.chat({ body: { agent_id, session_id, input: message(SECRET) } });
  const { verdictHash } = await (await gateway.worker.claim(chat.reply_id)).end({ 'index.html': SECRET });
  const { keyId } = await gateway.operator.createTenantKey({ ...home, body: { name: SECRET } });
  const attachment = await ann.uploadAttachment({ name: 'a.md', body: Buffer.from(SECRET) });
  owned = { agent_id, session_id, gameId: chat.game_id, runId: chat.reply_id, keyId, hash: verdictHash, attachment };
});
afterAll(() => gateway.close());

const message = (text) => ({ name: 'u', role: 'user', content: [{ type: 'text', text }] });
const absent = () => ({
  ...Object.fromEntries(['agent_id', 'session_id', 'gameId', 'runId', 'keyId'].map((name) => [name, newId()])),
  hash: newId() + newId(),
  attachment: { ...owned.attachment, hash: newId() + newId() },
});

/** A valid call of any route that names these things wherever it can. A route with a new kind of body fails here. */
function callOf(name, things) {
  const route = ROUTES[name];
  const { agent_id, session_id, gameId } = things;
  const values = { ...things, version: 1, revision: 0, tenantId: home.tenantId, baseVersion: 1, path: 'index.html' };
  Object.assign(values, name === 'diffVersions' ? { from: 1, to: 1 } : {}, { title: 't', name: 'a.md' });
  const bodies = {
    createAgent: { name: 'a' },
    createSession: { agent_id },
    chat: { agent_id, session_id, input: message('hi') },
    startRun: { text: 'hi', gameId },
    messageSession: { text: 'hi' },
    messageRun: { text: 'hi' },
    editFiles: { baseVersion: 1, files: {} },
    tuneGame: { baseVersion: 1, values: {} },
    rollBack: { version: 1 },
    createKey: { name: 'k' },
    createTenantKey: { name: 'k' },
    putTenant: { name: 't' },
    changePolicy: { baseRevision: 0, policy: {} },
    setWebhook: { url: gateway.url },
  };
  const queryNames = Object.keys(route.query?.shape ?? {}).filter((key) => key in values);
  const path = route.path.replaceAll(/\{(\w+)\}/g, (_, key) => values[key]);
  const address = `${path}?${new URLSearchParams(queryNames.map((key) => [key, values[key]])).toString()}`;
  const body = route.body && (bodies[name] ?? {});
  const namesAThing = Object.values(things).some((id) => `${address}${JSON.stringify(body)}`.includes(id));
  if (route.body?.safeParse) route.body.parse(body);
  return { namesAThing, by: (who) => gateway.http(route.method, address, { ...who, body }) };
}

const guarded = Object.keys(ROUTES).filter((name) => ROUTES[name].scope !== 'public');
const holdings = async () => {
  const tables = ['agents', 'sessions', 'games', 'runs', 'api_keys'];
  const rows = tables.map((table) =>
    gateway.store.sql.query(`SELECT * FROM ${table} WHERE tenantId = ? AND (userId = 'ann' OR userId IS NULL)`, [
      home.tenantId,
    ]),
  );
  return Promise.all(rows);
};

describe('every route', () => {
  it('is one of the contracts, and each of those is served', () => {
    const server = gateway.app.getHttpAdapter().getInstance();
    for (const { method, path } of Object.values(ROUTES)) {
      expect(server.findRoute({ method, url: path.replaceAll(/\{\w+\}/g, 'x') }), `${method} ${path}`).not.toBeNull();
    }
    const served = server.printRoutes({ commonPrefix: false }).match(/\b(GET|POST|PUT|PATCH|DELETE)\b/g);
    const ofTheConsole = 3;
    expect(served).toHaveLength(Object.keys(ROUTES).length + ofTheConsole);
    expect(Object.keys(ROUTES).filter((name) => !guarded.includes(name))).toEqual(['health', 'openApi']);
  });

  it.each(guarded)('%s refuses no key and a wrong key', async (name) => {
    for (const key of ['', `${home.key}x`]) expect((await callOf(name, owned).by({ key })).status).toBe(401);
  });

  it.each(guarded)('%s shows nothing to another tenant or another user', async (name) => {
    const before = await holdings();
    for (const stranger of [
      { key: abroad.key, user: 'ann' },
      { key: home.key, user: 'bob' },
      { key: home.key, user: 'Ann' },
    ]) {
      const call = callOf(name, owned);
      const answer = await call.by(stranger);
      const { scope } = ROUTES[name];
      const lacksScope = scope === 'operator' || (scope === 'admin' && stranger.key === home.key);
      const expected = call.namesAThing ? await callOf(name, absent()).by(stranger) : answer;

      expect(answer.status).toBe(lacksScope ? 403 : call.namesAThing ? 404 : expected.status);
      expect(answer.status).toBeLessThan(500);
      expect(answer.json).toEqual(expected.json);
      for (const hidden of [SECRET, owned.gameId, owned.runId, owned.agent_id]) {
        expect(JSON.stringify(answer.json ?? '')).not.toContain(hidden);
      }
    }
    expect(await holdings()).toEqual(before);
  });

  it('that reads is open to the owner, and to a key with the scope of the whole tenant', async () => {
    const { key } = await gateway.operator.createTenantKey({
      ...home,
      body: { name: 'review', scopes: ['read', 'tenant'] },
    });
    for (const name of guarded.filter((one) => ROUTES[one].scope === 'read')) {
      for (const who of [
        { key: home.key, user: 'ann' },
        { key, user: 'reviewer' },
      ]) {
        expect([name, (await callOf(name, owned).by(who)).status]).toEqual([name, 200]);
      }
    }
    for (const name of guarded.filter((one) => ROUTES[one].scope === 'write')) {
      expect([name, (await callOf(name, owned).by({ key, user: 'ann' })).status]).toEqual([name, 403]);
    }
    expect((await gateway.as('reviewer', key).listGames({ everyone: true })).games).toMatchObject([{ userId: 'ann' }]);
  });
});

it("keeps a user from another's things by the side doors", async () => {
  const bob = home.as('bob');
  const { agent_id } = await bob.createAgent({ body: { name: 'b' } });
  const own = await gateway.deliver(bob);
  await expect(bob.listGames({ everyone: true })).rejects.toMatchObject({ status: 403 });
  await expect(bob.getCosts({ everyone: true })).rejects.toMatchObject({ status: 403 });
  await expect(bob.listRuns({ after: owned.runId })).rejects.toMatchObject({ status: 404 });
  await expect(bob.createSession({ body: { agent_id, game_id: owned.gameId } })).rejects.toMatchObject({ status: 404 });
  await expect(bob.startRun({ body: { attachments: [owned.attachment] } })).rejects.toThrow('has not been uploaded');
  await expect(bob.getRunVerdict({ runId: own.runId, hash: owned.hash })).rejects.toMatchObject({ status: 404 });
});

describe('keys', () => {
  it('are stored hashed, and refused by every replica once revoked', async () => {
    const admin = abroad.as('admin');
    const { key, keyId } = await admin.createKey({ body: { name: 'k' } }, { idempotencyKey: 'once' });
    const tables = await Promise.all(
      ['api_keys', 'idempotent_calls'].map((table) => gateway.store.sql.query(`SELECT * FROM ${table}`)),
    );
    for (const secret of [key, OPERATOR_KEY]) expect(JSON.stringify(tables)).not.toContain(secret);

    const elsewhere = (await gateway.replica()).as('鹅 🪿', key);
    expect(await elsewhere.whoAmI()).toMatchObject({ tenantId: abroad.tenantId, userId: '鹅 🪿' });
    await admin.revokeKey({ keyId });
    await expect(elsewhere.whoAmI()).rejects.toMatchObject({ status: 401 });
  });

  it('give no more than their issuer has, and a bound one acts for its user alone', async () => {
    const admin = abroad.as('admin');
    await expect(admin.createKey({ body: { name: 'k', scopes: ['operator'] } })).rejects.toMatchObject({ status: 403 });
    await expect(admin.createKey({ body: { name: 'k', scopes: ['tenant'], userId: 'u' } })).rejects.toMatchObject({
      status: 422,
    });
    await expect(admin.createKey({ body: { name: 'k', userId: 'carol ' } })).rejects.toThrow('no space');
    const { key } = await admin.createKey({ body: { name: 'k', userId: 'carol' } });
    expect((await gateway.as('ann', key).whoAmI()).userId).toBe('carol');
  });

  it('can be left out only where the header is trusted, and foreign pages then cannot call', async () => {
    const { url } = await gateway.replica({ NINEGATE_TRUST_USER_HEADER: 'true' });
    const headers = { 'x-user-id': 'ann', origin: 'https://page.example' };
    const me = await fetch(`${url}/me`, { headers });
    expect(await me.json()).toMatchObject({ tenantId: 'local', userId: 'ann', scopes: ['read', 'write'] });
    expect(me.headers.get('access-control-allow-origin')).toBeNull();
    expect((await fetch(`${url}/operator/policy`, { headers })).status).toBe(403);
    expect((await fetch(`${gateway.url}/me`, { headers })).headers.get('access-control-allow-origin')).toBe('*');
  });
});

describe('limits', () => {
  it("refuse a user's calls past the rate without using up the tenant's", async () => {
    const tenant = await gateway.tenant({ limits: { userRequestsPerMinute: 2, requestsPerMinute: 5 } });
    const statuses = [];
    for (const user of 'aaaaaabbcc') statuses.push(await gateway.http('GET', '/me', { key: tenant.key, user }));
    expect(statuses.map(({ status }) => status)).toEqual([200, 200, 429, 429, 429, 429, 200, 200, 200, 429]);
    expect(Number(statuses.at(-1).headers.get('retry-after'))).toBeGreaterThan(0);
  });

  it('hold on runs when many start at once, and leave no game behind', async () => {
    const tenant = await gateway.tenant({ limits: { userActiveRuns: 2, activeRuns: 3 } });
    const started = async (user) => {
      const outcomes = await Promise.allSettled(
        Array.from({ length: 8 }, () => tenant.as(user).startRun({ body: { text: 'x' } })),
      );
      expect(outcomes.filter(({ reason }) => reason && reason.status !== 429)).toEqual([]);
      return (await tenant.as(user).listGames()).games.length;
    };
    expect([await started('a'), await started('b')]).toEqual([2, 1]);
  });

  it("queue a newcomer's run ahead of another user's or tenant's backlog", async () => {
    const tenant = await gateway.tenant();
    const priorityOf = async (user, { as } = tenant) => {
      const { runId } = await as(user).startRun({ body: { text: 'x' } });
      return (await gateway.store.sql.query('SELECT priority FROM outbox WHERE runId = ?', [runId]))[0].priority;
    };
    const backlog = [];
    for (let count = 0; count < 6; count++) backlog.push(await priorityOf('busy'));
    expect(await priorityOf('newcomer')).toBeLessThan(backlog[2]);
    expect(await priorityOf('busy', await gateway.tenant())).toBe(backlog[0]);
  });
});
