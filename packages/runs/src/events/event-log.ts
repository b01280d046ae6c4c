import { type RunEvent, type RunEventBody, zonelessTime } from '@ninegate/contracts';
import { z } from 'zod';
import type { Run } from '../runs/run.js';
import { jsonColumn, selectAll, type Sql } from '../sql.js';

export type EventDraft = RunEventBody & { metadata?: RunEvent['metadata'] };

/** Numbers the events from the locked run row, which the caller then saves. That is why numbers have no gaps. */
export async function appendEvents(tx: Sql, run: Run, drafts: readonly EventDraft[]): Promise<void> {
  if (drafts.length === 0) return;
  const created_at = zonelessTime(Date.now());
  const rows = drafts.map((draft) => {
    const seq = ++run.lastEvent;
    const id = run.id.slice(0, 24) + seq.toString(16).padStart(8, '0');
    const event: RunEvent = { metadata: {}, ...draft, id, created_at, reply_id: run.id };
    return [run.id, seq, JSON.stringify(event)];
  });
  await tx.query('INSERT INTO events (runId, seq, body) VALUES ?', [rows]);
}

const StoredEvent = z
  .object({ seq: z.int(), body: jsonColumn(z.custom<RunEvent>()) })
  .transform(({ seq, body }) => ({ seq, event: body }));
export type StoredEvent = z.output<typeof StoredEvent>;

export const readEvents = (sql: Sql, runId: string, afterSeq: number, limit: number): Promise<StoredEvent[]> =>
  selectAll(sql, StoredEvent, 'SELECT seq, body FROM events WHERE runId = ? AND seq > ? ORDER BY seq LIMIT ?', [
    runId,
    afterSeq,
    limit,
  ]);
