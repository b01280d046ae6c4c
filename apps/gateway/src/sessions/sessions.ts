import { ConflictException, Injectable } from '@nestjs/common';
import type { RunOptions, SessionConfig } from '@ninegate/contracts';
import { cancelRun, currentPolicy, lastRunOf, messageRun, type Run, type Sql, type UnitOfWork } from '@ninegate/runs';
import { plainText } from '../attachments/attachments.js';
import { visibleGame } from '../games/access.js';
import { notFound } from '../http/refusals.js';
import type { Call } from '../http/serves.js';
import { giveAnswer, notWaiting, type GivenAnswer } from '../runs/answers.js';
import { Models } from '../runs/models.js';
import { RunStarter } from '../runs/run-starter.js';
import { deleteAgent, isId, visibleAgent } from './agents.repository.js';
import type { ChatBrief } from './chat-input.js';
import { statusOf } from './session-views.js';
import { addUserMessages, createSession, deleteSessions, saveSession } from './sessions.repository.js';
import { sessionsOfAgent, visibleSession, type Session, type SessionName } from './sessions.repository.js';

const UNSET: SessionConfig = {
  workspace_id: null,
  name: null,
  chat_model_config: null,
  fallback_chat_model_config: null,
  tts_model_config: null,
  knowledge_config: null,
};

function requireIdle(session: Session, last: Run | undefined): void {
  const status = statusOf(last);
  if (status === 'idle') return;
  throw new ConflictException(
    status === 'running'
      ? `The session is busy. To reach its agent now, post to /sessions/${session.id}/inbox.`
      : 'The session waits for an answer. Post the result event as `input`, or interrupt it.',
  );
}

@Injectable()
export class Sessions {
  constructor(
    private readonly starter: RunStarter,
    private readonly models: Models,
  ) {}

  async create(tx: Sql, { caller, body: { agent_id, game_id, ...config } }: Call<'createSession'>): Promise<string> {
    const agent = await visibleAgent(tx, caller, agent_id, 'FOR UPDATE');
    const gameId = game_id ?? undefined;
    // Even with the tenant's scope: the session's user could otherwise read another's game through it.
    if (gameId !== undefined && !(isId(gameId) && (await visibleGame(tx, caller, gameId)).userId === agent.userId)) {
      throw notFound('game');
    }
    await this.requireKnownModel(tx, config);
    return createSession(tx, agent, gameId, { ...UNSET, ...config });
  }

  async update(tx: Sql, call: Call<'updateSession'>): Promise<Session> {
    const { permission_mode, ...config } = call.body;
    const { session, last } = await this.lock(tx, call);
    if (statusOf(last) === 'running') throw new ConflictException('The session cannot be changed while it runs.');
    await this.requireKnownModel(tx, config);
    const permissionMode = permission_mode === undefined ? session.permissionMode : (permission_mode ?? undefined);
    return saveSession(tx, { ...session, permissionMode, config: { ...session.config, ...config } });
  }

  async interrupt(work: UnitOfWork, name: SessionName): Promise<void> {
    const { last } = await this.lock(work.tx, name);
    if (last) await cancelRun(work, last.id);
  }

  async remove(work: UnitOfWork, name: SessionName): Promise<void> {
    await this.interrupt(work, name);
    await deleteSessions(work.tx, 'id', name.session_id);
  }

  async removeAgent(work: UnitOfWork, { caller, agent_id }: Call<'deleteAgent'>): Promise<void> {
    await visibleAgent(work.tx, caller, agent_id, 'FOR UPDATE');
    for (const { id } of await sessionsOfAgent(work.tx, agent_id, 'FOR UPDATE')) {
      await this.remove(work, { caller, agent_id, session_id: id });
    }
    await deleteAgent(work.tx, agent_id);
  }

  async message(work: UnitOfWork, name: SessionName, text: string): Promise<void> {
    const { last } = await this.lock(work.tx, name);
    if (last && (await messageRun(work, last.id, plainText(text)))) return;
    throw new ConflictException('The session is idle. Post the message to /chat/.');
  }

  async begin(work: UnitOfWork, name: SessionName, brief: ChatBrief, options: RunOptions): Promise<Run> {
    const { session, last } = await this.lock(work.tx, name);
    requireIdle(session, last);
    const { text, attachments, messages } = brief;
    const request = { text, attachments, options: await this.optionsOf(work.tx, name, session, options) };
    const owner = { ...name.caller, userId: session.userId };
    const run = await this.starter.begin(work, owner, session.id, session.gameId, request);
    await saveSession(work.tx, { ...session, gameId: run.gameId });
    await addUserMessages(work.tx, session.id, run.id, messages);
    return run;
  }

  /** The stopped run may be another session's: the work belongs to the game. */
  async resume(work: UnitOfWork, name: SessionName, options: RunOptions): Promise<Run> {
    const { session, last } = await this.lock(work.tx, name);
    requireIdle(session, last);
    const stopped = session.gameId && (await lastRunOf(work.tx, 'gameId', session.gameId));
    if (!stopped) throw new ConflictException('There is nothing to continue. Send a message.');
    const merged = await this.optionsOf(work.tx, name, session, options);
    return this.starter.resume(work, name.caller, { ...stopped, sessionId: session.id }, '', merged);
  }

  async answer(work: UnitOfWork, name: SessionName, replyId: string, answer: GivenAnswer): Promise<Run> {
    const { last } = await this.lock(work.tx, name);
    if (last?.id !== replyId) throw notWaiting();
    await giveAnswer(work, last, answer);
    return last;
  }

  private async lock(tx: Sql, name: SessionName) {
    const session = await visibleSession(tx, name, 'FOR UPDATE');
    return { session, last: await lastRunOf(tx, 'sessionId', session.id) };
  }

  private async requireKnownModel(sql: Sql, { chat_model_config }: SessionConfig): Promise<void> {
    this.models.requireKnown((await currentPolicy(sql)).policy, chat_model_config?.model);
  }

  private async optionsOf(sql: Sql, { caller }: SessionName, session: Session, own: RunOptions): Promise<RunOptions> {
    const { data } = await visibleAgent(sql, caller, session.agentId);
    const model = session.config.chat_model_config?.model;
    const inherited = Object.entries({
      instructions: data.system_prompt || undefined,
      maxRounds: data.react_config.max_iters,
      permissionMode: session.permissionMode,
      // Agent Service clients must pick a model. Picking the usual one leaves each role to policy's routing.
      model: model === this.models.usual ? undefined : model,
    }).filter(([, value]) => value !== undefined);
    return { ...Object.fromEntries(inherited), ...own };
  }
}
