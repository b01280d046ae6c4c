import { Controller } from '@nestjs/common';
import { lastRunOf, RunStore, type Run, type UnitOfWork } from '@ninegate/runs';
import { Attachments } from '../attachments/attachments.js';
import { Serves, type Call } from '../http/serves.js';
import { visibleAgent } from './agents.repository.js';
import { answerOf, briefOf } from './chat-input.js';
import { SessionViews, statusOf } from './session-views.js';
import { Sessions } from './sessions.js';
import { sessionsOfAgent, visibleSession } from './sessions.repository.js';

@Controller()
export class SessionsController {
  constructor(
    private readonly store: RunStore,
    private readonly sessions: Sessions,
    private readonly views: SessionViews,
    private readonly attachments: Attachments,
  ) {}

  @Serves('createSession')
  create(call: Call<'createSession'>) {
    return call.commit(async ({ tx }) => ({ session_id: await this.sessions.create(tx, call) }));
  }

  @Serves('listSessions')
  async list({ caller, agent_id }: Call<'listSessions'>) {
    const { sql } = this.store;
    const agent = await visibleAgent(sql, caller, agent_id);
    const described = await this.views.describe(sql, await sessionsOfAgent(sql, agent.id));
    const sessions = described.map((entry) => ({ ...entry, is_running: entry.status === 'running', team: null }));
    return { sessions, total: sessions.length };
  }

  @Serves('updateSession')
  update(call: Call<'updateSession'>) {
    return call.commit(async ({ tx }) => {
      const [described] = await this.views.describe(tx, [await this.sessions.update(tx, call)]);
      return described!.session;
    });
  }

  @Serves('deleteSession')
  remove(call: Call<'deleteSession'>) {
    return call.commit((work) => this.sessions.remove(work, call));
  }

  @Serves('listMessages')
  async messages(call: Call<'listMessages'>) {
    return this.views.messages(this.store.sql, await visibleSession(this.store.sql, call), call);
  }

  @Serves('sessionStatus')
  async status(call: Call<'sessionStatus'>) {
    const { id } = await visibleSession(this.store.sql, call);
    return { session_id: id, status: statusOf(await lastRunOf(this.store.sql, 'sessionId', id)) };
  }

  @Serves('interruptSession')
  interrupt(call: Call<'interruptSession'>) {
    return call.commit(async (work) => {
      await this.sessions.interrupt(work, call);
      return { session_id: call.session_id };
    });
  }

  @Serves('messageSession')
  message(call: Call<'messageSession'>) {
    return call.commit(async (work) => {
      await this.sessions.message(work, call, call.body.text);
      return { session_id: call.session_id };
    });
  }

  @Serves('chat')
  async chat(call: Call<'chat'>) {
    const act = await this.actionOf(call);
    return call.commit(async (work) => {
      const run = await act(work);
      return { status: 'started' as const, session_id: run.sessionId, reply_id: run.id, game_id: run.gameId };
    });
  }

  private async actionOf({ caller, body }: Call<'chat'>): Promise<(work: UnitOfWork) => Promise<Run>> {
    const { input, options, ...ids } = body;
    const name = { caller, ...ids };
    if (input === null) return (work) => this.sessions.resume(work, name, options);
    if ('reply_id' in input) return (work) => this.sessions.answer(work, name, input.reply_id, answerOf(input));
    await visibleSession(this.store.sql, name);
    const brief = await briefOf(this.attachments, caller, [input].flat());
    return (work) => this.sessions.begin(work, name, brief, options);
  }
}
