import type { MigrationInterface, QueryRunner } from 'typeorm';

const ID = 'CHAR(32) CHARACTER SET ascii';
const HASH = 'CHAR(64) CHARACTER SET ascii';
const OWNER = 'tenantId VARCHAR(64) NOT NULL, userId VARCHAR(128) NOT NULL';

/** Times are milliseconds since 1970. */
const TABLES = {
  tenants: `
    id VARCHAR(64) PRIMARY KEY,
    name VARCHAR(200) NOT NULL,
    limits TEXT NOT NULL,
    createdAt BIGINT NOT NULL`,
  api_keys: `
    id ${ID} PRIMARY KEY,
    hash ${HASH} NOT NULL UNIQUE,
    tenantId VARCHAR(64) NOT NULL,
    userId VARCHAR(128) NULL,
    name VARCHAR(100) NOT NULL,
    scopes TEXT NOT NULL,
    bootstrap BOOLEAN NOT NULL DEFAULT FALSE,
    createdAt BIGINT NOT NULL,
    revokedAt BIGINT NULL,
    KEY byTenant (tenantId, createdAt)`,
  agents: `
    id ${ID} PRIMARY KEY,
    ${OWNER},
    data MEDIUMTEXT NOT NULL,
    createdAt BIGINT NOT NULL,
    updatedAt BIGINT NOT NULL,
    KEY byUser (tenantId, userId, createdAt)`,
  sessions: `
    id ${ID} PRIMARY KEY,
    ${OWNER},
    agentId ${ID} NOT NULL,
    gameId ${ID} NULL,
    config MEDIUMTEXT NOT NULL,
    permissionMode VARCHAR(16) NULL,
    createdAt BIGINT NOT NULL,
    updatedAt BIGINT NOT NULL,
    KEY byAgent (agentId, createdAt),
    KEY byGame (gameId)`,
  user_messages: `
    ordinal BIGINT AUTO_INCREMENT PRIMARY KEY,
    sessionId ${ID} NOT NULL,
    runId ${ID} NOT NULL,
    messageId VARCHAR(100) NOT NULL,
    message LONGTEXT NOT NULL,
    KEY bySession (sessionId, ordinal),
    FOREIGN KEY (sessionId) REFERENCES sessions (id) ON DELETE CASCADE`,
  attachments: `
    ${OWNER},
    hash ${HASH} NOT NULL,
    createdAt BIGINT NOT NULL,
    PRIMARY KEY (tenantId, userId, hash),
    KEY byAge (createdAt)`,
  idempotent_calls: `
    id ${HASH} PRIMARY KEY,
    fingerprint ${HASH} NOT NULL,
    sealedResponse LONGTEXT NOT NULL,
    createdAt BIGINT NOT NULL,
    KEY byAge (createdAt)`,
  webhooks: `
    tenantId VARCHAR(64) PRIMARY KEY,
    url VARCHAR(2000) NOT NULL,
    sealedSecret TEXT NOT NULL,
    mayBePrivate BOOLEAN NOT NULL`,
  webhook_deliveries: `
    runId ${ID} PRIMARY KEY,
    tenantId VARCHAR(64) NOT NULL,
    state VARCHAR(16) NOT NULL,
    attempts INT NOT NULL DEFAULT 0,
    dueAt BIGINT NULL,
    lastError TEXT NULL,
    createdAt BIGINT NOT NULL,
    KEY byDue (dueAt),
    KEY byTenant (tenantId, createdAt),
    KEY byAge (createdAt)`,
};

export class CreateGateway1798848000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const [name, columns] of Object.entries(TABLES)) {
      await runner.query(`CREATE TABLE IF NOT EXISTS ${name} (${columns}) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`DROP TABLE IF EXISTS ${Object.keys(TABLES).toReversed().join(', ')}`);
  }
}
