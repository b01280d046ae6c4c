import { setMaxListeners } from 'node:events';
import { readResultTool } from '../context/offload.js';
import { bytesOf } from '../context/size.js';
import { historyFor } from '../context/transcript.js';
import { type Content, type Message, toBlocks } from '../journal/blocks.js';
import type { Task } from '../journal/entries.js';
import { type Journal, readSlot, type Slot } from '../journal/journal.js';
import type { AgentState } from '../journal/state.js';
import { type AnsweredCall, callModel } from '../model/call-model.js';
import type { Attempt } from '../model/meter.js';
import type { Model, ModelReply, ToolSchema } from '../model/model.js';
import type { Tool } from '../tools/tool.js';
import { type AgentContext, type Middleware, through } from './middleware.js';
import type { AgentOptions } from './options.js';
import type { Stop } from './stop.js';
import { Tracing } from './tracing.js';

/** The parts of one `reply()`. Tools and middleware get it as their context, and may destructure it. */
export class Session implements AgentContext {
  readonly name: string;
  readonly state: AgentState;
  readonly signal: AbortSignal;
  readonly middleware: readonly Middleware[];
  readonly tools = new Map<string, Tool>();
  readonly maxResultChars: number;
  readonly tracing: Tracing;
  private readonly schemas: ToolSchema[] = [];
  private readonly controller = new AbortController();

  constructor(
    readonly options: AgentOptions,
    readonly journal: Journal,
    callerSignal?: AbortSignal,
  ) {
    this.name = options.name;
    this.state = journal.state;
    this.signal = AbortSignal.any([this.controller.signal, ...(callerSignal ? [callerSignal] : [])]);
    // Each concurrent tool call listens.
    setMaxListeners(0, this.signal);
    this.middleware = options.middleware ?? [];
    this.maxResultChars = options.maxResultChars ?? 40_000;
    this.tracing = new Tracing(options.tracing);
    const added = this.middleware.flatMap((one) => one.tools ?? []);
    for (const tool of [...(options.tools ?? []), ...added, readResultTool(this.maxResultChars)]) {
      if (this.tools.has(tool.name)) throw new Error(`Agent ${this.name} has two tools named ${tool.name}`);
      this.tools.set(tool.name, tool);
      this.schemas.push({ name: tool.name, description: tool.description, inputSchema: tool.inputSchema });
    }
  }

  readonly get = <Value>(slot: Slot<Value>): Value => readSlot(this.state, slot);

  readonly set = <Value>({ key, schema, perAllowance = false }: Slot<Value>, value: Value): void =>
    this.journal.record({ type: 'slot', key, perAllowance, value: schema.parse(value) });

  readonly setTasks = (tasks: Task[]): void => this.journal.record({ type: 'tasks', tasks });

  readonly hint = (source: string, content: Content): void =>
    this.journal.record({ type: 'hint', source, content: toBlocks(content) });

  readonly waiting = <Value>(wait: () => Promise<Value>): Promise<Value> =>
    through<void, Value>(this.middleware, (one, _, next) => one.waiting?.(this, next), wait)();

  readonly abort = (stop: Stop): void => this.controller.abort(stop);

  /** An allowance stays with a fallback that has taken over: each change of model costs the whole cache. */
  get model(): Model {
    const { model, fallback } = this.options;
    return fallback && this.state.rounds > 0 && this.state.round?.reply.model === fallback.name ? fallback : model;
  }

  bytesWith(messages: readonly Message[]): number {
    return bytesOf([this.options.system, this.schemas, historyFor(this.model.name, messages)]);
  }

  call(purpose: 'reply' | 'compaction', messages: readonly Message[]): Promise<AnsweredCall> {
    const { options, model, signal, waiting } = this;
    const turn = this.state.turns + 1;
    const onDelta = purpose === 'reply' ? options.onDelta : undefined;
    const attempt = through<Attempt, ModelReply>(
      this.middleware,
      (one, input, next) => one.modelCall?.(this, input, next),
      (final) => {
        const onRestart = () => onDelta?.({ turn, kind: 'start', model: final.model.name });
        onRestart();
        const callOptions: Attempt = { ...final, onRestart, onDelta: (delta) => onDelta?.({ turn, ...delta }) };
        return this.tracing.chat(final, () => final.model.call(final.request, callOptions));
      },
    );
    return callModel(
      { ...options, model, fallback: model === options.model ? options.fallback : options.model },
      {
        agent: this.name,
        turn,
        purpose,
        system: options.system,
        messages: [...messages],
        tools: this.schemas,
        toolChoice: purpose === 'reply' ? 'auto' : 'none',
      },
      { signal, waiting, attempt, measured: this.state.measured },
    );
  }
}
