import { z } from 'zod';
import { selectAll, selectOne, type Sql } from '../sql.js';
import { Game } from './games.js';
import { Version } from './versions.js';

export interface GameQuery {
  tenantId: string;
  /** The whole tenant's when absent. */
  userId?: string;
  after?: Pick<Game, 'createdAt' | 'id'>;
  limit: number;
}

/** Newest first. A page starts from a place in the index, so its cost does not grow with the games before it. */
export function listGames(sql: Sql, { tenantId, userId, after, limit }: GameQuery): Promise<Game[]> {
  const { createdAt, id } = after ?? { createdAt: Number.MAX_SAFE_INTEGER, id: '' };
  const [index, owner] = userId === undefined ? ['byTenant', [tenantId]] : ['byUser', [tenantId, userId]];
  return selectAll(
    sql,
    Game,
    `SELECT * FROM games FORCE INDEX (${index})
      WHERE tenantId = ? ${userId === undefined ? '' : 'AND userId = ?'} AND deletedAt IS NULL
        AND createdAt <= ? AND (createdAt < ? OR id < ?)
      ORDER BY createdAt DESC, id DESC LIMIT ?`,
    [...owner, createdAt, createdAt, id, limit],
  );
}

export async function isGameDeleted(sql: Sql, gameId: string): Promise<boolean> {
  const query = 'SELECT 1 FROM games WHERE id = ? AND deletedAt IS NOT NULL';
  return (await selectOne(sql, z.object({}), query, [gameId])) !== undefined;
}

/** `game` must be locked in this transaction. */
export async function saveGame(tx: Sql, game: Game): Promise<void> {
  await tx.query('UPDATE games SET title = ?, lockedPaths = ?, currentVersion = ?, updatedAt = ? WHERE id = ?', [
    game.title,
    JSON.stringify(game.lockedPaths),
    game.currentVersion,
    game.updatedAt,
    game.id,
  ]);
  await tx.query('UPDATE versions SET published = TRUE WHERE gameId = ? AND number = ?', [
    game.id,
    game.currentVersion,
  ]);
}

export async function deleteGame(tx: Sql, gameId: string): Promise<void> {
  await tx.query('UPDATE games SET deletedAt = ? WHERE id = ?', [Date.now(), gameId]);
}

/** Newest first. */
export const listVersions = (sql: Sql, gameId: string, below: number, limit: number): Promise<Version[]> =>
  selectAll(sql, Version, 'SELECT * FROM versions WHERE gameId = ? AND number < ? ORDER BY number DESC LIMIT ?', [
    gameId,
    below,
    limit,
  ]);

export async function findVersions(sql: Sql, keys: readonly [gameId: string, number: number][]): Promise<Version[]> {
  if (keys.length === 0) return [];
  return selectAll(sql, Version, 'SELECT * FROM versions WHERE (gameId, number) IN (?)', [keys]);
}
