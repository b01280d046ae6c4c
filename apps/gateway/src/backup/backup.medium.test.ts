import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Settings } from '@ninegate/platform';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { openGateway } from '../../../../test/support/gateway.js';
import { freshServers } from '../../../../test/support/servers.js';
import { round } from '../../../../test/support/worker-stand-in.js';
import { createBackup, restoreBackup } from './backup.js';
import { dumpDatabase } from './database-dump.js';

const AWKWARD = `鹅 🪿 'quote' "double" \\ ? \r\n \u2028 \0 ${'long '.repeat(150_000)}`;

let gateway, ann, folder, backUp;
beforeAll(async () => {
  gateway = await openGateway();
  await (await gateway.startLedger()).close();
  ann = gateway.as('ann');
  folder = path.join(gateway.env.NINEGATE_HOME, 'backups');
  backUp = () => createBackup(new Settings(gateway.env), folder);
});
afterAll(() => gateway.close());

async function emptyInstallation() {
  const servers = await freshServers();
  onTestFinished(() => servers.dispose());
  return { ...servers.env, NINEGATE_SECRET: gateway.env.NINEGATE_SECRET };
}

async function rowsOf(env) {
  const rows = [];
  for await (const line of dumpDatabase(env.NINEGATE_DATABASE_URL)) rows.push(line.replace(/,"create".*/, ''));
  return rows;
}

it('restores every row and blob into an empty installation, where an open run goes on', async () => {
  const first = await gateway.deliver(ann, { 'index.html': 'first' });
  const earlier = await backUp();
  const { gameId } = await gateway.deliver(ann, { 'index.html': 'second' }, first.gameId);
  const { runId } = await ann.startRun({ body: { text: 'Still open' } });
  await (await gateway.worker.claim(runId)).emit(round(AWKWARD), round(AWKWARD));
  await gateway.store.sql.query('UPDATE runs SET leaseUntil = 0');
  await expect.poll(() => gateway.store.sql.query('SELECT runId FROM outbox'), { timeout: 60_000 }).toHaveLength(1);
  const later = await backUp();
  // The cover is the same in both.
  expect(later.blobs).toBe(earlier.blobs - 1);

  const env = await emptyInstallation();
  expect(await restoreBackup(new Settings(env), folder)).toEqual({ ...later, blobs: earlier.blobs + later.blobs });
  expect(await rowsOf(env)).toEqual(await rowsOf(gateway.env));

  const restored = await gateway.replica(env);
  onTestFinished(() => restored.close());
  const client = restored.as('ann');
  const { playUrl } = await client.getGame({ gameId });
  expect(new URL(playUrl).pathname).toBe(new URL((await ann.getGame({ gameId })).playUrl).pathname);
  expect(await (await fetch(`${playUrl}game/`)).text()).toContain('second');
  expect((await client.getTrace({ runId })).records[1].ext.reasoning.endsWith(AWKWARD)).toBe(true);
  await (await restored.worker.claim(runId)).end();
  expect(await client.followRun(runId)).toMatchObject({ status: 'delivered' });

  const older = await emptyInstallation();
  await restoreBackup(new Settings(older), earlier.dump);
  expect((await rowsOf(older)).join()).not.toContain(runId);
});

it('dumps the database as of one moment, while it is written to', async () => {
  const lines = dumpDatabase(gateway.env.NINEGATE_DATABASE_URL);
  await lines.next();
  const { runId } = await ann.startRun({ body: { text: 'Too late' } });
  for await (const line of lines) expect(line.includes(runId)).toBe(false);
});

it('refuses a database that has tables, and leaves an empty one empty when the backup is cut short', async () => {
  const { dump } = await backUp();
  await expect(restoreBackup(new Settings(gateway.env), folder)).rejects.toThrow(/only into an empty one/);

  const env = await emptyInstallation();
  await expect(restoreBackup(new Settings(env), env.NINEGATE_HOME)).rejects.toThrow(/no backup at/);
  await writeFile(dump, (await readFile(dump)).subarray(0, -100));
  await expect(restoreBackup(new Settings(env), folder)).rejects.toThrow(/unexpected end/);
  expect(await rowsOf(env)).toEqual([]);
  expect((await readdir(folder)).filter((name) => name.endsWith('.partial'))).toEqual([]);
});
