import { Injectable } from '@nestjs/common';
import { hasEnded, permissionContextOf, permissionWithin } from '@ninegate/contracts';
import type { Msg, SessionRecord, SessionStatus } from '@ninegate/contracts';
import { currentPolicy, lastRunsOf, runsOf, type Run, type Sql } from '@ninegate/runs';
import { notFound } from '../http/refusals.js';
import { PlayAddresses } from '../play/play-addresses.js';
import { eventsOf, findLastEvent } from '../runs/run-log.js';
import { recordOf } from './agents.repository.js';
import { foldReply } from './fold-reply.js';
import { userMessageAt, userMessageIndex, type Session } from './sessions.repository.js';

export function statusOf(lastRun: Run | undefined): SessionStatus {
  if (!lastRun || hasEnded(lastRun.status)) return 'idle';
  if (!lastRun.question) return 'running';
  return lastRun.question.kind === 'approval' ? 'awaiting_permission' : 'awaiting_external_result';
}

/** Those of a reply that is still open. An ended one has said all that there is in its message. */
async function tasksOf(sql: Sql, run: Run | undefined) {
  if (!run || hasEnded(run.status)) return { tasks: [] };
  const update = await findLastEvent(
    sql,
    run,
    (event) => event.type === 'CUSTOM' && event.name === 'state_updated' && event.value,
  );
  return update?.tasks_context ?? { tasks: [] };
}

@Injectable()
export class SessionViews {
  constructor(private readonly addresses: PlayAddresses) {}

  async describe(sql: Sql, sessions: Session[]): Promise<{ session: SessionRecord; status: SessionStatus }[]> {
    const { policy } = await currentPolicy(sql);
    const runs = await lastRunsOf(
      sql,
      'sessionId',
      sessions.map(({ id }) => id),
    );
    const lastRuns = new Map(runs.map((run) => [run.sessionId, run]));
    const described = [];
    for (const session of sessions) {
      const run = lastRuns.get(session.id);
      const reply = { reply_id: run?.id ?? null, cur_iter: run?.progress.rounds ?? 0 };
      const mode = permissionWithin(policy.permissionMode, session.permissionMode);
      const state = {
        session_id: session.id,
        summary: '',
        context: [],
        ...reply,
        reply_context: reply,
        permission_context: permissionContextOf(mode),
        tool_context: {},
        tasks_context: await tasksOf(sql, run),
        middle_context: {},
      };
      const links = {
        agent_id: session.agentId,
        game_id: session.gameId ?? null,
        source_schedule_id: null,
        team_id: null,
      };
      described.push({
        session: { ...recordOf(session), ...links, config: session.config, state },
        status: statusOf(run),
      });
    }
    return described;
  }

  async messages(sql: Sql, session: Session, page: { limit: number; offset?: number; before?: string }) {
    const runs = await runsOf(sql, 'sessionId', session.id);
    const asked = await userMessageIndex(sql, session.id);
    const index = runs.flatMap((run) => [
      ...asked
        .filter(({ runId }) => runId === run.id)
        .map(({ messageId, ordinal }) => ({ id: messageId, load: () => this.userMessage(sql, run, ordinal) })),
      // A client loads the messages and then the stream, which gives a running reply from its start.
      ...(statusOf(run) === 'running' ? [] : [{ id: run.id, load: () => foldReply(eventsOf(sql, run)) }]),
    ]);

    const { limit, offset, before } = page;
    const end = before === undefined ? index.length : index.findIndex(({ id }) => id === before);
    if (end < 0) throw notFound('message');
    const start = offset ?? Math.max(0, end - limit);
    const messages: Msg[] = [];
    for (const { load } of index.slice(start, Math.min(end, start + limit))) messages.push(await load());
    const has_more = offset === undefined ? start > 0 : start + limit < end;
    return { messages, is_running: statusOf(runs.at(-1)) === 'running', has_more };
  }

  /** A file is stored as its hash, and given back as an address. */
  private async userMessage(sql: Sql, run: Run, ordinal: number): Promise<Msg> {
    const message = await userMessageAt(sql, ordinal);
    if (!message) throw notFound('session');
    for (const block of message.content) {
      if (block.type !== 'data' || block.source.type !== 'url') continue;
      block.source.url = this.addresses.mediaUrl(run.gameId, block.source.url);
    }
    return message;
  }
}
