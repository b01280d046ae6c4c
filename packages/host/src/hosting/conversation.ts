import type { Content, Outcome, ToolCall } from '@ninegate/agent';
import { Question } from '@ninegate/contracts';
import type { EventDraft, Step } from '@ninegate/runs';
import type { Speaker } from './agents.js';
import type { HostedRun } from './hosted-run.js';

/** The value that a tool pauses with to put something to the creator. */
const CreatorPrompt = Question.omit({ toolCallId: true });

const SHOWN_INPUT_CHARS = 2000;

/**
 * Lets the agent work on `topic`. The opening is given once; each run that takes the topic up brings a new allowance,
 * and a redelivered job brings nothing new.
 */
export async function converse(
  hosted: HostedRun,
  { agent }: Speaker,
  topic: string,
  opening: () => Content | Promise<Content>,
): Promise<Outcome> {
  const { messageIds, outcome } = agent.state;
  const opened = [...messageIds].some((id) => id.endsWith(`/${topic}`));
  const { answer } = hosted.progress;
  return agent.reply({
    message: { id: `${hosted.run.id}/${topic}`, content: opened ? undefined : await opening() },
    answer:
      answer && outcome?.kind === 'paused'
        ? { callId: outcome.call.id, confirmed: answer.approved, content: answer.text }
        : undefined,
    signal: hosted.signal,
  });
}

function confirmationOf({ name, input }: ToolCall) {
  return CreatorPrompt.parse({ kind: 'approval', text: `Allow ${name}?\n${input.slice(0, SHOWN_INPUT_CHARS)}` });
}

/** The step that ends a stopped run, or releases a paused one until the creator answers. */
export function interruptionOf({ events }: Speaker, outcome: Exclude<Outcome, { kind: 'ended' }>): Step {
  if (outcome.kind === 'stopped') {
    return {
      departure: { kind: 'end', ending: { status: 'stopped', reason: outcome.reason, message: outcome.detail } },
    };
  }
  const { call, wants, value } = outcome;
  const prompt = wants === 'confirm' ? confirmationOf(call) : CreatorPrompt.parse(value);
  const question = { ...prompt, toolCallId: events.wireId(call.id) };
  const block = { ...call, id: question.toolCallId };
  const requirement: EventDraft =
    question.kind === 'approval'
      ? { type: 'REQUIRE_USER_CONFIRM', tool_calls: [{ ...block, state: 'asking', suggested_rules: [] }] }
      : { type: 'REQUIRE_EXTERNAL_EXECUTION', tool_calls: [{ ...block, state: 'submitted', suggested_rules: [] }] };
  return {
    events: [{ type: 'CUSTOM', name: 'question', value: question }, requirement],
    departure: { kind: 'wait', question },
  };
}
