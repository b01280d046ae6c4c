import { newId, type Phase, REPLY_NAME, RUN_QUEUES, type RunRequest } from '@ninegate/contracts';
import { baseVersionOf, type Game, lockGame } from '../games/games.js';
import { currentPolicy } from '../policy/policy-revisions.js';
import { addToInbox } from './inbox.js';
import { lastRunOf, lockRun, Progress, type Run } from './run.js';
import type { UnitOfWork } from './unit-of-work.js';

export interface RunOrder {
  gameId: string;
  sessionId: string;
  request: RunRequest;
  /** Carries on the game's stopped run with a new allowance. The request's text, if any, reaches its agent. */
  resume?: boolean;
  traceparent?: string;
}

export type Started =
  | { kind: 'started'; run: Run }
  | { kind: 'no-game' }
  | { kind: 'busy'; runId: string }
  /** Its last run was delivered, or the game has had another version since. */
  | { kind: 'nothing-to-resume' };

function canResume(game: Game, last: Run | undefined): last is Run {
  if (!last || last.status === 'delivered') return false;
  const base = baseVersionOf(game);
  return base === last.baseVersion || (game.currentVersion === undefined && last.progress.lastPassing !== undefined);
}

export async function startRun(work: UnitOfWork, order: RunOrder): Promise<Started> {
  const { tx } = work;
  const game = await lockGame(tx, order.gameId);
  if (!game) return { kind: 'no-game' };
  if (game.activeRunId) return { kind: 'busy', runId: game.activeRunId };

  const id = newId();
  let from = { threadId: id, phase: 'studio' as Phase, baseVersion: baseVersionOf(game), progress: Progress.parse({}) };
  if (order.resume) {
    const last = await lastRunOf(tx, 'gameId', game.id);
    if (!canResume(game, last)) return { kind: 'nothing-to-resume' };
    from = { ...last, progress: { ...last.progress, rounds: 0, costUsd: 0, studioMs: 0 } };
    if (order.request.text.trim()) await addToInbox(tx, from.threadId, order.request.text);
  }

  const { revision } = await currentPolicy(tx);
  await tx.query(
    `INSERT INTO runs (id, gameId, sessionId, threadId, tenantId, userId, baseVersion, policyRevision, traceparent,
       status, phase, progress, createdAt) VALUES (?)`,
    [
      [
        id,
        game.id,
        order.sessionId,
        from.threadId,
        game.tenantId,
        game.userId,
        from.baseVersion,
        revision,
        order.traceparent,
        'queued',
        from.phase,
        JSON.stringify(from.progress),
        Date.now(),
      ],
    ],
  );
  await tx.query('INSERT INTO run_requests (runId, request) VALUES (?, ?)', [id, JSON.stringify(order.request)]);
  await tx.query('UPDATE games SET activeRunId = ?, updatedAt = ? WHERE id = ?', [id, Date.now(), game.id]);

  const run = await lockRun(tx, id);
  if (!run) throw new Error(`Run ${id} vanished inside its own transaction`);
  await work.moveJob(run, RUN_QUEUES[run.phase]);
  await work.save(run, [
    { type: 'REPLY_START', session_id: run.sessionId, name: REPLY_NAME, role: 'assistant' },
    { type: 'CUSTOM', name: 'phase', value: { phase: run.phase } },
  ]);
  return { kind: 'started', run };
}
