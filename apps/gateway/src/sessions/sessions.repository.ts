import { Id, Msg, newId, Owner, PermissionMode, SessionConfig } from '@ninegate/contracts';
import { jsonColumn, nullable, selectAll, selectOne, type Sql } from '@ninegate/runs';
import { z } from 'zod';
import { visibleTo, type Caller } from '../tenants/caller.js';
import { isId, type Agent } from './agents.repository.js';

const Session = Owner.extend({
  id: Id,
  agentId: Id,
  gameId: nullable(Id),
  config: jsonColumn(SessionConfig),
  permissionMode: nullable(PermissionMode),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Session = z.output<typeof Session>;

export interface SessionName {
  caller: Caller;
  agent_id: string;
  session_id: string;
}

export async function visibleSession(sql: Sql, name: SessionName, lock: '' | 'FOR UPDATE' = ''): Promise<Session> {
  const query = `SELECT * FROM sessions WHERE id = ? ${lock}`;
  const session = isId(name.session_id) ? await selectOne(sql, Session, query, [name.session_id]) : undefined;
  return visibleTo(name.caller, 'session', session?.agentId === name.agent_id ? session : undefined);
}

export const sessionsOfAgent = (sql: Sql, agentId: string, lock: '' | 'FOR UPDATE' = '') =>
  selectAll(sql, Session, `SELECT * FROM sessions WHERE agentId = ? ORDER BY createdAt DESC ${lock}`, [agentId]);

export async function createSession(tx: Sql, agent: Agent, gameId: string | undefined, config: SessionConfig) {
  const [id, now] = [newId(), Date.now()];
  await tx.query(
    'INSERT INTO sessions (id, tenantId, userId, agentId, gameId, config, createdAt, updatedAt) VALUES (?)',
    [[id, agent.tenantId, agent.userId, agent.id, gameId, JSON.stringify(config), now, now]],
  );
  return id;
}

export async function saveSession(tx: Sql, session: Session): Promise<Session> {
  const { id, gameId, config, permissionMode } = session;
  const updatedAt = Date.now();
  await tx.query('UPDATE sessions SET gameId = ?, config = ?, permissionMode = ?, updatedAt = ? WHERE id = ?', [
    gameId,
    JSON.stringify(config),
    permissionMode,
    updatedAt,
    id,
  ]);
  return { ...session, updatedAt };
}

export async function deleteSessions(tx: Sql, by: 'id' | 'gameId', id: string): Promise<void> {
  await tx.query(`DELETE FROM sessions WHERE ${by} = ?`, [id]);
}

export async function addUserMessages(tx: Sql, sessionId: string, runId: string, messages: Msg[]): Promise<void> {
  await tx.query('INSERT INTO user_messages (sessionId, runId, messageId, message) VALUES ?', [
    messages.map((message) => [sessionId, runId, message.id, JSON.stringify(message)]),
  ]);
}

export const userMessageIndex = (sql: Sql, sessionId: string) =>
  selectAll(
    sql,
    z.object({ ordinal: z.int(), runId: Id, messageId: z.string() }),
    'SELECT ordinal, runId, messageId FROM user_messages WHERE sessionId = ? ORDER BY ordinal',
    [sessionId],
  );

export async function userMessageAt(sql: Sql, ordinal: number): Promise<Msg | undefined> {
  const Row = z.object({ message: jsonColumn(Msg) });
  return (await selectOne(sql, Row, 'SELECT message FROM user_messages WHERE ordinal = ?', [ordinal]))?.message;
}
