import { appendEvent, AssistantMsg, UserMsg } from '@agentscope-ai/agentscope/message';
import { requestOf } from '@ninegate/runs';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { MODEL_KEY, openGateway } from '../../../../test/support/gateway.js';
import { answering, custom, PICTURE, round, saying } from '../../../../test/support/worker-stand-in.js';

let gateway, tenant, api;
beforeAll(async () => {
  gateway = await openGateway();
  tenant = await gateway.tenant();
  api = tenant.as('ann');
});
afterAll(() => gateway.close());
afterEach(() => vi.restoreAllMocks());

async function newSession({ agent = {}, session = {} } = {}) {
  const { agent_id } = await api.createAgent({ body: { name: 'Maker', ...agent } });
  const { session_id } = await api.createSession({ body: { agent_id, ...session } });
  const ids = { agent_id, session_id };
  const send = (input, options?) => api.chat({ body: { ...ids, input, options } });
  return { ids, send, say: (content, options?) => send(UserMsg({ name: 'ann', content }), options) };
}

/** Reads on from its last id over a new connection each time, and folds with AgentScope's own reducer. */
function officialReader(ids) {
  const replies = new Map();
  let after;
  return {
    replies,
    async readUntil(isLast, client = api) {
      for await (const { cursor, event } of client.streamSession({ ...ids, after })) {
        after = cursor ?? after;
        if (event.type === 'REPLY_START' && !replies.has(event.reply_id)) {
          const { reply_id: id, name, created_at } = event;
          replies.set(id, AssistantMsg({ id, name, content: [], created_at }));
        }
        appendEvent([...replies.values()].at(-1), event);
        if (isLast(event)) return event;
      }
    },
  };
}

/** The reducer makes up an id for each tool's output. */
function comparable(message) {
  const copy = JSON.parse(JSON.stringify(message));
  for (const block of copy.content) if (Array.isArray(block.output)) for (const part of block.output) delete part.id;
  return copy;
}

const ofType = (type) => (event) => event.type === type;

describe('the wire format', () => {
  it('folds by the official reducer into what /messages returns, across confirmations and reconnects', async () => {
    const warn = vi.spyOn(console, 'warn');
    const other = await gateway.replica();
    const { ids, send } = await newSession();
    const brief = UserMsg({ name: 'ann', content: '一只鹅 🪿' });
    const { reply_id } = await send(brief);
    const reader = officialReader(ids);
    const expectSame = async () => {
      const { messages } = await api.listMessages(ids);
      expect(messages).toHaveLength(2);
      expect(messages[0]).toEqual(brief);
      expect(comparable(messages[1])).toEqual(comparable(reader.replies.get(reply_id)));
      return messages[1];
    };

    let worker = await gateway.worker.claim(reply_id);
    await worker.emit(round('第一轮\n\ndata: not a frame'), {
      type: 'HINT_BLOCK',
      block_id: 'h',
      source: 'team',
      hint: 'Hi',
    });
    await reader.readUntil(ofType('THINKING_BLOCK_DELTA'));
    const approval = await worker.ask('approval');
    const { tool_calls } = await reader.readUntil(ofType('REQUIRE_USER_CONFIRM'), other.as('ann', tenant.key));
    await other.close();
    expect((await expectSame()).content.at(-1).state).toBe('asking');
    expect((await api.sessionStatus(ids)).status).toBe('awaiting_permission');

    await send({
      type: 'USER_CONFIRM_RESULT',
      reply_id,
      confirm_results: [{ confirmed: true, tool_call: tool_calls[0] }],
    });
    worker = await gateway.worker.claim(reply_id);
    await worker.emit(answering(approval, 'Approved'));
    const question = await worker.ask('question');
    await reader.readUntil(ofType('REQUIRE_EXTERNAL_EXECUTION'));
    await expectSame();
    expect((await api.sessionStatus(ids)).status).toBe('awaiting_external_result');

    const result = {
      type: 'tool_result',
      id: question.id,
      name: question.name,
      output: [{ type: 'text', text: '三只' }],
    };
    await send({ type: 'EXTERNAL_EXECUTION_RESULT', reply_id, execution_results: [result] });
    worker = await gateway.worker.claim(reply_id);
    const ending = reader.readUntil(ofType('REPLY_END'));
    worker.live('words of an attempt that fails');
    await worker.emit(round('last'));
    await worker.end();
    await ending;

    expect(await expectSame()).toMatchObject({
      finished_reason: 'completed',
      usage: { input_tokens: 200, output_tokens: 14 },
    });
    expect(warn).not.toHaveBeenCalled();
  });

  it('answers as the Agent Service does', async () => {
    const { ids } = await newSession();
    const call = (method, path, more?) => gateway.http(method, path, { key: tenant.key, ...more });
    const session = `/sessions/${ids.session_id}`;
    const query = `?agent_id=${ids.agent_id}`;

    expect(await call('POST', '/agent/', { body: { name: 'x' } })).toMatchObject({ status: 201 });
    expect(await call('GET', '/agent/', { user: null })).toMatchObject({
      status: 422,
      json: { detail: [{ type: 'missing' }] },
    });
    expect(await call('GET', '/agent/', { user: '' })).toMatchObject({ status: 401 });
    expect((await call('GET', `${session}/messages`)).json.detail[0].loc).toEqual(['query', 'agent_id']);
    expect(await call('GET', `${session}/messages?agent_id=鹅`)).toMatchObject({ status: 404 });
    expect(await call('GET', `/sessions/nonsense/status${query}`)).toMatchObject({ status: 404 });
    expect((await call('POST', '/chat/', { body: ids })).json.detail[0].loc).toEqual(['body', 'input']);
    expect(await call('POST', `${session}/interrupt${query}`)).toMatchObject({
      status: 202,
      json: { session_id: ids.session_id },
    });
    expect(await call('DELETE', session + query)).toMatchObject({ status: 204 });
    expect(await call('GET', '/health', { key: '' })).toMatchObject({
      json: { status: 'ok', components: { database: 'ok' } },
    });
  });

  it('lists the configured model, and neither shows nor takes a key', async () => {
    const credentials = await gateway.http('GET', '/credential/');
    expect(credentials.json.total).toBe(1);
    expect(JSON.stringify(credentials.json)).not.toContain(MODEL_KEY);
    expect((await api.listModels()).models.map(({ name }) => name)).toEqual(['MiniMax-M3']);
    expect((await gateway.http('POST', '/credential/', { body: { data: { api_key: 'k' } } })).status).toBe(403);
  });

  it('pages messages from an offset, or back from the newest', async () => {
    const { ids, say } = await newSession();
    for (const text of ['one', 'two', 'three']) await (await gateway.worker.claim((await say(text)).reply_id)).end();
    await say('four');
    const page = async (query) => {
      const { messages, has_more } = await api.listMessages({ ...ids, ...query });
      return [messages.map(({ role, content }) => (role === 'user' ? content[0].text : 'reply')).join(), has_more];
    };

    expect(await page({ limit: 3 })).toEqual(['three,reply,four', true]);
    expect(await page({ limit: 3, offset: 0 })).toEqual(['one,reply,two', true]);
    expect(await page({ offset: 6 })).toEqual(['four', false]);
    const { messages, is_running } = await api.listMessages(ids);
    expect(is_running).toBe(true);
    expect(await page({ before: messages[2].id })).toEqual(['one,reply', false]);
  });
});

describe('a session', () => {
  it('is busy while it runs, takes a message by its inbox, and continues after an interrupt', async () => {
    const { ids, say, send } = await newSession();
    const first = await say('A gym');
    const worker = await gateway.worker.claim(first.reply_id);
    const tasks = [{ id: '1', subject: 'Lift', state: 'pending' }];
    await worker.step({
      events: [custom('state_updated', { tasks_context: { tasks } }), ...saying('Hm')],
      progress: { rounds: 2 },
    });

    await expect(say('Another')).rejects.toMatchObject({ status: 409, message: expect.stringContaining('/inbox') });
    await expect(api.updateSession({ ...ids, body: { name: 'x' } })).rejects.toMatchObject({ status: 409 });
    await api.messageSession({ ...ids, body: { text: 'More geese' } });
    expect(await gateway.store.sql.query('SELECT text FROM inbox WHERE threadId = ?', [first.reply_id])).toEqual([
      { text: 'More geese' },
    ]);
    const reply = { reply_id: first.reply_id, cur_iter: 2 };
    expect((await api.listSessions(ids)).sessions).toMatchObject([
      {
        is_running: true,
        session: { game_id: first.game_id, state: { ...reply, reply_context: reply, tasks_context: { tasks } } },
      },
    ]);

    await api.interruptSession(ids);
    expect((await api.listMessages(ids)).messages.at(-1).finished_reason).toBe('interrupted');
    const second = await send(null);
    expect(second.game_id).toBe(first.game_id);
    await api.deleteAgent(ids);
    expect((await api.getRun({ runId: second.reply_id })).result.reason).toBe('cancelled');
  });

  it('starts one run when two messages race', async () => {
    const { say } = await newSession();
    const outcomes = await Promise.allSettled([say('a'), say('b'), say('c')]);
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  it('opens an existing game', async () => {
    const { gameId } = await gateway.deliver(api);
    const { say } = await newSession({ session: { game_id: gameId } });
    expect((await say('More levels')).game_id).toBe(gameId);
  });

  it('takes no answer but to the call that it waits on, as that call was made', async () => {
    const { say, send } = await newSession();
    const { reply_id } = await say('A gym');
    const call = await (await gateway.worker.claim(reply_id)).ask('approval');
    const confirm = (tool_call) =>
      send({ type: 'USER_CONFIRM_RESULT', reply_id, confirm_results: [{ confirmed: true, tool_call }] });

    await expect(say('Hello?')).rejects.toMatchObject({ status: 409 });
    await expect(confirm({ ...call, id: 'other' })).rejects.toMatchObject({ status: 409 });
    await expect(confirm({ ...call, input: '{}' })).rejects.toMatchObject({ status: 422 });
    await confirm(call);
    await expect(confirm(call)).rejects.toMatchObject({ status: 409 });
  });

  it('holds what a caller sets within policy', async () => {
    const { ids, say } = await newSession({ agent: { system_prompt: 'Be brief', react_config: { max_iters: 9999 } } });
    const record = await api.updateSession({ ...ids, body: { permission_mode: 'bypass' } });
    expect(record.state.permission_context.mode).toBe('accept_edits');
    const chat_model_config = { type: 'anthropic_credential', credential_id: '', model: 'dearest', parameters: {} };
    await expect(api.updateSession({ ...ids, body: { chat_model_config } })).rejects.toThrow('It has: MiniMax-M3');

    const { options } = await requestOf(gateway.store.sql, (await say('A gym')).reply_id);
    expect(options).toEqual({ instructions: 'Be brief', maxRounds: 40, permissionMode: 'accept_edits' });
  });

  it('takes files in a message, and gives them back by address', async () => {
    const { ids, say } = await newSession();
    const file = (name, media_type, bytes) => ({
      type: 'data',
      id: name,
      name,
      source: { type: 'base64', media_type, data: bytes.toString('base64') },
    });
    const large = Buffer.concat([PICTURE, Buffer.alloc(12 * 2 ** 20)]);
    const { reply_id } = await say([
      file('鹅.png', 'image/png', large),
      file('设计', 'text/markdown', Buffer.from('# 鹅')),
    ]);

    const { attachments } = await api.getRun({ runId: reply_id });
    expect(attachments.map(({ mediaType }) => mediaType)).toEqual(['image/png', 'text/markdown']);
    const { messages } = await api.listMessages(ids);
    expect(await (await fetch(messages[0].content[1].source.url)).text()).toBe('# 鹅');
  });
});
