import { fork } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Failure } from '../failure.js';
import { exclusively } from '../lock.js';
import { cacheFolder, homeFolder, type Env, type Progress } from '../settings.js';
import { lastLines } from '../tethered.js';
import { readRecord, receive, recordFile, Reply, send, type Request } from './control.js';
import { LOOPBACK } from './remembered.js';

const ANSWER_TIMEOUT_MS = 90_000;
/** A little over the time that a tether gives its process. */
const ORPHANS_TIMEOUT_MS = 12_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** One command's connection to the launcher. */
export class Membership {
  /** Resolves when the launcher has gone: true if it was asked to stop. */
  readonly closed: Promise<boolean>;
  readonly accepted: Promise<boolean>;
  private readonly outcome: Promise<Extract<Reply, { type: 'ready' | 'failed' }>>;
  private readonly stillRunning: Promise<unknown>;

  constructor(
    private readonly socket: Socket,
    progress: Progress,
  ) {
    const next = <Type extends Reply['type']>(type: Type) =>
      new Promise<Extract<Reply, { type: Type }>>((resolve) => socket.once(`reply:${type}`, resolve));
    receive(socket, Reply, (reply) => {
      if (reply.type === 'progress') progress(reply.text);
      socket.emit(`reply:${reply.type}`, reply);
    });
    const gone = new Promise<false>((resolve) => socket.once('close', () => resolve(false)));
    const asked = Promise.race([next('stopping').then(() => true), gone]);
    this.closed = gone.then(() => asked);
    this.accepted = Promise.race([next('accepted').then(() => true), gone]);
    this.outcome = Promise.race([next('ready'), next('failed')]);
    this.stillRunning = next('still-running');
  }

  async ready(): Promise<Extract<Reply, { type: 'ready' }>> {
    const outcome = await Promise.race([this.outcome, this.closed.then(() => undefined)]);
    if (outcome?.type === 'ready') return outcome;
    throw new Failure(outcome?.message ?? 'The local stack was stopped while it was starting.');
  }

  /** Resolves to whether the stack goes on. If it does not, it has stopped by then. */
  async leave(): Promise<boolean> {
    send(this.socket, { type: 'leave' });
    const goesOn = await Promise.race([this.stillRunning.then(() => true), this.closed.then(() => false)]);
    this.socket.destroy();
    return goesOn;
  }
}

export interface Wishes {
  keep?: boolean;
  verifiers?: number;
}

type Opening = Omit<Extract<Request, { type: 'join' }>, 'token'> | { type: 'stop' };

async function call(home: string, opening: Opening, progress: Progress): Promise<Membership | undefined> {
  const record = readRecord(home);
  if (!record || !isAlive(record.pid)) return undefined;
  const socket = connect(record.port, LOOPBACK);
  const membership = new Membership(socket, progress);
  send(socket, { ...opening, token: record.token });

  const accepted = await Promise.race([membership.accepted, delay(ANSWER_TIMEOUT_MS, undefined, { ref: false })]);
  if (accepted !== undefined) return accepted ? membership : undefined;
  socket.destroy();
  throw new Failure(`The launcher (process ${record.pid}) does not answer. End it, or delete ${recordFile(home)}.`);
}

/** The children of a killed launcher hold its ports and its data until their tethers have ended them. */
async function outwaitOrphans(home: string): Promise<void> {
  const deadline = Date.now() + ORPHANS_TIMEOUT_MS;
  const children = readRecord(home)?.children ?? [];
  while (children.some(isAlive) && Date.now() < deadline) await delay(50);
  rmSync(recordFile(home), { force: true });
}

/** Returns the function that lets go of it. */
async function startLauncher(home: string, env: Env): Promise<() => void> {
  const logFile = path.join(home, 'logs', 'launcher.log');
  mkdirSync(path.dirname(logFile), { recursive: true });
  const log = openSync(logFile, 'w', 0o600);
  const launcher = fork(new URL('launcher.js', import.meta.url), {
    detached: true,
    cwd: home,
    env,
    execArgv: [],
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  await new Promise((resolve, reject) => {
    launcher.once('message', resolve).once('error', reject);
    launcher.once('exit', () => reject(new Failure(lastLines(readFileSync(logFile, 'utf8')))));
  });
  return () => {
    if (launcher.connected) launcher.disconnect();
    launcher.unref();
  };
}

/** Settings that the command reads for itself, and that the stack never does. */
const COMMAND_SETTINGS = /^NINEGATE_(HOME|CACHE|GATEWAY_URL|API_KEY|USER|TEST_.+)$/;

function joining(env: Env, wishes: Wishes): Opening {
  const settings = Object.entries(env).filter(
    (pair): pair is [string, string] => pair[0].startsWith('NINEGATE_') && !COMMAND_SETTINGS.test(pair[0]) && !!pair[1],
  );
  return { type: 'join', ...wishes, settings: Object.fromEntries(settings) };
}

const withLock = <T>(home: string, work: () => Promise<T>) => exclusively(path.join(home, 'launcher'), work);

/** Joins the home's stack, and starts it if it is not running. */
export function joinStack(given: Env, wishes: Wishes, progress: Progress): Promise<Membership> {
  const home = homeFolder(given);
  // The launcher works in the home, where a relative path would lead elsewhere.
  const env: Env = { ...given, NINEGATE_HOME: home, NINEGATE_CACHE: cacheFolder(given) };
  if (env.NINEGATE_CHROMIUM?.includes('/')) env.NINEGATE_CHROMIUM = path.resolve(env.NINEGATE_CHROMIUM);
  const opening = joining(env, wishes);

  return withLock(home, async () => {
    const running = await call(home, opening, progress);
    if (running) return running;

    progress(`Starting the local stack in ${home}`);
    await outwaitOrphans(home);
    const letGo = await startLauncher(home, env);
    const membership = await call(home, opening, progress).finally(letGo);
    if (!membership) throw new Failure(`The launcher ended at once. See ${path.join(home, 'logs', 'launcher.log')}.`);
    return membership;
  });
}

export function isRunning(env: Env): boolean {
  const record = readRecord(homeFolder(env));
  return record !== undefined && isAlive(record.pid);
}

/** Resolves, once nothing is left, to whether a stack was running. */
export async function stopStack(env: Env): Promise<boolean> {
  const home = homeFolder(env);
  if (!readRecord(home)) return false;
  return withLock(home, async () => {
    const running = await call(home, { type: 'stop' }, () => {});
    await running?.closed;
    await outwaitOrphans(home);
    return running !== undefined;
  });
}
