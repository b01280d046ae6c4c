import type { MigrationInterface, QueryRunner } from 'typeorm';

/** An id, or empty for none. */
const ID = 'VARCHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL';
const OWNER = 'tenant_id VARCHAR(64) NOT NULL, user_id VARCHAR(128) NOT NULL';
const TOKENS = ['input', 'output', 'cache_read', 'cache_write'].map((kind) => `${kind}_tokens BIGINT NOT NULL`).join();

/** Times are milliseconds since 1970, and money is whole quota or millionths of a dollar. */
const TABLES = {
  ledger_tariffs: `id ${ID} PRIMARY KEY, tariff TEXT NOT NULL`,

  ledger_calls: `
    id ${ID} PRIMARY KEY, ${OWNER}, game_id ${ID}, run_id ${ID},
    stage VARCHAR(100) NOT NULL, agent VARCHAR(100) NOT NULL, model VARCHAR(100) NOT NULL,
    tariff_id ${ID}, token_name VARCHAR(64), month CHAR(7) NOT NULL,
    max_tokens INT NOT NULL, ceiling_quota BIGINT NOT NULL, reserved_ms BIGINT NOT NULL, end_ms BIGINT NOT NULL,
    ending VARCHAR(16), ${TOKENS},
    request_id VARCHAR(128), row_id VARCHAR(128), gateway_quota BIGINT, absence VARCHAR(16),
    outcome VARCHAR(16) NOT NULL, ruled_outcome VARCHAR(16), ruled_quota BIGINT, note TEXT,
    KEY by_outcome (outcome, end_ms), KEY by_game (game_id), KEY by_request (request_id), KEY by_row (row_id)`,

  ledger_entries: `
    id BIGINT AUTO_INCREMENT PRIMARY KEY, call_id ${ID}, at_ms BIGINT NOT NULL, reason VARCHAR(16) NOT NULL,
    quota BIGINT NOT NULL, pending_quota BIGINT NOT NULL, note TEXT, KEY by_call (call_id)`,

  ledger_accounts: `
    account ${ID}, month VARCHAR(7) NOT NULL, spent_micros BIGINT NOT NULL, held_micros BIGINT NOT NULL,
    PRIMARY KEY (account, month)`,

  ledger_budgets: `account ${ID} PRIMARY KEY, subject TEXT NOT NULL, limit_micros BIGINT NOT NULL`,

  ledger_totals: `
    game_id ${ID}, run_id ${ID}, slot INT NOT NULL, stage VARCHAR(100) NOT NULL, model VARCHAR(100) NOT NULL,
    tariff_id ${ID}, ${OWNER}, quota_per_usd DECIMAL(24, 9) NOT NULL, cny_per_usd DECIMAL(24, 9) NOT NULL,
    cost BIGINT NOT NULL, estimated BIGINT NOT NULL, pending BIGINT NOT NULL, cache_savings BIGINT NOT NULL,
    calls INT NOT NULL, ${TOKENS}, verifier_ms BIGINT NOT NULL,
    PRIMARY KEY (game_id, run_id, slot, stage, model, tariff_id),
    KEY by_owner (tenant_id, user_id, slot), KEY by_run (run_id), KEY by_slot (slot)`,

  ledger_games: `game_id ${ID} PRIMARY KEY, title TEXT NOT NULL`,

  ledger_deliveries: `run_id ${ID} PRIMARY KEY, version INT NOT NULL`,

  ledger_plays: `play_id ${ID} PRIMARY KEY, game_id ${ID}, at_ms BIGINT NOT NULL, busy_ms INT NOT NULL`,

  ledger_gateway_rows: `
    request_id VARCHAR(128) PRIMARY KEY, created_ms BIGINT NOT NULL, token_name VARCHAR(255) NOT NULL,
    model VARCHAR(100) NOT NULL, quota BIGINT NOT NULL, ${TOKENS}, placed BOOLEAN NOT NULL DEFAULT FALSE,
    KEY by_placed (placed, created_ms)`,

  ledger_cursor: 'id TINYINT PRIMARY KEY, read_to_ms BIGINT NOT NULL',

  ledger_tokens: `
    name VARCHAR(64) PRIMARY KEY, state VARCHAR(16) NOT NULL, sealed_key TEXT,
    game_id ${ID} DEFAULT '', tenant_id VARCHAR(64) NOT NULL DEFAULT '', user_id VARCHAR(128) NOT NULL DEFAULT '',
    used_ms BIGINT NOT NULL DEFAULT 0, used_quota BIGINT, KEY by_state (state), KEY by_game (game_id)`,
};

class CreateLedger1798848000001 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const [name, columns] of Object.entries(TABLES)) {
      await runner.query(`CREATE TABLE IF NOT EXISTS ${name} (${columns}) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin`);
    }
  }

  down(): Promise<void> {
    throw new Error('The books are never dropped');
  }
}

export const ledgerSchema = { migrations: [CreateLedger1798848000001] };
