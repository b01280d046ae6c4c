import { findGame, findVersion, lockGame, type Game, type Sql, type Version } from '@ninegate/runs';
import { conflict, notFound } from '../http/refusals.js';
import { visibleTo, type Caller } from '../tenants/caller.js';

export const gameBusy = (runId: string) =>
  conflict(`Run ${runId} is working on this game. Wait for it to end, or cancel it.`, 'game-busy');

export const visibleGame = async (sql: Sql, caller: Caller, gameId: string): Promise<Game> =>
  visibleTo(caller, 'game', await findGame(sql, gameId));

export const lockVisibleGame = async (tx: Sql, caller: Caller, gameId: string): Promise<Game> =>
  visibleTo(caller, 'game', await lockGame(tx, gameId));

export function requireIdle(game: Game): void {
  if (game.activeRunId) throw gameBusy(game.activeRunId);
}

export async function versionOf(sql: Sql, game: Game, number: number | undefined): Promise<Version> {
  const version = number === undefined ? undefined : await findVersion(sql, game.id, number);
  if (!version) throw notFound('version');
  return version;
}
