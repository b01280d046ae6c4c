import { Id, newId, Owner } from '@ninegate/contracts';
import { z } from 'zod';
import { jsonColumn, nullable, selectOne, type Sql } from '../sql.js';

export const Game = Owner.extend({
  id: Id,
  title: z.string(),
  /** The published version. */
  currentVersion: nullable(z.int()),
  /** The highest version number, published or not. */
  lastVersion: z.int(),
  activeRunId: nullable(Id),
  lockedPaths: jsonColumn(z.array(z.string())),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Game = z.output<typeof Game>;

export async function createGame(sql: Sql, { tenantId, userId }: Owner, title: string): Promise<string> {
  const id = newId();
  const now = Date.now();
  await sql.query(
    `INSERT INTO games (id, tenantId, userId, title, lockedPaths, createdAt, updatedAt) VALUES (?, ?, ?, ?, '[]', ?, ?)`,
    [id, tenantId, userId, title, now, now],
  );
  return id;
}

const LIVE_GAME = 'SELECT * FROM games WHERE id = ? AND deletedAt IS NULL';

export const findGame = (sql: Sql, gameId: string) => selectOne(sql, Game, LIVE_GAME, [gameId]);

/** Whoever locks a game and one of its runs locks the run first. */
export const lockGame = (tx: Sql, gameId: string) => selectOne(tx, Game, `${LIVE_GAME} FOR UPDATE`, [gameId]);

/** The version that the next change builds on: the published one or, failing that, the last draft. */
export const baseVersionOf = (game: Game): number | undefined => game.currentVersion ?? (game.lastVersion || undefined);
