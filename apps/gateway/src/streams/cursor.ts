import { unusable } from '../http/refusals.js';

/** The last event that a reader has. With no run, it stands before the session's first. */
export interface Cursor {
  runId?: string;
  seq: number;
}

export const formatCursor = ({ runId, seq }: Cursor): string => (runId ? `${runId}-${seq}` : '0');

export function parseCursor(text: string, ends: ReadonlyMap<string, number>): Cursor {
  if (text === '0') return { seq: 0 };
  const [, runId = '', seq] = /^([0-9a-f]{32})-(\d{1,10})$/.exec(text) ?? [];
  if (Number(seq) <= (ends.get(runId) ?? -1)) return { runId, seq: Number(seq) };
  throw unusable('Last-Event-ID is not the id of an event of this stream. Send 0 to read it from the start.');
}
