import type { ContentBlock, Message, ToolCall, ToolResult } from './blocks.js';
import type { EntryOf, JournalEntry, ReplyEntry, ResultEntry, StopReason, Task } from './entries.js';

export type Outcome =
  /** `tool` is absent when plain text ended the reply; `value` is then that text. */
  | { kind: 'ended'; tool?: string; value: unknown }
  | { kind: 'paused'; wants: 'ask' | 'confirm'; call: ToolCall; value: unknown }
  | { kind: 'stopped'; reason: StopReason; detail: string };

/** One reply of the model, and the results that its calls have so far, in the same order. */
export interface Round {
  reply: ReplyEntry;
  calls: ToolCall[];
  results: ResultEntry[];
}

export interface AgentState {
  /** What the model sees. It only grows, until a compaction. */
  messages: Message[];
  /** The content of the caller's newest message that had any. */
  request: ContentBlock[];
  /** The model has yet to reply to `request`, so the round before it cannot end the reply. */
  requestIsUnread: boolean;
  /** Replies in the whole journal. */
  turns: number;
  /** Replies in this allowance. */
  rounds: number;
  /** Replies in a row that called no tool. */
  idleRounds: number;
  /** The newest round, until it is complete and a message follows it. */
  round?: Round;
  /** The newest reply, while the history still begins with the request that it answered. */
  measured?: ReplyEntry;
  /** The answer to the first open call, once it has come. */
  answer?: EntryOf<'answer'> & { wants: 'ask' | 'confirm' };
  outcome?: Outcome;
  tasks: Task[];
  slots: Map<string, EntryOf<'slot'>>;
  offloaded: string[];
  messageIds: Set<string>;
  inboxIds: Set<string>;
}

export function foldJournal(entries: readonly JournalEntry[]): AgentState {
  const state: AgentState = {
    messages: [],
    request: [],
    requestIsUnread: false,
    turns: 0,
    rounds: 0,
    idleRounds: 0,
    tasks: [],
    slots: new Map(),
    offloaded: [],
    messageIds: new Set(),
    inboxIds: new Set(),
  };
  for (const entry of entries) applyEntry(state, entry);
  return state;
}

export function openCalls({ round }: Readonly<AgentState>): ToolCall[] {
  return round ? round.calls.slice(round.results.length) : [];
}

export function applyEntry(state: AgentState, entry: JournalEntry): void {
  switch (entry.type) {
    case 'message':
      return openAllowance(state, entry);
    case 'hint':
      if (entry.id !== undefined) state.inboxIds.add(entry.id);
      return addUserBlocks(state, entry.content);
    case 'reply':
      return addReply(state, entry);
    case 'tool_result':
      return addResult(state, entry);
    case 'tasks':
      state.tasks = entry.tasks;
      return;
    case 'slot':
      state.slots.set(entry.key, entry);
      return;
    case 'compaction':
      state.messages = [
        { role: 'user', content: entry.summary },
        ...state.messages.slice(state.messages.length - entry.keptMessages),
      ];
      state.measured = undefined;
      return;
    case 'paused':
      state.outcome = { kind: 'paused', wants: entry.wants, call: dueCall(state, entry.callId), value: entry.value };
      return;
    case 'answer':
      if (state.outcome?.kind !== 'paused') throw new Error(`The journal answers ${entry.callId} without a pause`);
      state.answer = { ...entry, wants: state.outcome.wants };
      state.outcome = undefined;
      return;
    case 'ended':
      state.outcome = { kind: 'ended', tool: entry.tool, value: entry.value };
      return;
    case 'stopped':
      state.outcome = { kind: 'stopped', reason: entry.reason, detail: entry.detail };
      return;
  }
}

function openAllowance(state: AgentState, { id, content }: EntryOf<'message'>): void {
  if (content.length > 0) {
    state.request = content;
    state.requestIsUnread = true;
  }
  if (openCalls(state).length === 0) state.round = undefined;
  state.messageIds.add(id);
  state.rounds = 0;
  state.idleRounds = 0;
  state.outcome = undefined;
  for (const [key, slot] of state.slots) if (slot.perAllowance) state.slots.delete(key);
  addUserBlocks(state, content);
}

function addReply(state: AgentState, reply: ReplyEntry): void {
  const [unanswered] = openCalls(state);
  if (unanswered) throw new Error(`The journal has no result for call ${unanswered.id}`);
  const calls = reply.blocks.filter((block) => block.type === 'tool_call');
  // Providers refuse blank text, and a turn that is empty or ends in thinking.
  const content = reply.blocks.filter((block) => block.type !== 'text' || block.text.trim() !== '');
  if (!content.some(({ type }) => type === 'text' || type === 'tool_call')) {
    content.push({ type: 'text', text: '(no reply)' });
  }
  state.messages.push({ role: 'assistant', model: reply.model, content });
  state.requestIsUnread = false;
  state.turns += 1;
  state.rounds += 1;
  state.idleRounds = calls.length > 0 ? 0 : state.idleRounds + 1;
  state.round = { reply, calls, results: [] };
  state.measured = reply;
}

function addResult(state: AgentState, entry: ResultEntry): void {
  const { offloaded, ends: _ends, ...result } = entry;
  dueCall(state, result.callId);
  state.round?.results.push(entry);
  state.answer = undefined;
  if (offloaded !== undefined) state.offloaded.push(offloaded);
  addUserBlocks(state, [result]);
}

function dueCall(state: AgentState, callId: string): ToolCall {
  const [call] = openCalls(state);
  if (call?.id !== callId) throw new Error(`The journal names call ${callId}, which is not the next open call`);
  return call;
}

/** Results must lead their message, even when a hint was recorded while the tools ran. */
function addUserBlocks(state: AgentState, added: readonly (ContentBlock | ToolResult)[]): void {
  if (added.length === 0) return;
  const last = state.messages.at(-1);
  if (last?.role === 'user') state.messages.pop();
  const blocks = last?.role === 'user' ? [...last.content, ...added] : added;
  const isResult = (block: ContentBlock | ToolResult) => block.type === 'tool_result';
  state.messages.push({ role: 'user', content: [...blocks.filter(isResult), ...blocks.filter((b) => !isResult(b))] });
}
