import { AgentData, Id, newId, Owner, zonelessTime, type AgentRecord } from '@ninegate/contracts';
import { jsonColumn, selectAll, selectOne, type Sql } from '@ninegate/runs';
import { z } from 'zod';
import { visibleTo, type Caller } from '../tenants/caller.js';

const Agent = Owner.extend({ id: Id, data: jsonColumn(AgentData), createdAt: z.number(), updatedAt: z.number() });
export type Agent = z.output<typeof Agent>;

export type AgentChange = { [Field in keyof AgentData]?: AgentData[Field] | null };

const changed = (data: AgentData, change: AgentChange): AgentData => ({
  name: change.name ?? data.name,
  system_prompt: change.system_prompt ?? data.system_prompt,
  context_config: change.context_config ?? data.context_config,
  react_config: change.react_config ?? data.react_config,
});

export const recordOf = (row: { id: string; userId: string; createdAt: number; updatedAt: number }) =>
  ({
    id: row.id,
    created_at: zonelessTime(row.createdAt),
    updated_at: zonelessTime(row.updatedAt),
    user_id: row.userId,
    source: 'user',
  }) as const;

export const agentRecord = (agent: Agent): AgentRecord => ({
  ...recordOf(agent),
  editable: true,
  data: { id: agent.id, ...agent.data },
});

/** Ids that arrive in a query or a body are any text, and the column is ASCII. */
export const isId = (text: string): boolean => Id.safeParse(text).success;

export async function visibleAgent(sql: Sql, caller: Caller, id: string, lock: '' | 'FOR UPDATE' = ''): Promise<Agent> {
  const agent = isId(id) ? await selectOne(sql, Agent, `SELECT * FROM agents WHERE id = ? ${lock}`, [id]) : undefined;
  return visibleTo(caller, 'agent', agent);
}

export const agentsOfUser = (sql: Sql, { tenantId, userId }: Owner) =>
  selectAll(sql, Agent, 'SELECT * FROM agents WHERE tenantId = ? AND userId = ? ORDER BY createdAt', [
    tenantId,
    userId,
  ]);

export async function createAgent(tx: Sql, { tenantId, userId }: Owner, fields: AgentChange): Promise<string> {
  const [id, now] = [newId(), Date.now()];
  const data = changed({ name: '', system_prompt: '', context_config: {}, react_config: {} }, fields);
  await tx.query('INSERT INTO agents (id, tenantId, userId, data, createdAt, updatedAt) VALUES (?)', [
    [id, tenantId, userId, JSON.stringify(data), now, now],
  ]);
  return id;
}

export async function updateAgent(tx: Sql, agent: Agent, change: AgentChange): Promise<Agent> {
  const next = { ...agent, data: changed(agent.data, change), updatedAt: Date.now() };
  await tx.query('UPDATE agents SET data = ?, updatedAt = ? WHERE id = ?', [
    JSON.stringify(next.data),
    next.updatedAt,
    next.id,
  ]);
  return next;
}

export async function deleteAgent(tx: Sql, id: string): Promise<void> {
  await tx.query('DELETE FROM agents WHERE id = ?', [id]);
}
