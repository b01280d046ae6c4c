import type { DataSource } from 'typeorm';

const LOCK = 'SHA2(CONCAT(?, DATABASE()), 256)';
const KEEP_ALIVE_MS = 1000;

/**
 * Works under a lock that all replicas share. Undefined when another still holds it after `waitS`. The lock goes with
 * its holder's connection, so a holder that dies or freezes loses it.
 */
export async function withNamedLock<Result>(
  database: DataSource,
  { name, waitS }: { name: string; waitS: number },
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const holder = database.createQueryRunner();
  try {
    const [row]: { held: number }[] = await holder.query(`SELECT GET_LOCK(${LOCK}, ?) AS held`, [name, waitS]);
    if (row?.held !== 1) return undefined;
    const keepAlive = setInterval(() => void holder.query('DO 0').catch(() => {}), KEEP_ALIVE_MS);
    return await work().finally(() => {
      clearInterval(keepAlive);
      return holder.query(`SELECT RELEASE_LOCK(${LOCK})`, [name]);
    });
  } finally {
    await holder.release();
  }
}
