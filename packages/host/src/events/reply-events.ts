import { type Delta, type EntryOf, type JournalEntry, rosterSlot, textOf } from '@ninegate/agent';
import { type LiveDelta, newId, permissionContextOf, type PermissionMode, zonelessTime } from '@ninegate/contracts';
import type { EventDraft } from '@ninegate/runs';

/** Turns one agent's journal entries into the events of the run's reply. */
export class ReplyEvents {
  private readonly liveLengths = new Map<string, number>();

  constructor(
    private readonly agent: string,
    /** The number of the agent's newest reply. */
    private turn: number,
    private readonly mode: PermissionMode,
  ) {}

  /** A provider may use one id in several replies, and all of them share one message on the wire. */
  wireId(callId: string, turn = this.turn): string {
    return `${this.agent}-${turn}-${callId}`;
  }

  of(entry: JournalEntry): EventDraft[] {
    return this.bodiesOf(entry).map((body) => ({ ...body, metadata: { agent: this.agent } }));
  }

  live(runId: string, delta: Delta): LiveDelta | undefined {
    if (delta.kind === 'start') {
      this.liveLengths.clear();
      return undefined;
    }
    const { kind, turn, index, text } = delta;
    const blockId = delta.kind === 'tool_call' ? this.wireId(delta.callId, turn) : this.blockId(turn, index);
    const offset = this.liveLengths.get(blockId) ?? 0;
    this.liveLengths.set(blockId, offset + text.length);
    return { runId, agent: this.agent, blockId, kind, offset, delta: text };
  }

  private blockId(turn: number, index: number): string {
    return `${this.agent}-${turn}-${index}`;
  }

  private bodiesOf(entry: JournalEntry): EventDraft[] {
    switch (entry.type) {
      case 'reply':
        return this.ofReply(entry);
      case 'hint':
        return [{ type: 'HINT_BLOCK', block_id: newId(), source: entry.source, hint: textOf(entry.content) }];
      case 'tool_result': {
        const tool_call_id = this.wireId(entry.callId);
        return [
          { type: 'TOOL_RESULT_START', tool_call_id, tool_call_name: entry.name },
          { type: 'TOOL_RESULT_TEXT_DELTA', tool_call_id, delta: textOf(entry.content) },
          { type: 'TOOL_RESULT_END', tool_call_id, state: entry.state },
        ];
      }
      case 'tasks': {
        const tasks = entry.tasks.map(({ blockedBy, createdAtMs, ...task }) => ({
          ...task,
          blocked_by: blockedBy,
          created_at: zonelessTime(createdAtMs),
        }));
        const value = { tasks_context: { tasks }, permission_context: permissionContextOf(this.mode) };
        return [{ type: 'CUSTOM', name: 'state_updated', value }];
      }
      case 'slot':
        return entry.key === rosterSlot.key ? [{ type: 'CUSTOM', name: 'team_updated', value: {} }] : [];
      default:
        return [];
    }
  }

  private ofReply({ turn, model, blocks, usage }: EntryOf<'reply'>): EventDraft[] {
    this.turn = turn;
    const content = blocks.flatMap((block, index): EventDraft[] => {
      const block_id = this.blockId(turn, index);
      switch (block.type) {
        case 'text':
          return [
            { type: 'TEXT_BLOCK_START', block_id },
            { type: 'TEXT_BLOCK_DELTA', block_id, delta: block.text },
            { type: 'TEXT_BLOCK_END', block_id },
          ];
        case 'thinking':
          return [
            { type: 'THINKING_BLOCK_START', block_id },
            { type: 'THINKING_BLOCK_DELTA', block_id, delta: block.thinking },
            { type: 'THINKING_BLOCK_END', block_id },
          ];
        case 'tool_call': {
          const tool_call_id = this.wireId(block.id);
          return [
            { type: 'TOOL_CALL_START', tool_call_id, tool_call_name: block.name },
            { type: 'TOOL_CALL_DELTA', tool_call_id, delta: block.input },
            { type: 'TOOL_CALL_END', tool_call_id },
          ];
        }
        case 'redacted_thinking':
          return [];
      }
    });
    return [
      { type: 'MODEL_CALL_START', model_name: model },
      ...content,
      {
        type: 'MODEL_CALL_END',
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        cache_input_tokens: usage.cacheReadTokens,
        cache_creation_input_tokens: usage.cacheWriteTokens,
      },
    ];
  }
}
