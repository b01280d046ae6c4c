import { compact, needsCompaction } from '../context/compaction.js';
import { textOf, toBlocks } from '../journal/blocks.js';
import type { EntryOf, ReplyFault } from '../journal/entries.js';
import { Journal, readSlot, type Slot } from '../journal/journal.js';
import { type AgentState, openCalls, type Outcome, type Round } from '../journal/state.js';
import { ModelError } from '../model/model.js';
import { act, interruptOpenCalls } from './act.js';
import { through } from './middleware.js';
import type { AgentOptions, ReplyInput } from './options.js';
import { Session } from './session.js';
import { asStop, Stop } from './stop.js';

const DEFAULT_NUDGE = 'Your reply called no tool, so nothing happened. Take the next step with a tool call.';
const FAULT_HINTS: Record<ReplyFault, string> = {
  cut_off:
    'Your reply was cut off, and its unfinished part was dropped without being run. Send that part again in smaller pieces.',
  leaked_markup: 'Your reply held tool-call markup as plain text, so nothing was run. Make it a real tool call.',
};

/** Assembled for one run from its options and its journal, then thrown away. */
export class Agent {
  private readonly journal: Journal;
  private phase: 'idle' | 'replying' | 'broken' = 'idle';

  constructor(private readonly options: AgentOptions) {
    this.journal = new Journal(options.journal ?? [], options.commit ?? (async () => {}));
  }

  get state(): Readonly<AgentState> {
    return this.journal.state;
  }

  get<Value>(slot: Slot<Value>): Value {
    return readSlot(this.state, slot);
  }

  /** Runs rounds until a tool ends or pauses the reply, or a breaker stops it. With nothing new, repeats the outcome. */
  async reply(input: ReplyInput = {}): Promise<Outcome> {
    // After an exception the state may be ahead of the store.
    if (this.phase !== 'idle') throw new Error(`Agent ${this.options.name} is ${this.phase}; assemble a new one`);
    const session = new Session(this.options, this.journal, input.signal);
    this.phase = 'replying';
    try {
      accept(session, input);
      const { name, description } = this.options;
      const outcome =
        this.state.outcome ?? (await session.tracing.agent(name, description, session.state, () => run(session)));
      this.phase = 'idle';
      return outcome;
    } catch (error) {
      this.phase = 'broken';
      throw error;
    }
  }
}

function accept(session: Session, { message, answer }: ReplyInput): void {
  const { state, journal } = session;
  if (answer && state.outcome?.kind === 'paused' && state.outcome.call.id === answer.callId) {
    journal.record({ type: 'answer', ...answer, content: toBlocks(answer.content ?? []) });
  }
  if (message && !state.messageIds.has(message.id)) {
    const content = toBlocks(message.content ?? []);
    if (content.length > 0 && !state.answer) interruptOpenCalls(session, 'a new message arrived first');
    journal.record({ type: 'message', id: message.id, content });
  }
  if (state.messages.length === 0) throw new Error(`Agent ${session.name} needs a first message with content`);
}

async function run(session: Session): Promise<Outcome> {
  const { journal, middleware, signal } = session;
  let outcome: Outcome;
  try {
    outcome = await through<void, Outcome>(
      middleware,
      (one, _, next) => one.reply?.(session, next),
      () => loop(session),
    )();
  } catch (error) {
    const stop = asStop(error, signal);
    outcome = { kind: 'stopped', reason: stop.reason, detail: stop.message };
  }
  journal.record(entryOf(outcome));
  await journal.flush();
  return session.state.outcome ?? outcome;
}

/** Each pass reads what is due from the state alone, which is why any prefix of the journal can be resumed. */
async function loop(session: Session): Promise<Outcome> {
  const { state, journal, middleware, signal } = session;
  const reasonOnce = through<void, void>(
    middleware,
    (one, _, next) => one.reasoning?.(session, next),
    () => reason(session),
  );
  for (;;) {
    const ended = state.round && !state.requestIsUnread && endOf(session, state.round);
    if (ended) return ended;
    await journal.flush();
    signal.throwIfAborted();
    if (openCalls(state).length === 0) {
      await reasonOnce();
    } else {
      const paused = await act(session);
      if (paused) return paused;
    }
  }
}

function endOf(session: Session, { reply, calls, results }: Round): Outcome | undefined {
  const ending = results.find((result) => result.ends);
  if (ending) {
    interruptOpenCalls(session, `${ending.name} had already ended the reply`);
    return { kind: 'ended', tool: ending.name, value: ending.ends?.value };
  }
  const text = textOf(reply.blocks).trim();
  const isFinal = session.options.endsOnText && calls.length === 0 && !reply.fault && text !== '';
  return isFinal ? { kind: 'ended', value: text } : undefined;
}

async function reason(session: Session): Promise<void> {
  const { state, journal, options } = session;
  if (state.idleRounds > (options.maxNudges ?? 2)) {
    throw new Stop('stuck', `${state.idleRounds} replies in a row held no usable tool call`);
  }
  for (const { id, source, content } of (await options.inbox?.()) ?? []) {
    if (!state.inboxIds.has(id)) journal.record({ type: 'hint', id, source, content: toBlocks(content) });
  }
  if (state.messages.at(-1)?.role === 'assistant') {
    const fault = state.round?.reply.fault;
    session.hint('nudge', fault ? FAULT_HINTS[fault] : (options.nudge ?? DEFAULT_NUDGE));
  }
  if (needsCompaction(session)) await compact(session);

  const ask = async () => {
    await journal.flush();
    return session.call('reply', state.messages);
  };
  const answered = await ask().catch(async (error: unknown) => {
    if (!(error instanceof ModelError) || state.messages.length === 1) throw error;
    await compact(session, { overflowed: true });
    return ask();
  });
  journal.record({ type: 'reply', turn: state.turns + 1, ...answered });
  if (answered.fault && openCalls(state).length > 0) session.hint('nudge', FAULT_HINTS[answered.fault]);
}

function entryOf(outcome: Outcome): EntryOf<'ended' | 'paused' | 'stopped'> {
  switch (outcome.kind) {
    case 'ended':
      return { type: 'ended', tool: outcome.tool, value: outcome.value };
    case 'paused':
      return { type: 'paused', wants: outcome.wants, callId: outcome.call.id, value: outcome.value };
    case 'stopped':
      return { type: 'stopped', reason: outcome.reason, detail: outcome.detail };
  }
}
