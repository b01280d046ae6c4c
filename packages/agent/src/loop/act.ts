import { offload } from '../context/offload.js';
import { type Content, textOf, toBlocks, type ToolCall } from '../journal/blocks.js';
import type { ResultEntry } from '../journal/entries.js';
import { openCalls, type Outcome } from '../journal/state.js';
import { parseToolInput } from '../tools/input.js';
import { decidePermission } from '../tools/permissions.js';
import type { Tool, ToolContext, ToolOutput } from '../tools/tool.js';
import { through } from './middleware.js';
import type { Session } from './session.js';
import { untilAborted } from './stop.js';

type Paused = Extract<Outcome, { kind: 'paused' }>;

/** Runs the round's open calls in order, until one pauses or ends the reply. */
export async function act(session: Session): Promise<Paused | undefined> {
  const { state, signal } = session;
  const results: ResultEntry[] = [];
  try {
    for (const batch of batchesOf(session, openCalls(state))) {
      for (const settled of await Promise.allSettled(batch.map((call) => execute(session, call)))) {
        if (settled.status === 'rejected') throw settled.reason;
        if ('kind' in settled.value) return settled.value;
        results.push(fitted(session, settled.value, results));
        if (settled.value.ends) return undefined;
      }
    }
    for (const one of session.middleware) {
      const { round } = state;
      if (!one.afterTools || !round) continue;
      const whole = { ...round, results: [...round.results, ...results] };
      const added = await untilAborted(signal, () => one.afterTools?.(session, whole));
      results.at(-1)?.content.push(...toBlocks(added ?? []));
    }
    return undefined;
  } finally {
    // Also on a stop: these tools' effects are in the step that the stop commits.
    for (const result of results) session.journal.record(result);
  }
}

function fitted(
  { tools, maxResultChars, state }: Session,
  result: ResultEntry,
  unrecorded: ResultEntry[],
): ResultEntry {
  const id = state.offloaded.length + unrecorded.filter(({ offloaded }) => offloaded !== undefined).length + 1;
  return { ...result, ...offload(result.content, tools.get(result.name)?.maxResultChars ?? maxResultChars, id) };
}

export function interruptOpenCalls(session: Session, why: string): void {
  for (const call of openCalls(session.state)) {
    session.journal.record(resultOf(call, 'interrupted', `Not completed: ${why}.`));
  }
}

function batchesOf({ tools }: Session, calls: ToolCall[]): ToolCall[][] {
  const isConcurrent = (call: ToolCall) => tools.get(call.name)?.concurrent === true;
  const batches: ToolCall[][] = [];
  for (const call of calls) {
    const batch = batches.at(-1);
    if (isConcurrent(call) && batch?.every(isConcurrent)) batch.push(call);
    else batches.push([call]);
  }
  return batches;
}

async function execute(session: Session, call: ToolCall): Promise<ResultEntry | Paused> {
  const tool = session.tools.get(call.name);
  if (!tool) {
    return resultOf(
      call,
      'error',
      `There is no tool ${call.name}. Yours are: ${[...session.tools.keys()].join(', ')}.`,
    );
  }
  const parsed = parseToolInput(tool, call.input);
  if (!parsed.ok) return resultOf(call, 'error', parsed.problem);

  const answer = session.state.answer?.callId === call.id ? session.state.answer : undefined;
  const decision = decidePermission(session.options.permissions ?? { mode: 'accept_edits' }, tool, parsed.input);
  if (decision === 'deny') return resultOf(call, 'denied', `You are not permitted to make this call to ${call.name}.`);
  if (decision === 'ask' && !answer) return { kind: 'paused', wants: 'confirm', call, value: undefined };
  if (answer?.wants === 'confirm' && !answer.confirmed) {
    return resultOf(call, 'denied', `The user refused this call. ${textOf(answer.content)}`.trim());
  }

  const output = await invoke(session, call, (context) =>
    answer?.wants === 'ask' ? answered(tool, parsed.input, answer, context) : tool.run(parsed.input, context),
  );
  if (typeof output === 'string' || !('kind' in output)) return resultOf(call, 'success', output);
  switch (output.kind) {
    case 'error':
      return resultOf(call, 'error', output.content);
    case 'end':
      return { ...resultOf(call, 'success', output.content), ends: { value: output.value } };
    case 'pause':
      return { kind: 'paused', wants: 'ask', call, value: output.value };
  }
}

function answered(tool: Tool, ...[input, answer, context]: Parameters<NonNullable<Tool['onAnswer']>>) {
  return tool.onAnswer ? tool.onAnswer(input, answer, context) : answer.content;
}

function invoke(session: Session, call: ToolCall, run: (context: ToolContext) => ToolOutput | Promise<ToolOutput>) {
  const { name, signal, state, get, set, setTasks, hint, waiting, abort } = session;
  const context = { name, signal, state, get, set, setTasks, hint, waiting, abort, callId: call.id };
  return through<void, ToolOutput>(
    session.middleware,
    (one, _, next) => one.toolCall?.(session, call, next),
    () => session.tracing.tool(call, () => untilAborted(signal, () => run(context))),
  )();
}

function resultOf({ id, name }: ToolCall, state: ResultEntry['state'], output: Content): ResultEntry {
  const content = toBlocks(output);
  return { type: 'tool_result', callId: id, name, state, content: content.length > 0 ? content : toBlocks('(empty)') };
}
