import type { MigrationInterface, QueryRunner } from 'typeorm';

const ID = 'CHAR(32) CHARACTER SET ascii';
const HASH = 'CHAR(64) CHARACTER SET ascii';
const OWNER = 'tenantId VARCHAR(64) NOT NULL, userId VARCHAR(128) NOT NULL';

/** Times are milliseconds since 1970. */
const TABLES = {
  games: `
    id ${ID} PRIMARY KEY,
    ${OWNER},
    title VARCHAR(200) NOT NULL,
    currentVersion INT NULL,
    lastVersion INT NOT NULL DEFAULT 0,
    activeRunId ${ID} NULL,
    lockedPaths MEDIUMTEXT NOT NULL,
    createdAt BIGINT NOT NULL,
    updatedAt BIGINT NOT NULL,
    deletedAt BIGINT NULL,
    KEY byUser (tenantId, userId, deletedAt, createdAt),
    KEY byTenant (tenantId, deletedAt, createdAt)`,
  versions: `
    gameId ${ID} NOT NULL,
    number INT NOT NULL,
    origin VARCHAR(16) NOT NULL,
    runId ${ID} NULL,
    parent INT NULL,
    published BOOLEAN NOT NULL,
    summary TEXT NOT NULL,
    content MEDIUMTEXT NOT NULL,
    createdAt BIGINT NOT NULL,
    PRIMARY KEY (gameId, number)`,
  runs: `
    ordinal BIGINT AUTO_INCREMENT PRIMARY KEY,
    id ${ID} NOT NULL UNIQUE,
    gameId ${ID} NOT NULL,
    sessionId ${ID} NOT NULL,
    threadId ${ID} NOT NULL,
    ${OWNER},
    baseVersion INT NULL,
    policyRevision INT NOT NULL,
    traceparent VARCHAR(64) NULL,
    status VARCHAR(16) NOT NULL,
    phase VARCHAR(16) NOT NULL,
    epoch INT NOT NULL DEFAULT 0,
    leaseUntil BIGINT NOT NULL DEFAULT 0,
    fruitlessClaims INT NOT NULL DEFAULT 0,
    lastEvent INT NOT NULL DEFAULT 0,
    progress MEDIUMTEXT NOT NULL,
    question MEDIUMTEXT NULL,
    result MEDIUMTEXT NULL,
    createdAt BIGINT NOT NULL,
    endedAt BIGINT NULL,
    KEY bySession (sessionId, ordinal),
    KEY byGame (gameId, ordinal),
    KEY byUser (tenantId, userId, ordinal),
    KEY byBacklog (tenantId, endedAt, userId),
    KEY byEnd (endedAt)`,
  // Apart from the run's row, which every step reads and rewrites.
  run_requests: `
    runId ${ID} PRIMARY KEY,
    request MEDIUMTEXT NOT NULL`,
  events: `
    runId ${ID} NOT NULL,
    seq INT NOT NULL,
    body MEDIUMTEXT NOT NULL,
    PRIMARY KEY (runId, seq)`,
  checkpoints: `
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    threadId ${ID} NOT NULL,
    agent VARCHAR(100) NOT NULL,
    entries LONGTEXT NOT NULL,
    KEY byAgent (threadId, agent, id)`,
  inbox: `
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    threadId ${ID} NOT NULL,
    text MEDIUMTEXT NOT NULL,
    KEY byThread (threadId, id)`,
  outbox: `
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    runId ${ID} NOT NULL,
    queue VARCHAR(32) NOT NULL,
    priority INT NOT NULL,
    KEY byRun (runId)`,
  policy_revisions: `
    revision INT PRIMARY KEY,
    policy LONGTEXT NOT NULL,
    author VARCHAR(200) NOT NULL,
    note TEXT NOT NULL,
    createdAt BIGINT NOT NULL`,
  repair_hints: `
    ${OWNER},
    signature ${HASH} NOT NULL,
    hint TEXT NOT NULL,
    updatedAt BIGINT NOT NULL,
    PRIMARY KEY (tenantId, userId, signature)`,
};

export class CreateRuns1798848000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    for (const [name, columns] of Object.entries(TABLES)) {
      await runner.query(`CREATE TABLE IF NOT EXISTS ${name} (${columns}) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const name of Object.keys(TABLES)) await runner.query(`DROP TABLE IF EXISTS ${name}`);
  }
}
