import { openDatabase, Settings } from '@ninegate/platform';
import { RUN_MIGRATIONS } from '@ninegate/runs';
import { expect, it, onTestFinished } from 'vitest';
import { ledgerSchema } from '../../apps/cost-ledger/src/database/schema.js';
import { CreateGateway1798848000100 } from '../../apps/gateway/src/database/create-gateway.js';
import { freshServers } from '../support/servers.js';

const SCHEMAS = [RUN_MIGRATIONS, [...RUN_MIGRATIONS, CreateGateway1798848000100], ledgerSchema.migrations];

async function emptyDatabase() {
  const servers = await freshServers();
  const opened = [];
  onTestFinished(async () => {
    await Promise.all(opened.map((database) => database.destroy()));
    await servers.dispose();
  });
  return async (migrations) => {
    const database = await openDatabase(new Settings(servers.env), { migrations });
    opened.push(database);
    return database;
  };
}

const applied = async (database) => (await database.query('SELECT name FROM migrations')).map(({ name }) => name);

it('runs each migration once when replicas of every service start together', async () => {
  const open = await emptyDatabase();
  // Unlike ours, it fails if it runs twice.
  class Strict1798848009999 {
    up = (runner) => runner.query('CREATE TABLE once (id INT PRIMARY KEY)');
  }
  const replicas = [...SCHEMAS, ...SCHEMAS, ...SCHEMAS].map((schema) => open([...schema, Strict1798848009999]));
  const [database] = await Promise.all(replicas);

  const expected = new Set([...SCHEMAS.flat(), Strict1798848009999].map(({ name }) => name));
  expect((await applied(database)).toSorted()).toEqual([...expected].toSorted());
});

it('runs a migration again after a crash that left its tables and no record of it', async () => {
  const open = await emptyDatabase();
  const all = [...new Set(SCHEMAS.flat())];
  const database = await open(all);
  await database.query('DELETE FROM migrations');
  expect(await applied(await open(all))).toHaveLength(all.length);
});
