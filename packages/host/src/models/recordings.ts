import { readFile } from 'node:fs/promises';
import { JournalEntry, makeRecording, Recording } from '@ninegate/agent';
import { agentsOf, readJournal, requestOf, type Sql } from '@ninegate/runs';
import { z } from 'zod';

export const RecordedRun = Recording.extend({ brief: z.string() });
export type RecordedRun = z.infer<typeof RecordedRun>;

export const recordingFile = (name: string) => new URL(`../../recordings/${name}.json`, import.meta.url);

export async function loadRecording(name: string): Promise<RecordedRun> {
  return RecordedRun.parse(JSON.parse(await readFile(recordingFile(name), 'utf8')));
}

/** Every reply that the models gave in a run, and in the runs that resumed it. */
export async function recordRun(sql: Sql, threadId: string): Promise<RecordedRun> {
  const journals: Record<string, JournalEntry[]> = {};
  for (const agent of await agentsOf(sql, threadId)) {
    const entries = z.array(JournalEntry).parse(await readJournal(sql, threadId, agent));
    // Thinking is kept only to be sent back to a provider, which a replay never calls.
    journals[agent] = entries.map((entry) =>
      entry.type === 'reply'
        ? { ...entry, blocks: entry.blocks.filter(({ type }) => !type.endsWith('thinking')) }
        : entry,
    );
  }
  return { brief: (await requestOf(sql, threadId)).text, ...makeRecording(journals) };
}
