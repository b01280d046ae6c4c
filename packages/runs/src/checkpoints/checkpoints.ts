import { z } from 'zod';
import { jsonColumn, selectAll, type Sql } from '../sql.js';

/** What one step added to one agent's journal. */
export interface Checkpoint {
  agent: string;
  entries: readonly unknown[];
}

export async function appendCheckpoint(tx: Sql, threadId: string, { agent, entries }: Checkpoint): Promise<void> {
  await tx.query('INSERT INTO checkpoints (threadId, agent, entries) VALUES (?)', [
    [threadId, agent, JSON.stringify(entries)],
  ]);
}

const Row = z.object({ entries: jsonColumn(z.array(z.unknown())) });

export async function readJournal(sql: Sql, threadId: string, agent: string): Promise<unknown[]> {
  const query = 'SELECT entries FROM checkpoints WHERE threadId = ? AND agent = ? ORDER BY id';
  return (await selectAll(sql, Row, query, [threadId, agent])).flatMap((row) => row.entries);
}

export async function agentsOf(sql: Sql, threadId: string): Promise<string[]> {
  const query = 'SELECT agent FROM checkpoints WHERE threadId = ? GROUP BY agent ORDER BY MIN(id)';
  return (await selectAll(sql, z.object({ agent: z.string() }), query, [threadId])).map((row) => row.agent);
}
