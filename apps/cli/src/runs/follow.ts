import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Question, RunResult, RunView } from '@ninegate/contracts';
import { EXIT, Failure, isExpected, messageOf } from '../failure.js';
import { isTemporary, SERVE_AGAIN, type Gateway } from '../gateway.js';
import { interrupted, interruption } from '../interruption.js';
import { commandLine } from '../output/command-line.js';
import { shortId } from '../output/text.js';
import type { Context } from '../settings.js';
import { describeResult, exitCodeOf } from './outcome.js';
import { RunProgress } from './run-progress.js';

const LEFT = {
  running: 'The run goes on without you.',
  waiting: 'The run waits for your answer.',
  paused: 'The local stack has stopped, so the run is paused until it next starts.',
};

function wayBack(runId: string, state: keyof typeof LEFT): string {
  const id = shortId(runId);
  return `${LEFT[state]}\n  Return to it:  ${commandLine(`resume ${id}`)}\n  End it:        ${commandLine(`cancel ${id}`)}`;
}

/** Shows a run until it has a result, and prints that. Returns nothing if the user left first. */
export async function follow(
  { terminal }: Context,
  gateway: Gateway,
  run: RunView,
  { yes }: { yes?: boolean } = {},
): Promise<RunResult | undefined> {
  const stackGone = new AbortController();
  void gateway.local?.closed.then(() => stackGone.abort(new Failure(wayBack(run.runId, 'paused'))));
  const signal = AbortSignal.any([interruption(), stackGone.signal]);

  const progress = new RunProgress(Date.parse(run.createdAt));
  const showStatus = () => terminal.showStatus(() => progress.status(Date.now()));
  let isAsking = false;
  async function onQuestion(question: Question) {
    const { ask } = await import('./questions.js');
    terminal.hideStatus();
    isAsking = true;
    const answer = await ask(question, signal);
    isAsking = false;
    await showStatus();
    return answer;
  }

  terminal.progress(`Run ${shortId(run.runId)} of game ${shortId(run.gameId)}`);
  await showStatus();
  try {
    const result = await gateway.client.followRun(run.runId, {
      signal,
      onEvent: (event) => progress.take(event).forEach(terminal.progress),
      onDelta: (delta) => progress.takeDelta(delta),
      onConnection: (connected) => (progress.isConnected = connected),
      onQuestion: terminal.canAsk && !yes ? onQuestion : undefined,
    });
    terminal.hideStatus();
    terminal.result(result, describeResult(result));
    return result;
  } catch (error) {
    terminal.hideStatus();
    if (!interruption().aborted) {
      if (stackGone.signal.aborted) throw stackGone.signal.reason;
      throw isExpected(error)
        ? new Failure(`${messageOf(error)}\nTo return: ${commandLine(`resume ${shortId(run.runId)}`)}`)
        : error;
    }
    const goesOn = await gateway.leave();
    terminal.progress(`\n${wayBack(run.runId, isAsking ? 'waiting' : goesOn ? 'running' : 'paused')}`);
    if (terminal.json) terminal.result({ error: 'Interrupted.', gameId: run.gameId, runId: run.runId }, '');
    return undefined;
  }
}

/** A stack that was started for this command alone takes the game's address with it, so a person gets to play first. */
async function lingerForPlay({ terminal }: Context, gateway: Gateway, yes?: boolean): Promise<void> {
  if (!isTemporary(gateway)) return;
  if (!terminal.canAsk || terminal.json || yes || !process.stdout.isTTY) {
    terminal.progress(`\n${SERVE_AGAIN}`);
    return;
  }
  terminal.progress('\nThe game is served until you press Enter. `ninegate up` serves it again at any time.');
  const input = createInterface({ input: process.stdin });
  await Promise.race([once(input, 'line'), once(input, 'close'), interrupted(), gateway.local?.closed]);
  input.close();
}

/** Follows a run as a command's whole work, and returns the exit code. */
export async function seeThrough(context: Context, gateway: Gateway, run: RunView, flags: { yes?: boolean } = {}) {
  const result = await follow(context, gateway, run, flags);
  if (!result) return EXIT.interrupted;
  if (result.playUrl) await lingerForPlay(context, gateway, flags.yes);
  return exitCodeOf(result);
}
