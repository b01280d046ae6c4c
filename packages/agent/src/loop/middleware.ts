import type { Content, ToolCall } from '../journal/blocks.js';
import type { Task } from '../journal/entries.js';
import type { Slot } from '../journal/journal.js';
import type { AgentState, Outcome, Round } from '../journal/state.js';
import type { Attempt } from '../model/meter.js';
import type { ModelReply } from '../model/model.js';
import type { Tool, ToolOutput } from '../tools/tool.js';
import type { Stop } from './stop.js';

/** What tools and middleware see of the running agent. All that they record is committed with the step. */
export interface AgentContext {
  readonly name: string;
  readonly signal: AbortSignal;
  readonly state: Readonly<AgentState>;
  get: <Value>(slot: Slot<Value>) => Value;
  set: <Value>(slot: Slot<Value>, value: Value) => void;
  setTasks: (tasks: Task[]) => void;
  /** Adds words to the model's next request. */
  hint: (source: string, content: Content) => void;
  /** Runs a wait in a queue, which the time breaker does not count. */
  waiting: <Value>(wait: () => Promise<Value>) => Promise<Value>;
  /** Aborts whatever is running. */
  abort: (stop: Stop) => void;
}

/** The first in the list is outermost. Any hook may throw a `Stop`. */
export interface Middleware {
  tools?: readonly Tool[];
  /** Around all the rounds of one `reply()`. */
  reply?(context: AgentContext, next: () => Promise<Outcome>): Promise<Outcome>;
  /** Around getting the model's next reply, with the inbox, compaction and retries inside. */
  reasoning?(context: AgentContext, next: () => Promise<void>): Promise<void>;
  /** Around each attempt of each model call. */
  modelCall?(
    context: AgentContext,
    attempt: Attempt,
    next: (attempt: Attempt) => Promise<ModelReply>,
  ): Promise<ModelReply>;
  /** Around each valid, permitted tool call. */
  toolCall?(context: AgentContext, call: ToolCall, next: () => Promise<ToolOutput>): Promise<ToolOutput>;
  /** In list order, after a round's calls, unless one ended the reply. What it returns joins the last result. */
  afterTools?(context: AgentContext, round: Round): Promise<Content | undefined> | Content | undefined;
  /** Around each `context.waiting()`. */
  waiting?<Value>(context: AgentContext, next: () => Promise<Value>): Promise<Value>;
}

/** Runs `core` inside every middleware for which `layer` calls a hook. */
export function through<Input, Output>(
  middleware: readonly Middleware[],
  layer: (one: Middleware, input: Input, next: (input: Input) => Promise<Output>) => Promise<Output> | undefined,
  core: (input: Input) => Promise<Output>,
): (input: Input) => Promise<Output> {
  return middleware.reduceRight<typeof core>((next, one) => (input) => layer(one, input, next) ?? next(input), core);
}
