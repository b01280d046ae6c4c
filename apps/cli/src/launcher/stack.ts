import { EventEmitter } from 'node:events';
import { mkdirSync } from 'node:fs';
import { Failure, messageOf } from '../failure.js';
import { provideBrowser } from '../programs/browser.js';
import { homeFolder, type Env } from '../settings.js';
import type { Addresses } from './control.js';
import { pingDatabase, prepareDatabase } from './database.js';
import { pingRedis, prepareRedis, type LocalServer, type ServerPlace } from './redis.js';
import { Remembered } from './remembered.js';
import { addressOf, serviceSpec, WORKERS, type Service, type Worker } from './services.js';
import { Supervised, type ProcessSpec } from './supervised.js';

export type Replicas = Partial<Record<Worker, number>>;

const SERVERS = ['redis', 'mysql'];

/** Redis, MySQL and the five services of one home, as children of this process. */
export class Stack extends EventEmitter<{ progress: [text: string]; process: [Supervised] }> {
  readonly processes = new Map<string, Supervised>();
  readonly home: string;
  /** The given settings and, once started, the generated ones. */
  readonly env: Env;
  private readonly remembered: Remembered;
  private stopping = false;

  constructor(env: Env) {
    super();
    this.home = homeFolder(env);
    this.env = { ...env, NINEGATE_HOME: this.home };
    mkdirSync(this.home, { recursive: true, mode: 0o700 });
    this.remembered = new Remembered(this.home);
  }

  async start(replicas: Replicas = {}): Promise<Addresses> {
    const { env, remembered } = this;
    [env.NINEGATE_REDIS_URL, env.NINEGATE_DATABASE_URL, env.NINEGATE_CHROMIUM] = await Promise.all([
      this.server('NINEGATE_REDIS_URL', pingRedis, prepareRedis),
      this.server('NINEGATE_DATABASE_URL', pingDatabase, prepareDatabase),
      provideBrowser(env, this.progress),
    ]);
    env.NINEGATE_SECRET ||= remembered.secret('services');
    env.NINEGATE_BOOTSTRAP_KEY ||= remembered.secret('api');
    env.NINEGATE_FINANCE_KEY ||= remembered.secret('finance');
    env.NINEGATE_GATEWAY_PORT ||= String(await remembered.port('gateway'));
    env.NINEGATE_PLAY_PORT ||= String(await remembered.port('play'));
    env.NINEGATE_FINANCE_PORT ||= String(await remembered.port('finance'));
    env.NINEGATE_LEDGER_URL ||= addressOf(env, await remembered.port('ledger'), 'tcp');

    this.progress('Starting the services');
    await Promise.all([
      this.service('gateway', 'gateway'),
      this.service('cost-ledger', 'cost-ledger'),
      ...WORKERS.map((worker) => this.scale(worker, replicas[worker] ?? 1)),
    ]);

    const gatewayUrl = addressOf(env, env.NINEGATE_GATEWAY_PORT);
    return {
      gatewayUrl,
      ledgerUrl: addressOf(env, env.NINEGATE_FINANCE_PORT),
      consoleUrl: `${gatewayUrl}/console/#key=${encodeURIComponent(env.NINEGATE_BOOTSTRAP_KEY)}`,
      apiKey: env.NINEGATE_BOOTSTRAP_KEY,
      financeKey: env.NINEGATE_FINANCE_KEY.split(',')[0]!.trim(),
    };
  }

  /** Replicas are named `verifier`, `verifier-2` and so on. Those removed drain first. */
  async scale(worker: Worker, count: number): Promise<void> {
    const wanted = Array.from({ length: count }, (_, index) => (index === 0 ? worker : `${worker}-${index + 1}`));
    const running = [...this.processes.keys()].filter((name) => name.replace(/-\d+$/, '') === worker);
    await Promise.all([
      ...wanted.filter((name) => !running.includes(name)).map((name) => this.service(worker, name)),
      ...running.filter((name) => !wanted.includes(name)).map((name) => this.remove(name)),
    ]);
  }

  /** Each group drains while those that it writes to still answer. */
  async stop(signal?: NodeJS.Signals): Promise<void> {
    this.stopping = true;
    const last = [['cost-ledger'], SERVERS];
    const first = [...this.processes.keys()].filter((name) => !last.flat().includes(name));
    for (const names of [first, ...last]) await Promise.all(names.map((name) => this.remove(name, signal)));
  }

  private readonly progress = (text: string) => void this.emit('progress', text);

  private async server(
    setting: string,
    ping: (url: string) => Promise<unknown>,
    prepare: (place: ServerPlace) => Promise<LocalServer>,
  ): Promise<string> {
    const { home, env, remembered, progress } = this;
    const configured = env[setting];
    if (configured) {
      await ping(configured).catch((error: unknown) => {
        throw new Failure(`The server in ${setting} does not answer: ${messageOf(error)}`);
      });
      return configured;
    }
    const { url, spec } = await prepare({ home, env, remembered, progress });
    await this.add(spec);
    return url;
  }

  private async service(service: Service, name: string): Promise<void> {
    await this.add(serviceSpec(service, name, this.env, await this.remembered.port(`${name} health`)));
  }

  private async add(spec: ProcessSpec): Promise<void> {
    if (this.stopping) throw new Failure('The local stack was stopped while it was starting.');
    const supervised = new Supervised(spec, this.home);
    this.processes.set(spec.name, supervised);
    this.emit('process', supervised);
    try {
      await supervised.start();
    } catch (error) {
      await this.remove(spec.name);
      throw error;
    }
  }

  private async remove(name: string, signal?: NodeJS.Signals): Promise<void> {
    await this.processes.get(name)?.stop(signal);
    this.processes.delete(name);
  }
}
