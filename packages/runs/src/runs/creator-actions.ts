import { type Answer, hasEnded, REPLY_NAME, RUN_QUEUES } from '@ninegate/contracts';
import type { EventDraft } from '../events/event-log.js';
import { endRun } from './end-run.js';
import { addToInbox } from './inbox.js';
import { lockRun } from './run.js';
import type { UnitOfWork } from './unit-of-work.js';

async function lockOpenRun(work: UnitOfWork, runId: string) {
  const run = await lockRun(work.tx, runId);
  return run && !hasEnded(run.status) ? run : undefined;
}

/** Ends the run here and now; a worker that holds it is fenced out and told. False if it had ended. */
export async function cancelRun(work: UnitOfWork, runId: string): Promise<boolean> {
  const run = await lockOpenRun(work, runId);
  if (!run) return false;
  await endRun(work, run, { status: 'stopped', reason: 'cancelled', message: 'Cancelled by the creator.' });
  return true;
}

/** The agent reads it before its next round. False if the run has ended. */
export async function messageRun(work: UnitOfWork, runId: string, text: string): Promise<boolean> {
  const run = await lockOpenRun(work, runId);
  if (!run) return false;
  await addToInbox(work.tx, run.threadId, text);
  return true;
}

/** `echo` is the caller's result event, which goes into the log. False unless the run waits on that very call. */
export async function answerRun(
  work: UnitOfWork,
  runId: string,
  { toolCallId, answer, echo }: { toolCallId: string; answer: Answer; echo: EventDraft },
): Promise<boolean> {
  const run = await lockOpenRun(work, runId);
  if (!run || run.question?.toolCallId !== toolCallId) return false;
  run.status = 'queued';
  run.question = undefined;
  run.progress.answer = answer;
  await work.moveJob(run, RUN_QUEUES[run.phase]);
  await work.save(run, [echo, { type: 'REPLY_START', session_id: run.sessionId, name: REPLY_NAME, role: 'assistant' }]);
  return true;
}
