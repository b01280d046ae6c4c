import { expect, it, onTestFinished } from 'vitest';
import { freshServers } from '../../../../test/support/servers.js';
import { Settings } from '../settings/settings.js';
import { withNamedLock } from './named-lock.js';
import { openDatabase } from './open-database.js';

it('frees the rows of a transaction that has gone silent, and not the named lock of a holder that works on', async () => {
  const servers = await freshServers();
  const database = await openDatabase(new Settings({ ...servers.env, NINEGATE_LEASE_S: '2' }), {});
  onTestFinished(() => database.destroy().then(() => servers.dispose()));
  await database.query('CREATE TABLE tally (id INT PRIMARY KEY, total INT) SELECT 1 AS id, 0 AS total');
  const lock = { name: 'work', waitS: 0 };

  const silent = database.createQueryRunner();
  const second = await withNamedLock(database, lock, async () => {
    await silent.startTransaction();
    await silent.query('UPDATE tally SET total = total + 10');
    await database.query('UPDATE tally SET total = total + 1');
    return { got: await withNamedLock(database, lock, async () => true) };
  });

  expect(second).toEqual({ got: undefined });
  await expect(silent.commitTransaction()).rejects.toThrow(/connection|inactivity/i);
  await silent.release();
  expect(await database.query('SELECT total FROM tally')).toEqual([{ total: 1 }]);
  expect(await withNamedLock(database, lock, async () => true)).toBe(true);
});
