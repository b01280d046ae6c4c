import type { GameBooks, LedgerEntry } from '@ninegate/contracts';
import type { Sql } from '../database/sql.js';
import { selectTokens } from '../game-tokens/game-tokens.js';
import type { Tariffs } from '../prices/tariffs.js';

type EntryRow = Omit<LedgerEntry, 'at' | 'tariff'> & { atMs: number; tariffId: string };

export async function readGameBooks(sql: Sql, tariffs: Tariffs, gameId: string): Promise<GameBooks> {
  const rows: EntryRow[] = await sql.query(
    `SELECT c.id AS attemptId, e.at_ms AS atMs, e.reason, e.quota, e.pending_quota AS pendingQuota, e.note,
       NULLIF(c.run_id, '') AS runId, NULLIF(c.stage, '') AS stage, NULLIF(c.agent, '') AS agent,
       NULLIF(c.model, '') AS model, COALESCE(c.row_id, c.request_id) AS requestId, c.outcome, c.tariff_id AS tariffId
     FROM ledger_calls c JOIN ledger_entries e ON e.call_id = c.id WHERE c.game_id = ? ORDER BY e.id`,
    [gameId],
  );
  await tariffs.load(rows.map((row) => row.tariffId));
  const tokens = await selectTokens(sql, 'WHERE game_id = ? ORDER BY used_ms', [gameId]);
  return {
    entries: rows.map(({ atMs, tariffId, ...entry }) => ({
      ...entry,
      at: new Date(atMs).toISOString(),
      tariff: tariffs.get(tariffId),
    })),
    tokens: tokens.map(({ name, usedQuota }) => ({ name, usedQuota })),
  };
}
