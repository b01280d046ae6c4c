import {
  type AgentContext,
  defineSlot,
  defineTool,
  JournalEntry,
  rosterSlot,
  type Tool,
  toolError,
} from '@ninegate/agent';
import { PROJECT_PATHS } from '@ninegate/contracts';
import { journalNameOf, readableText } from '@ninegate/host';
import { readJournal } from '@ninegate/runs';
import { z } from 'zod';
import type { Commission } from './commission.js';

const writtenSlot = defineSlot({ key: 'studio.documents', schema: z.record(z.string(), z.string()), initial: {} });

export const documentPath = (name: string) => `${PROJECT_PATHS.design}${name}.md`;

function baseText({ baseFiles }: Commission, path: string): string | undefined {
  const bytes = baseFiles.get(path);
  return bytes && readableText(bytes);
}

async function reportsOf({ hosted }: Commission, designer: string): Promise<string[]> {
  const journal = await readJournal(hosted.services.store.sql, hosted.run.threadId, journalNameOf(designer));
  const entries = z.array(JournalEntry).parse(journal);
  return entries.flatMap((entry) => (entry.type === 'ended' && typeof entry.value === 'string' ? [entry.value] : []));
}

/** The documents that this run adds or changes: each field's reports under its old text, then the leader's own. */
export async function changedDocuments(commission: Commission, leader: AgentContext): Promise<Record<string, string>> {
  const documents: Record<string, string> = {};
  for (const { name, role } of leader.get(rosterSlot)?.members ?? []) {
    const reports = await reportsOf(commission, name);
    if (reports.length === 0) continue;
    const path = documentPath(role);
    const earlier = documents[path] ?? baseText(commission, path);
    documents[path] = `${[...(earlier ? [earlier.trimEnd()] : []), ...reports].join('\n\n')}\n`;
  }
  return { ...documents, ...leader.get(writtenSlot) };
}

export const writeDocumentTool = (commission: Commission): Tool =>
  defineTool({
    name: 'write_document',
    description: 'Writes the design document design/NAME.md, or replaces one passage of it.',
    input: z.object({
      name: z.string().regex(/^[a-z0-9-]{1,40}$/, 'use lower-case letters, digits and dashes, such as overview'),
      content: z.string().max(60_000),
      replaces: z.string().min(1).optional().describe('The exact passage that content replaces. Default: all of it'),
    }),
    readOnly: true,
    async run({ name, content, replaces }, leader) {
      const path = documentPath(name);
      let text = content;
      if (replaces) {
        const parts = ((await changedDocuments(commission, leader))[path] ?? baseText(commission, path))?.split(
          replaces,
        );
        if (!parts) return toolError(`There is no ${path} yet.`);
        if (parts.length !== 2)
          return toolError(`That passage is in ${path} ${parts.length - 1} times; it must be there once.`);
        text = parts.join(content);
      }
      leader.set(writtenSlot, { ...leader.get(writtenSlot), [path]: `${text.trimEnd()}\n` });
      return `Saved ${path}.`;
    },
  });
