import type { Content } from '../journal/blocks.js';
import type { Commit } from '../journal/journal.js';
import type { ModelAccess } from '../model/call-model.js';
import type { BlockDelta } from '../model/model.js';
import type { Permissions } from '../tools/permissions.js';
import type { Tool } from '../tools/tool.js';
import type { AgentContext, Middleware } from './middleware.js';
import type { TracingOptions } from './tracing.js';

export interface InboxMessage {
  /** A message whose id is already in the journal is skipped. */
  id: string;
  source: string;
  content: Content;
}

/** `start` opens each attempt, and voids the deltas of an earlier attempt at the same turn. */
export type Delta = { turn: number } & (BlockDelta | { kind: 'start'; model: string });

export interface CompactionOptions {
  /** The share of the context window at which history is compacted. Default: 0.8. */
  triggerRatio?: number;
  /** The share of the window that the newest rounds may keep. Default: 0.1. */
  keepRatio?: number;
  /** What must survive word for word, such as a design and open findings. The request and the tasks always do. */
  pinned?: (context: AgentContext) => string | Promise<string>;
}

export interface AgentOptions extends ModelAccess {
  name: string;
  description?: string;
  /** Keep it the same for the journal's whole life, like the tools, or the provider's cache misses. */
  system: string;
  tools?: readonly Tool[];
  middleware?: readonly Middleware[];
  /** Default: mode `accept_edits`, no rules. */
  permissions?: Permissions;
  /** The entries committed so far. They are parsed here. */
  journal?: readonly unknown[];
  commit?: Commit;
  /** Read before each model call. */
  inbox?: () => Promise<readonly InboxMessage[]>;
  onDelta?: (delta: Delta) => void;
  /** A reply of plain text ends with that text as its value, in place of a nudge. */
  endsOnText?: boolean;
  /** What a reply with no tool call is told. */
  nudge?: string;
  /** Nudges in a row before stopping as `stuck`. Default: 2. */
  maxNudges?: number;
  /** Default: 40,000. */
  maxResultChars?: number;
  compaction?: CompactionOptions;
  tracing?: TracingOptions;
}

export interface Answer {
  callId: string;
  /** For a `confirm` pause, anything but `true` denies the call. */
  confirmed?: boolean;
  content?: Content;
}

/** Giving the same input again after a crash is safe: what the journal already holds is skipped. */
export interface ReplyInput {
  /** A new id opens a new allowance. With content, calls that are still open are closed as interrupted. */
  message?: { id: string; content?: Content };
  answer?: Answer;
  /** A plain `abort()` stops as `cancelled`. Any other reason but a `Stop` is thrown, and no outcome is recorded. */
  signal?: AbortSignal;
}
