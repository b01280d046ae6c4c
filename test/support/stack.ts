import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createGatewayClient, FinanceClient } from '@ninegate/client';
import { Stack, type Replicas } from '../../apps/cli/src/launcher/stack.js';
import { freePort } from './free-port.js';
import { freshServers } from './servers.js';

export interface StackOptions {
  /** Settings for every service, over those of `freshServers()`. */
  env?: Record<string, string>;
  /** Further replicas are named `writer-2`, `writer-3` and so on. */
  replicas?: Replicas;
  /** Starts a Redis and a MySQL of its own, named `redis` and `mysql`, which a test may kill or empty. */
  ownServers?: boolean;
  onS3?: boolean;
}

/** This process's environment, without the developer's own Ninegate settings, such as a real model's key. */
export const cleanEnvironment = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^NINEGATE_(?!CHROMIUM|CACHE|LOCAL_DATABASE)/.test(name)),
  );

const SERVICES = ['gateway', 'cost-ledger', 'studio-team', 'writer', 'writer-2', 'verifier'];
const PORTS = [
  'redis',
  'database',
  'gateway',
  'play',
  'finance',
  'ledger',
  ...SERVICES.map((name) => `${name} health`),
];

/** The launcher would pick its ports at random, and two stacks that start together could pick the same one. */
async function reservePorts(home: string): Promise<void> {
  const ports = Object.fromEntries(await Promise.all(PORTS.map(async (name) => [name, await freePort()])));
  await writeFile(path.join(home, 'local.json'), JSON.stringify({ secrets: {}, ports }));
}

/** The five built services as real processes. Nothing is restarted unless the test asks. */
export async function startStack({ env, replicas, ownServers, onS3 }: StackOptions = {}) {
  const servers = await freshServers({ onS3 });
  const unset = ownServers ? { NINEGATE_REDIS_URL: undefined, NINEGATE_DATABASE_URL: undefined } : {};
  await reservePorts(env?.NINEGATE_HOME ?? servers.env.NINEGATE_HOME);
  const stack = new Stack({ ...cleanEnvironment(), ...servers.env, ...unset, ...env });

  async function stop() {
    await stack.stop('SIGKILL');
    await servers.dispose();
  }

  function named(name: string) {
    const found = stack.processes.get(name);
    if (!found) throw new Error(`No process is named ${name}. There are: ${[...stack.processes.keys()].join(', ')}`);
    return found;
  }

  const addresses = await stack.start(replicas).catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  return {
    ...addresses,
    /** Every setting in force, the generated URLs and keys among them. */
    env: stack.env,
    client: createGatewayClient({ baseUrl: addresses.gatewayUrl, apiKey: addresses.apiKey }),
    finance: new FinanceClient({ baseUrl: addresses.ledgerUrl, financeKey: addresses.financeKey }),
    names: () => [...stack.processes.keys()],
    /** Undefined while it is down. */
    pid: (name: string) => named(name).pid,
    healthUrl: (name: string) => named(name).spec.healthUrl!,
    /** Resolves when it has gone. `SIGTERM` lets it drain. */
    kill: (name: string, signal: NodeJS.Signals = 'SIGKILL') => named(name).stop(signal),
    freeze: (name: string) => named(name).signal('SIGSTOP'),
    thaw: (name: string) => named(name).signal('SIGCONT'),
    /** Kills it if it runs, and resolves when it is ready again on the same ports. */
    async restart(name: string, changedEnv: Record<string, string> = {}) {
      await named(name).stop('SIGKILL');
      Object.assign(named(name).spec.env, changedEnv);
      await named(name).start();
    },
    /** Makes the blob store fail until `mend`. `symptom` is in the error that a service then meets. */
    async breakStore() {
      const { s3 } = servers;
      if (s3) {
        await s3.server.stop('SIGKILL');
        return { symptom: `ECONNREFUSED ${s3.address}`, mend: () => s3.server.start() };
      }
      const store = path.join(stack.home, 'store');
      await rename(store, `${store}.away`);
      await writeFile(store, 'not a folder');
      return { symptom: 'ENOTDIR', mend: () => rm(store).then(() => rename(`${store}.away`, store)) };
    },
    scale: stack.scale.bind(stack),
    /** One process's log over all its lives, or every log under its name. */
    async logs(name?: string) {
      const read = (each: string) => readFile(named(each).logFile, 'utf8');
      if (name) return read(name);
      const all = [...stack.processes.keys()].map(async (each) => `== ${each}\n${await read(each)}`);
      return (await Promise.all(all)).join('\n');
    },
    stop,
  };
}
