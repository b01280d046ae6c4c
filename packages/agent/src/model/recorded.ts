import { z } from 'zod';
import { type JournalEntry, ReplyEntry } from '../journal/entries.js';
import { deltaOf } from './assemble.js';
import { type CallOptions, type Model, ModelError, type ModelReply, type ModelRequest } from './model.js';

const RecordedReply = ReplyEntry.pick({ blocks: true, usage: true, stopReason: true, fault: true });

/** Each agent's replies, in turn order. */
export const Recording = z.object({ format: z.literal(1), agents: z.record(z.string(), z.array(RecordedReply)) });
export type Recording = z.infer<typeof Recording>;

export function makeRecording(journals: Readonly<Record<string, readonly JournalEntry[]>>): Recording {
  const agents = Object.entries(journals).map(([name, entries]) => [
    name,
    entries.filter(({ type }) => type === 'reply'),
  ]);
  return Recording.parse({ format: 1, agents: Object.fromEntries(agents) as unknown });
}

/** Keeps no position of its own, so a replay resumes wherever the agents' journals stand. */
export class RecordedModel implements Model {
  readonly provider = 'recording';
  readonly maxTokens: number;
  /** A replay reads no history, so it never needs compacting. */
  readonly contextWindow = Infinity;

  constructor(
    private readonly recording: Recording,
    readonly name = 'recording',
  ) {
    const replies = Object.values(recording.agents).flat();
    this.maxTokens = Math.max(1, ...replies.map(({ usage }) => usage.outputTokens));
  }

  async call({ agent, turn }: ModelRequest, { signal, onDelta }: CallOptions): Promise<ModelReply> {
    signal.throwIfAborted();
    const reply = this.recording.agents[agent]?.[turn - 1];
    if (!reply) throw new ModelError('refused', `the recording has no turn ${turn} for ${agent}`, { status: 404 });
    for (const [index, block] of reply.blocks.entries()) {
      const delta = deltaOf(block, index);
      if (delta) onDelta?.(delta);
    }
    return reply;
  }
}
