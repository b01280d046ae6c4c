import { z } from 'zod';
import { ContentBlock, ReplyBlock, ToolResult, Usage } from './blocks.js';

export const StopReason = z.enum(['steps', 'budget', 'stuck', 'timeout', 'provider', 'cancelled']);
export type StopReason = z.infer<typeof StopReason>;

/** Why part of a reply is unusable although the call itself succeeded. */
export const ReplyFault = z.enum(['cut_off', 'leaked_markup']);
export type ReplyFault = z.infer<typeof ReplyFault>;

export const Task = z.object({
  id: z.string(),
  subject: z.string(),
  description: z.string(),
  state: z.enum(['pending', 'in_progress', 'completed']),
  owner: z.string().nullable(),
  blocks: z.array(z.string()),
  blockedBy: z.array(z.string()),
  metadata: z.record(z.string(), z.unknown()),
  createdAtMs: z.number(),
});
export type Task = z.infer<typeof Task>;

const Anything = z.unknown().optional();

export const ReplyEntry = z.object({
  type: z.literal('reply'),
  /** Counts this journal's replies from 1. With a block's index, it matches a block to its live deltas. */
  turn: z.int().positive(),
  model: z.string(),
  requestId: z.string().optional(),
  blocks: z.array(ReplyBlock),
  usage: Usage,
  /** As the provider gave it, in Anthropic's words. */
  stopReason: z.string(),
  fault: ReplyFault.optional(),
  /** Beside `usage`, this calibrates the token count of the next request. */
  requestBytes: z.int().nonnegative(),
});
export type ReplyEntry = z.infer<typeof ReplyEntry>;

export const ResultEntry = ToolResult.extend({
  /** The whole text of a result that was too long to show. */
  offloaded: z.string().optional(),
  /** Present when the tool ended the reply. */
  ends: z.object({ value: Anything }).optional(),
});
export type ResultEntry = z.infer<typeof ResultEntry>;

/** A stored format: fields and kinds may be added, never changed. */
export const JournalEntry = z.discriminatedUnion('type', [
  /** From the caller. Opens a new allowance. */
  z.object({ type: z.literal('message'), id: z.string(), content: z.array(ContentBlock) }),
  /** From anyone else: a breaker, a teammate, or the inbox (those have an `id`). */
  z.object({ type: z.literal('hint'), id: z.string().optional(), source: z.string(), content: z.array(ContentBlock) }),
  ReplyEntry,
  ResultEntry,
  z.object({ type: z.literal('tasks'), tasks: z.array(Task) }),
  z.object({ type: z.literal('slot'), key: z.string(), perAllowance: z.boolean(), value: Anything }),
  z.object({
    type: z.literal('compaction'),
    /** Replaces all messages but the last `keptMessages`. */
    summary: z.array(ContentBlock),
    keptMessages: z.int().nonnegative(),
    /** Absent when no model wrote the summary. */
    call: z.object({ model: z.string(), usage: Usage }).optional(),
  }),
  z.object({
    type: z.literal('paused'),
    /** `ask`: the tool paused with `value`. `confirm`: a permission rule wants a yes before the tool runs. */
    wants: z.enum(['ask', 'confirm']),
    callId: z.string(),
    value: Anything,
  }),
  z.object({
    type: z.literal('answer'),
    callId: z.string(),
    confirmed: z.boolean().optional(),
    content: z.array(ContentBlock),
  }),
  z.object({ type: z.literal('ended'), tool: z.string().optional(), value: Anything }),
  z.object({ type: z.literal('stopped'), reason: StopReason, detail: z.string() }),
]);
export type JournalEntry = z.infer<typeof JournalEntry>;
export type EntryOf<Type extends JournalEntry['type']> = Extract<JournalEntry, { type: Type }>;
