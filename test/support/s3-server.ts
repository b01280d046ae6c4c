import { randomBytes } from 'node:crypto';
import { access, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Supervised } from '../../apps/cli/src/launcher/supervised.js';
import { fromConda } from '../../apps/cli/src/programs/conda.js';
import { provideServer, type WantedServer } from '../../apps/cli/src/programs/servers.js';
import { freePort } from './free-port.js';

const START = fileURLToPath(new URL('../../infra/s3/start.sh', import.meta.url));

const GARAGE: WantedServer = {
  title: 'Garage',
  names: ['garage'],
  accepts: () => true,
  sources: [fromConda('garage', 2, 'garage')],
  byHand: { debian: 'garage', homebrew: 'garage' },
};

const provideS3Program = () => provideServer(GARAGE, process.env, console.error);

/** Debian 12 has no package of it, so a machine without conda may have none. */
export const hasS3Server = () => provideS3Program().then(Boolean, () => false);

/** The S3 server of the compose file, by the same script, with its data under `home`. */
export async function startS3Server(home: string) {
  const address = `127.0.0.1:${await freePort()}`;
  const env = {
    NINEGATE_S3_ENDPOINT: `http://${address}`,
    NINEGATE_S3_BUCKET: 'ninegate',
    NINEGATE_S3_ACCESS_KEY_ID: `GK${randomBytes(12).toString('hex')}`,
    NINEGATE_S3_SECRET_ACCESS_KEY: randomBytes(32).toString('hex'),
  };
  const folder = path.join(home, 's3');
  await mkdir(folder, { recursive: true });
  const spec = {
    name: 's3',
    file: '/bin/sh',
    args: [START],
    env: {
      PATH: [path.dirname((await provideS3Program()).path), process.env.PATH].join(path.delimiter),
      S3_ADDRESS: address,
      S3_RPC_PORT: String(await freePort()),
      S3_KEY_ID: env.NINEGATE_S3_ACCESS_KEY_ID,
      S3_SECRET: env.NINEGATE_S3_SECRET_ACCESS_KEY,
    },
    async probe() {
      await (await fetch(env.NINEGATE_S3_ENDPOINT)).text();
      await access(path.join(folder, 'ready'));
    },
  };
  const server = new Supervised(spec, folder);
  await server.start();
  return { env, address, server };
}
