import type { ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { appendFileSync, closeSync, mkdirSync, openSync, renameSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Failure, messageOf } from '../failure.js';
import type { Env } from '../settings.js';
import { lastLines, signalGroup, spawnTethered } from '../tethered.js';

const READY_TIMEOUT_MS = 180_000;
const POLL_MS = 50;
const DRAIN_MS = 15_000;
const MAX_LOG_BYTES = 20 * 2 ** 20;
const RESTART = { firstMs: 250, longestMs: 30_000, steadyAfterMs: 60_000 };

export interface ProcessSpec {
  name: string;
  file: string;
  args: string[];
  env: Env;
  /** Where a service serves /livez, /readyz and /metrics. */
  healthUrl?: string;
  /** Resolves once the process serves; rejects until then. */
  probe(): Promise<unknown>;
}

/** One long-lived process, with its log. Emits `spawn` for each new pid and `died` for each end not asked for. */
export class Supervised extends EventEmitter<{ spawn: []; ready: []; died: [how: string] }> {
  readonly logFile: string;
  private child?: ChildProcess;
  private ended: Promise<unknown> = Promise.resolve();
  private wanted = false;
  private restartTimer?: NodeJS.Timeout;

  constructor(
    readonly spec: ProcessSpec,
    private readonly home: string,
  ) {
    super();
    this.logFile = path.join(home, 'logs', `${spec.name}.log`);
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves when the process is ready. One that ends first has a bad setting or the like, and its log says which. */
  async start(): Promise<void> {
    const logStart = this.spawn();
    const { child } = this;
    const deadline = Date.now() + READY_TIMEOUT_MS;
    for (;;) {
      const fault = await this.spec.probe().then(() => undefined, messageOf);
      const isRunning = this.child === child;
      if (fault === undefined && isRunning) return void this.emit('ready');
      if (!isRunning || Date.now() > deadline) {
        const what = isRunning ? `does not answer (${fault})` : 'did not start';
        const log = (await readFile(this.logFile)).subarray(logStart).toString();
        throw new Failure(`${this.spec.name} ${what}. The end of ${this.logFile}:\n${lastLines(log)}`);
      }
      await delay(POLL_MS);
    }
  }

  /** From now on, starts it again whenever it dies, waiting longer each time that it dies young. */
  keepAlive(): void {
    let waitMs = RESTART.firstMs;
    let startedAt = Date.now();
    const restart = () => {
      if (Date.now() - startedAt > RESTART.steadyAfterMs) waitMs = RESTART.firstMs;
      this.restartTimer = setTimeout(() => {
        startedAt = Date.now();
        // A failed start is one more death, and comes back here.
        this.start().catch(() => {});
      }, waitMs);
      waitMs = Math.min(waitMs * 2, RESTART.longestMs);
    };
    this.on('died', restart);
  }

  signal(signal: NodeJS.Signals): void {
    if (this.pid) signalGroup(this.pid, signal);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.wanted = false;
    clearTimeout(this.restartTimer);
    this.child?.kill(signal);
    this.signal('SIGCONT');
    const timer = setTimeout(() => this.signal('SIGKILL'), DRAIN_MS);
    await this.ended;
    clearTimeout(timer);
  }

  /** Returns where this life's part of the log begins. */
  private spawn(): number {
    mkdirSync(path.dirname(this.logFile), { recursive: true });
    const size = statSync(this.logFile, { throwIfNoEntry: false })?.size ?? 0;
    if (size > MAX_LOG_BYTES) renameSync(this.logFile, `${this.logFile}.old`);

    const { file, args, env } = this.spec;
    const log = openSync(this.logFile, 'a', 0o600);
    const child = spawnTethered(file, args, { env, cwd: this.home, stdio: ['ignore', log, log] });
    closeSync(log);

    this.child = child;
    this.wanted = true;
    this.ended = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once('error', (error) => {
        appendFileSync(this.logFile, `${error.message}\n`);
        resolve(error.message);
      });
    }).then((how) => {
      this.child = undefined;
      if (this.wanted) this.emit('died', how);
    });
    this.emit('spawn');
    return size > MAX_LOG_BYTES ? 0 : size;
  }
}
