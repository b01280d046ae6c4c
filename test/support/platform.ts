import { openDatabase, Queues, serviceContext } from '@ninegate/platform';
import { freshServers } from './servers.js';

/** A migrated database and Redis queues of a test's own, with no Nest around them. */
export async function openPlatform(schema) {
  const servers = await freshServers();
  const context = serviceContext('test', servers.env);
  const database = await openDatabase(context.settings, schema);
  const queues = new Queues(context.settings, context.log);
  return {
    ...context,
    database,
    queues,
    async close() {
      await queues.drain();
      await queues.close();
      await database.destroy();
      await servers.dispose();
    },
  };
}
