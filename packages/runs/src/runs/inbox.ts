import { z } from 'zod';
import { selectAll, type Sql } from '../sql.js';

const InboxMessage = z.object({ id: z.int(), text: z.string() });
export type InboxMessage = z.output<typeof InboxMessage>;

/** The thread's run must be locked, so that ids become visible in order and a cursor skips none. */
export async function addToInbox(tx: Sql, threadId: string, text: string): Promise<void> {
  await tx.query('INSERT INTO inbox (threadId, text) VALUES (?, ?)', [threadId, text]);
}

export const readInbox = (sql: Sql, threadId: string, afterId: number): Promise<InboxMessage[]> =>
  selectAll(sql, InboxMessage, 'SELECT id, text FROM inbox WHERE threadId = ? AND id > ? ORDER BY id', [
    threadId,
    afterId,
  ]);
