import { Id, VersionContent } from '@ninegate/contracts';
import { z } from 'zod';
import { flag, jsonColumn, nullable, selectOne, type Sql } from '../sql.js';
import type { Game } from './games.js';

export const Version = z.object({
  gameId: Id,
  number: z.int(),
  origin: z.enum(['run', 'upload', 'tuning', 'rollback', 'fork']),
  runId: nullable(Id),
  parent: nullable(z.int()),
  /** False for the draft that a stopped run hands over. */
  published: flag,
  summary: z.string(),
  content: jsonColumn(VersionContent),
  createdAt: z.number(),
});
export type Version = z.output<typeof Version>;

export type NewVersion = Pick<Version, 'origin' | 'published' | 'summary' | 'content'> &
  Partial<Pick<Version, 'runId' | 'parent'>>;

const SUMMARY_MAX_CHARS = 4000;

/** `game` must be locked in this transaction. Returns the new number. */
export async function addVersion(tx: Sql, game: Game, version: NewVersion): Promise<number> {
  const number = game.lastVersion + 1;
  const now = Date.now();
  const { origin, runId, parent, published, summary, content } = version;
  await tx.query(
    'INSERT INTO versions (gameId, number, origin, runId, parent, published, summary, content, createdAt) VALUES (?)',
    [
      [
        game.id,
        number,
        origin,
        runId,
        parent,
        published,
        summary.slice(0, SUMMARY_MAX_CHARS),
        JSON.stringify(content),
        now,
      ],
    ],
  );
  await tx.query('UPDATE games SET lastVersion = ?, currentVersion = ?, updatedAt = ? WHERE id = ?', [
    number,
    published ? number : game.currentVersion,
    now,
    game.id,
  ]);
  return number;
}

export const findVersion = (sql: Sql, gameId: string, number: number) =>
  selectOne(sql, Version, 'SELECT * FROM versions WHERE gameId = ? AND number = ?', [gameId, number]);
