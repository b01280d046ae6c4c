import { REPLY_NAME, RUN_QUEUES, type RunResult, type StopReason } from '@ninegate/contracts';
import type { EventDraft } from '../events/event-log.js';
import { type Game, lockGame } from '../games/games.js';
import { addVersion, findVersion } from '../games/versions.js';
import type { Sql } from '../sql.js';
import { type Run, tallyOf } from './run.js';
import type { UnitOfWork } from './unit-of-work.js';

/** `delivered` publishes the run's last passing snapshot. Any other end keeps that snapshot as a draft. */
export type Ending = { message: string } & (
  { status: 'delivered'; reason?: undefined } | { status: 'stopped' | 'failed'; reason: StopReason }
);

function closingEvents({ sessionId }: Run, { status, reason, message }: Ending): EventDraft[] {
  const end = { type: 'REPLY_END', session_id: sessionId, error: null } as const;
  if (status === 'failed' || reason === 'provider') {
    const type = reason === 'provider' ? 'upstream' : 'internal';
    return [{ ...end, finished_reason: 'error', error: { type, message } }];
  }
  if (reason === 'steps') {
    return [
      { type: 'EXCEED_MAX_ITERS', name: REPLY_NAME },
      { ...end, finished_reason: 'exceed_max_iters' },
    ];
  }
  return [{ ...end, finished_reason: status === 'delivered' ? 'completed' : 'interrupted' }];
}

async function handOver(tx: Sql, game: Game, run: Run, { status, message }: Ending) {
  const content = run.progress.lastPassing;
  const published = status === 'delivered';
  if (!content) {
    if (published) throw new Error(`Run ${run.id} has no passing snapshot to deliver`);
    return undefined;
  }
  // A run that stops again with nothing new hands over the same draft.
  const last = published ? undefined : await findVersion(tx, game.id, game.lastVersion);
  if (last?.content.snapshotHash === content.snapshotHash) {
    return { version: last.number, bundleHash: last.content.bundleHash, published: last.published };
  }
  const draft = {
    origin: 'run',
    runId: run.id,
    parent: run.baseVersion,
    published,
    summary: message,
    content,
  } as const;
  return { version: await addVersion(tx, game, draft), bundleHash: content.bundleHash, published };
}

/** The only way out of a run. `run` is locked and has not ended. */
export async function endRun(work: UnitOfWork, run: Run, ending: Ending, before: readonly EventDraft[] = []) {
  const game = await lockGame(work.tx, run.gameId);
  const version = game && (await handOver(work.tx, game, run, ending));
  await work.tx.query('UPDATE games SET activeRunId = NULL WHERE id = ?', [run.gameId]);

  const result: RunResult = { ...tallyOf(run), ...ending, version: version?.version };
  Object.assign(run, { status: ending.status, result, question: undefined, endedAt: Date.now(), epoch: run.epoch + 1 });
  await work.moveJob(run, RUN_QUEUES.runEnded);
  await work.save(run, [
    ...before,
    ...(version ? [{ type: 'CUSTOM', name: 'version', value: version } as const] : []),
    { type: 'CUSTOM', name: 'result', value: result },
    ...closingEvents(run, ending),
  ]);
}
