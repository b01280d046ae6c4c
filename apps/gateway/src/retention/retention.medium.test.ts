import { readJournal } from '@ninegate/runs';
import { VERIFY_FOLDERS } from '@ninegate/verification';
import { blobKey, BlobStore, hashOf, loadSnapshot, saveSnapshot, setAsideKey } from '@ninegate/workspace';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { openGateway } from '../../../../test/support/gateway.js';
import { custom } from '../../../../test/support/worker-stand-in.js';
import { Retention } from './retention.js';

const DAY_MS = 86_400_000;
const STOPPED = { status: 'stopped', reason: 'budget' };

let gateway, ann, blobs, objects;
beforeEach(async () => {
  gateway = await openGateway({ NINEGATE_LOG_LEVEL: 'error' });
  ann = gateway.as('ann');
  blobs = gateway.app.get(BlobStore);
  objects = blobs.objects;
});
afterEach(() => gateway.close());

const sweepOnDay = (day) => gateway.app.get(Retention).sweep(Date.now() + day * DAY_MS);
const journalOf = (runId) => readJournal(gateway.store.sql, runId, 'writer');
const isStored = async (text) => (await objects.read(blobKey(hashOf(text)))) !== undefined;
/** A store's dates are coarse, so the first game is made to be clearly older than any blob. */
const ageGames = () => gateway.store.sql.query('UPDATE games SET createdAt = createdAt - 60000');

/** A run that has stored a draft that only its journal names, and a screenshot that only an event leads to. */
async function working(name, body = {}) {
  const { runId, gameId } = await ann.startRun({ body: { text: name, ...body } });
  const claim = await gateway.worker.claim(runId);
  const draft = await saveSnapshot(blobs, new Map([['main.ts', Buffer.from(`${name} draft`)]]));
  const verdictHash = await blobs.putJson({ cover: await blobs.put(Buffer.from(`${name} screenshot`)) });
  await claim.step({
    checkpoint: { agent: 'writer', entries: [{ judged: draft }] },
    events: [custom('verdict', { mode: 'quick', passed: false, verdictHash, gates: [] })],
  });
  await ageGames();
  return {
    runId,
    gameId,
    draft,
    verdictHash,
    end: (ending?) => claim.end({ 'index.html': `${name} page` }, ending),
    left: async () => ({
      journal: (await journalOf(runId)).length > 0,
      draft: await isStored(`${name} draft`),
      screenshot: await isStored(`${name} screenshot`),
      page: await isStored(`${name} page`),
    }),
  };
}

it('clears what only a finished run needed, and keeps versions, uploads and all of a run that can go on', async () => {
  const upload = (text) => ann.uploadAttachment({ name: 'notes.md', body: Buffer.from(text) });
  const delivered = await working('delivered', { attachments: [await upload('attached')] });
  await delivered.end();
  await gateway.store.sql.query('DELETE FROM attachments');
  await upload('not yet attached');
  const [open, resumable, passedOver, deleted] = [
    await working('open'),
    await working('resumable'),
    await working('passed over'),
    await working('deleted'),
  ];
  await resumable.end(STOPPED);
  await passedOver.end(STOPPED);
  await gateway.deliver(ann, undefined, passedOver.gameId);
  await deleted.end();
  await ann.deleteGame({ gameId: deleted.gameId });
  for (const folder of Object.values(VERIFY_FOLDERS)) await objects.write(`${folder}/job`, Buffer.from('x'));

  expect(await sweepOnDay(0.9)).toEqual({ checkpoints: 0, verifyFiles: 0, setAside: 0, putBack: 0, removed: 0 });
  expect(await sweepOnDay(29)).toEqual({ checkpoints: 0, verifyFiles: 2, setAside: 0, putBack: 0, removed: 0 });
  const { checkpoints, setAside } = await sweepOnDay(31);
  expect(checkpoints).toBe(3);
  expect(await sweepOnDay(39)).toMatchObject({ setAside: 0, putBack: 0, removed: setAside });

  const [all, none] = [true, false].map((kept) => ({ journal: kept, draft: kept, screenshot: kept }));
  expect(await open.left()).toEqual({ ...all, page: false });
  expect(await resumable.left()).toEqual({ ...all, page: true });
  expect(await delivered.left()).toEqual({ ...none, page: true });
  expect(await passedOver.left()).toEqual({ ...none, page: true });
  expect(await deleted.left()).toEqual({ ...none, page: false });
  expect([await isStored('attached'), await isStored('not yet attached')]).toEqual([true, true]);

  // Another replica, which has nothing cached.
  const replica = await gateway.replica();
  const client = replica.as('ann');
  const version = { gameId: delivered.gameId, version: 1 };
  const { playUrl, coverUrl } = await client.getVersion(version);
  expect((await fetch(coverUrl)).status).toBe(200);
  expect(await (await fetch(`${playUrl}game/`)).text()).toContain('delivered page');
  expect((await client.getVerdict(version)).verdict.passed).toBe(true);
  await expect(client.getRunVerdict({ runId: delivered.runId, hash: delivered.verdictHash })).rejects.toMatchObject({
    status: 404,
  });
});

it('loses nothing when a step names a blob just as it is cleared', async () => {
  const old = await working('old');
  await old.end();
  await sweepOnDay(31);
  expect(await objects.read(setAsideKey(old.draft))).toBeDefined();

  // This process wrote it within the hour, so it does not write it again.
  const { runId } = await ann.startRun({ body: { text: 'The same again' } });
  await (await gateway.worker.claim(runId)).step({ progress: { snapshotHash: old.draft } });
  expect((await loadSnapshot(new BlobStore(objects), old.draft)).size).toBe(1);
  expect(await sweepOnDay(39)).toMatchObject({ putBack: 2 });
  expect(await isStored('old draft')).toBe(true);
});

it("clears no blob that is older than the database, or while a version's manifest is damaged", async () => {
  await blobs.put(Buffer.from('of another database'));
  await sweepOnDay(31);
  const run = await working('run');
  const { snapshotHash } = await run.end();
  await gateway.store.sql.query('UPDATE games SET createdAt = ?', [Date.now() + 60_000]);
  expect(await sweepOnDay(31)).toMatchObject({ setAside: 0 });

  await gateway.store.sql.query('UPDATE games SET createdAt = 1');
  await objects.write(blobKey(snapshotHash), Buffer.from('rot'));
  await expect(sweepOnDay(31)).rejects.toThrow(/damaged/);
  expect(await isStored('of another database')).toBe(true);
});

it('sweeps once a day, however many replicas look', async () => {
  const replicas = [gateway, await gateway.replica()];
  await Promise.all([...replicas, ...replicas].map(({ app }) => app.get(Retention).sweepIfDue()));
  const reports = await Promise.all(replicas.map(({ context }) => context.health.metrics.metrics()));
  expect(reports.map((text) => /sweeps_total\{ending="completed"\} (\d)/.exec(text)[1]).toSorted()).toEqual(['0', '1']);
});
