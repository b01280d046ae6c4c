import {
  type CustomEventValue as Value,
  ExternalResultEvent,
  type LiveDelta,
  type Phase,
  type Question,
  type RunEvent,
  type RunResult,
  type StreamEvent,
} from '@ninegate/contracts';
import { zh } from '../language/zh.js';

export interface ToolUse {
  kind: 'tool';
  name: string;
  input: string;
  output: string;
  state: 'running' | 'success' | 'error' | 'interrupted' | 'denied' | 'declined';
}

/** One row of the feed. */
export type Beat =
  | { kind: 'phase'; phase: Phase }
  | { kind: 'resumed' }
  | { kind: 'text' | 'thinking'; agent: string; text: string }
  | ToolUse
  | { kind: 'creator'; text: string }
  | { kind: 'ruling'; approved: boolean }
  | { kind: 'question'; question: Question }
  | ({ kind: 'designer' } & Value<'designer'>)
  | ({ kind: 'design' } & Value<'design'>)
  | ({ kind: 'verdict'; again: boolean } & Value<'verdict'>)
  | ({ kind: 'looks' } & Value<'looks'>);

/** All that a run's events have told so far. */
export interface Story {
  beats: readonly Beat[];
  phase?: Phase;
  title?: string;
  designers: readonly Value<'designer'>[];
  /** The list of the agent now at work. */
  tasks: Value<'state_updated'>['tasks_context']['tasks'];
  /** The most recently changed come first. */
  files: readonly string[];
  verdict?: Value<'verdict'>;
  playUrl?: string;
  cost?: Value<'cost'>;
  question?: Question;
  result?: RunResult;
  /** The messages of the creator's that an agent has taken in. */
  messagesRead: readonly string[];
  /** The end of the block that a model is writing now. */
  live?: Pick<LiveDelta, 'blockId' | 'kind'> & { text: string };
}

export const BLANK_STORY: Story = { beats: [], designers: [], tasks: [], files: [], messagesRead: [] };

const LIVE_CHARS = 400;
const CREATOR_PREFIX = /^The creator says: /;

/** A leader that works in Chinese names its designers in Chinese. They get their trade's face and translation. */
const TRADES = new Map(Object.entries(zh.run.agents).map(([trade, name]) => [name, trade]));

/** Their effects have a place of their own on the screen. */
const SHOWN_ELSEWHERE = /^(Task\w+|TeamCreate|AgentCreate|ask_creator)$/;

/** Folds events into a story, at a cost for each that does not grow with the run. */
export class Storyteller {
  private readonly now = { ...BLANK_STORY };
  private readonly beats: Beat[] = [];
  private readonly places = new Map<string, number>();
  private isPlayedThrough = false;

  /** A beat that has not changed keeps its identity from one telling to the next. */
  tell(): Story {
    return { ...this.now, beats: [...this.beats] };
  }

  hear(event: StreamEvent): void {
    const agent = ('agent' in event.metadata && String(event.metadata.agent)) || '';
    switch (event.type) {
      case 'CUSTOM':
        return event.name === 'delta' ? this.hearLive(event.value) : this.hearCustom(event);
      case 'REPLY_START':
        if (!this.now.result) return;
        Object.assign(this.now, { result: undefined, cost: undefined });
        return this.add({ kind: 'resumed' });
      case 'MODEL_CALL_START':
        this.now.live = undefined;
        return;
      case 'TEXT_BLOCK_DELTA':
      case 'THINKING_BLOCK_DELTA': {
        const kind = event.type === 'TEXT_BLOCK_DELTA' ? 'text' : 'thinking';
        if (!this.places.has(event.block_id) && event.delta.trim()) this.add({ kind, agent, text: '' }, event.block_id);
        return this.amend<Beat & { kind: 'text' }>(event.block_id, ({ text }) => ({ text: text + event.delta }));
      }
      case 'TOOL_CALL_START':
        if (SHOWN_ELSEWHERE.test(event.tool_call_name)) return;
        return this.add(
          { kind: 'tool', name: event.tool_call_name, input: '', output: '', state: 'running' },
          event.tool_call_id,
        );
      case 'TOOL_CALL_DELTA':
        return this.amend<ToolUse>(event.tool_call_id, ({ input }) => ({ input: input + event.delta }));
      case 'TOOL_RESULT_TEXT_DELTA':
        return this.amend<ToolUse>(event.tool_call_id, ({ output }) => ({ output: output + event.delta }));
      case 'TOOL_RESULT_END':
        // To the model, a call that the creator sent back is an error. To the creator it is not.
        return this.amend<ToolUse>(event.tool_call_id, ({ state }) =>
          state === 'declined' ? {} : { state: event.state },
        );
      case 'HINT_BLOCK': {
        if (event.source !== 'creator') return;
        const text = event.hint.replace(CREATOR_PREFIX, '');
        this.now.messagesRead = [...this.now.messagesRead, text];
        return this.add({ kind: 'creator', text });
      }
      case 'USER_CONFIRM_RESULT':
        for (const { confirmed, tool_call: call } of event.confirm_results) {
          if (!confirmed) this.amend<ToolUse>(call.id, () => ({ state: 'declined' }));
        }
        return this.answered({ kind: 'ruling', approved: event.confirm_results.every(({ confirmed }) => confirmed) });
      case 'EXTERNAL_EXECUTION_RESULT': {
        const output = ExternalResultEvent.safeParse(event).data?.execution_results[0]?.output ?? '';
        const text = typeof output === 'string' ? output : output.map((block) => block.text).join('\n');
        return this.answered({ kind: 'creator', text });
      }
      default:
    }
  }

  private hearCustom(event: RunEvent & { type: 'CUSTOM' }): void {
    const { now } = this;
    switch (event.name) {
      case 'phase':
        // A resumed run begins by naming the phase that it carries on.
        if (now.phase === event.value.phase) return;
        this.isPlayedThrough = false;
        Object.assign(now, { phase: event.value.phase, tasks: [], live: undefined });
        return this.add({ kind: 'phase', ...event.value });
      case 'designer': {
        const designer = { ...event.value, name: TRADES.get(event.value.name) ?? event.value.name };
        const place = now.designers.findIndex(({ name }) => name === designer.name);
        now.designers = place < 0 ? [...now.designers, designer] : now.designers.with(place, designer);
        return this.add({ kind: 'designer', ...designer });
      }
      case 'design':
        now.title = event.value.title;
        return this.add({ kind: 'design', ...event.value });
      case 'verdict': {
        // A game is accepted only once it has also been played on a seed that its writer never saw.
        const again = this.isPlayedThrough && event.value.mode === 'full';
        this.isPlayedThrough ||= event.value.mode === 'full';
        now.verdict = event.value;
        return this.add({ kind: 'verdict', again, ...event.value });
      }
      case 'looks':
        return this.add({ kind: 'looks', ...event.value });
      case 'question':
        now.question = event.value;
        return this.add({ kind: 'question', question: event.value });
      case 'state_updated':
        now.tasks = event.value.tasks_context.tasks;
        return;
      case 'files': {
        this.isPlayedThrough = false;
        const removed = new Set(event.value.removed);
        now.files = [...new Set([...event.value.changed, ...now.files])].filter((path) => !removed.has(path));
        return;
      }
      case 'cost':
        now.cost = event.value;
        return;
      case 'preview':
      case 'version':
        now.playUrl = event.value.playUrl ?? now.playUrl;
        return;
      case 'result':
        return this.end(event.value);
      default:
    }
  }

  private hearLive({ blockId, kind, delta, offset }: LiveDelta): void {
    const { live } = this.now;
    // An attempt that fails is begun again under the same id.
    const before = live?.blockId === blockId && offset > 0 ? live.text : '';
    if (!this.places.has(blockId)) this.now.live = { blockId, kind, text: (before + delta).slice(-LIVE_CHARS) };
  }

  private end(result: RunResult): void {
    if (result.status === 'waiting') return;
    Object.assign(this.now, { result, question: undefined, live: undefined });
    for (const [place, beat] of this.beats.entries()) {
      if (beat.kind === 'tool' && beat.state === 'running') this.beats[place] = { ...beat, state: 'interrupted' };
    }
  }

  private answered(beat: Beat): void {
    this.now.question = undefined;
    this.add(beat);
  }

  private add(beat: Beat, id?: string): void {
    if (id) this.places.set(id, this.beats.length);
    this.beats.push(beat);
  }

  private amend<Kind extends Beat>(id: string, change: (beat: Kind) => Partial<Kind>): void {
    const place = this.places.get(id);
    if (place === undefined) return;
    const beat = this.beats[place] as Kind;
    this.beats[place] = { ...beat, ...change(beat) };
  }
}
