import {
  Agent,
  type AgentOptions,
  budgetBreaker,
  type JournalEntry,
  type MemberOptions,
  type Middleware,
  timeBreaker,
} from '@ninegate/agent';
import type { AgentRole } from '@ninegate/contracts';
import { readInbox, readJournal } from '@ninegate/runs';
import { designerEvents } from '../events/designer-events.js';
import { ReplyEvents } from '../events/reply-events.js';
import type { HostedRun } from './hosted-run.js';
import { permissionsOf } from './permissions.js';
import { DrainingError } from './run.processor.js';

/** What an app decides about its agent. The host adds the model, the storage and the time and budget breakers. */
export type AgentParts = Pick<AgentOptions, 'system' | 'tools' | 'middleware' | 'nudge' | 'compaction'> & {
  /** Follows the prompt, also where policy has replaced that: it describes code, which policy cannot change. */
  reference?: string;
};

const INBOX_ID = /^inbox-(\d+)$/;
const RESUMED = 'The run had stopped. It has been resumed with a new allowance: carry on from where it stands.';

function sharedOptions(hosted: HostedRun, role: AgentRole, parts: AgentParts) {
  const { services, run, facts } = hosted;
  const { meter, ...access } = hosted.accessFor(role);
  const { instructions } = facts.request.options;
  const drain: Middleware = {
    modelCall: (_context, attempt, next) => (services.draining ? Promise.reject(new DrainingError()) : next(attempt)),
  };
  const runMs = services.settings.NINEGATE_RUN_TIMEOUT_S * 1000 - run.progress.studioMs;
  return {
    ...parts,
    ...access,
    system: [facts.policy.prompts[role] ?? parts.system, parts.reference, instructions].filter(Boolean).join('\n\n'),
    tools: [...(parts.tools ?? []), ...services.mcpTools.filter((tool) => role === 'writer' || tool.readOnly)],
    middleware: [
      drain,
      timeBreaker({ stepMs: hosted.stepMs, runMs }),
      budgetBreaker({ meter, isLow: () => hosted.meter.isLow }),
      ...(parts.middleware ?? []),
    ],
    tracing: { conversationId: run.sessionId, content: services.settings.NINEGATE_TRACE_PROMPTS },
  };
}

const isModelCall = (entry: JournalEntry) => entry.type === 'reply' || (entry.type === 'compaction' && !!entry.call);

/** Messages from the creator that no agent has taken in. */
export async function unreadMessages({ services, run, progress }: HostedRun) {
  const messages = await readInbox(services.store.sql, run.threadId, progress.inboxCursor);
  return messages.map(({ id, text }) => ({
    id: `inbox-${id}`,
    source: 'creator',
    content: `The creator says: ${text}`,
  }));
}

export interface Speaker {
  agent: Agent;
  events: ReplyEvents;
}

/**
 * Assembles the agent whose work is the run's reply: the leader or the writer. `beforeCommit` uploads what the step
 * made and stages it.
 */
export async function assembleSpeaker(
  hosted: HostedRun,
  name: 'leader' | 'writer',
  parts: AgentParts & { beforeCommit?: (entries: readonly JournalEntry[]) => Promise<void> },
): Promise<Speaker> {
  const { services, run, facts } = hosted;
  const journal = await readJournal(services.store.sql, run.threadId, name);
  const resumed = run.id !== run.threadId && journal.length > 0;
  const permissions = permissionsOf(facts.policy, facts.request.options);

  const agent: Agent = new Agent({
    ...sharedOptions(hosted, name, parts),
    name,
    journal,
    permissions: name === 'leader' ? { ...permissions, mode: 'explore' } : permissions,
    inbox: async () => [
      ...(resumed ? [{ id: `resumed-${run.id}`, source: 'host', content: RESUMED }] : []),
      ...(await unreadMessages(hosted)),
    ],
    onDelta(piece) {
      const delta = events.live(run.id, piece);
      if (delta) services.store.signals.publish(`session:${run.sessionId}`, { kind: 'delta', delta });
    },
    async commit(entries) {
      await parts.beforeCommit?.(entries);
      for (const entry of entries) {
        const inboxId = entry.type === 'hint' ? INBOX_ID.exec(entry.id ?? '')?.[1] : undefined;
        if (inboxId) hosted.advance({ inboxCursor: Number(inboxId) });
        if (entry.type === 'answer' || entry.type === 'message') hosted.advance({ answer: undefined });
        if (isModelCall(entry)) hosted.announceSpend(name);
      }
      await hosted.commit({ checkpoint: { agent: name, entries }, events: entries.flatMap((one) => events.of(one)) });
    },
  });
  const events = new ReplyEvents(name, agent.state.turns, permissions.mode);
  return { agent, events };
}

/** A designer's journal is kept apart from the writer's, whatever the leader calls it. */
export const journalNameOf = (designer: string) => (designer === 'writer' ? 'writer:designer' : designer);

export async function designerOptions(hosted: HostedRun, name: string, parts: AgentParts): Promise<MemberOptions> {
  const agent = journalNameOf(name);
  return {
    ...sharedOptions(hosted, 'designer', parts),
    journal: await readJournal(hosted.services.store.sql, hosted.run.threadId, agent),
    commit(entries) {
      if (entries.some(isModelCall)) hosted.announceSpend(name);
      const events = entries.flatMap((entry) => designerEvents(name, entry));
      return hosted.commit({ checkpoint: { agent, entries }, events });
    },
  };
}
