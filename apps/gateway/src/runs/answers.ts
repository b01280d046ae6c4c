import type { Answer, ToolCallBlock } from '@ninegate/contracts';
import { answerRun, type EventDraft, type Run, type UnitOfWork } from '@ninegate/runs';
import { plainText } from '../attachments/attachments.js';
import { conflict, unusable } from '../http/refusals.js';
import { findLastEvent } from './run-log.js';

export interface GivenAnswer extends Answer {
  /** Whatever the run waits on, when absent. */
  toolCallId?: string;
  /** The call's input as the creator saw it. */
  input?: string;
}

export const notWaiting = () => conflict('The run is not waiting for that answer.', 'not-waiting');

function echoOf(kind: 'question' | 'approval', call: ToolCallBlock, { approved, text }: Answer): EventDraft {
  if (kind === 'question') {
    const result = { type: 'tool_result', id: call.id, name: call.name, output: text, state: 'success', metadata: {} };
    return { type: 'EXTERNAL_EXECUTION_RESULT', execution_results: [result] };
  }
  if (approved === undefined) throw unusable('The run waits for an approval: answer yes or no.');
  return { type: 'USER_CONFIRM_RESULT', confirm_results: [{ confirmed: approved, tool_call: call }] };
}

/** The log gets the call as we made it, whatever else the caller sent back with the answer. */
export async function giveAnswer(work: UnitOfWork, run: Run, given: GivenAnswer): Promise<void> {
  const { question } = run;
  if (!question || (given.toolCallId ?? question.toolCallId) !== question.toolCallId) throw notWaiting();
  const { toolCallId, kind } = question;
  const call = await findLastEvent(
    work.tx,
    run,
    (event) => 'tool_calls' in event && event.tool_calls.find(({ id }) => id === toolCallId),
  );
  if (!call) throw new Error(`Run ${run.id} waits on a call that its log does not hold`);
  if (given.approved && (given.input ?? call.input) !== call.input) {
    throw unusable('An approval cannot alter the call. Refuse it, and say what to change.');
  }
  const answer = { approved: given.approved, text: plainText(given.text) };
  if (!(await answerRun(work, run.id, { toolCallId, answer, echo: echoOf(kind, call, answer) }))) throw notWaiting();
}
