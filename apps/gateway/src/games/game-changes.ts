import type { Owner, RouteInput, Routes } from '@ninegate/contracts';
import { addVersion, baseVersionOf, cancelRun, createGame, deleteGame, lockGame, saveGame } from '@ninegate/runs';
import type { NewVersion, Sql, UnitOfWork } from '@ninegate/runs';
import { deleteSessions } from '../sessions/sessions.repository.js';
import type { Caller } from '../tenants/caller.js';
import { lockVisibleGame, requireIdle, versionOf, visibleGame } from './access.js';

type GameChange = RouteInput<Routes['updateGame']>['body'];

export async function updateGame(tx: Sql, caller: Caller, gameId: string, change: GameChange): Promise<void> {
  const game = await lockVisibleGame(tx, caller, gameId);
  const { title = game.title, lockedFiles, publishedVersion } = change;
  // A run reads both when it begins, so it would go on as if neither had changed.
  if (lockedFiles || publishedVersion) requireIdle(game);
  if (publishedVersion) await versionOf(tx, game, publishedVersion);
  await saveGame(tx, {
    ...game,
    title,
    lockedPaths: [...new Set(lockedFiles ?? game.lockedPaths)],
    currentVersion: publishedVersion ?? game.currentVersion,
    updatedAt: Date.now(),
  });
}

export async function removeGame(work: UnitOfWork, caller: Caller, gameId: string): Promise<void> {
  const { activeRunId } = await visibleGame(work.tx, caller, gameId);
  // Locks are taken in one order everywhere: session, run, game.
  await deleteSessions(work.tx, 'gameId', gameId);
  if (activeRunId) await cancelRun(work, activeRunId);
  requireIdle(await lockVisibleGame(work.tx, caller, gameId));
  await deleteGame(work.tx, gameId);
}

/** History only grows, so the versions that are rolled past can be had again. */
export async function rollBack(tx: Sql, caller: Caller, gameId: string, to: number): Promise<number> {
  const game = await lockVisibleGame(tx, caller, gameId);
  requireIdle(game);
  const { content } = await versionOf(tx, game, to);
  const summary = `Rolled back to version ${to}.`;
  return addVersion(tx, game, { origin: 'rollback', parent: to, published: true, summary, content });
}

export async function createGameFrom(
  tx: Sql,
  owner: Owner,
  title: string,
  first: NewVersion,
  lockedPaths: string[] = [],
) {
  const game = { ...(await lockGame(tx, await createGame(tx, owner, title)))!, lockedPaths };
  await saveGame(tx, game);
  await addVersion(tx, game, first);
  return game.id;
}

export async function forkGame(tx: Sql, caller: Caller, gameId: string, from: { version?: number; title?: string }) {
  const game = await visibleGame(tx, caller, gameId);
  const { number, content } = await versionOf(tx, game, from.version ?? baseVersionOf(game));
  const first = {
    origin: 'fork',
    published: true,
    summary: `Forked from version ${number} of ${game.title}.`,
    content,
  } as const;
  return createGameFrom(tx, caller, from.title ?? game.title, first, game.lockedPaths);
}
