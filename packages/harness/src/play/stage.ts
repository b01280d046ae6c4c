import { PROBE_GLOBAL, type ProjectFiles } from '@ninegate/contracts';
import { z } from 'zod';
import { whileConnected } from '../browser/connection.js';
import { HEAP_LIMIT_MB, PAGE_LIMIT_MB } from '../browser/memory-guard.js';
import type { BrowserPool } from '../browser/pool.js';
import type { Tab } from '../browser/tab.js';
import { HANG_CPU_S, TASK_CPU_S, type Trouble, Watchdog } from '../browser/watchdog.js';
import {
  type CallResult,
  type HostRequest,
  type Incident,
  LANDSCAPE,
  PORTRAIT,
  RUNTIME_GLOBAL,
} from '../page/protocol.js';
import type { Tasks } from '../page/tasks.js';
import { CallResultSchema, HostMessageSchema } from './messages.js';
import { PlayRecord } from './record.js';
import { literal, startRuntime } from './runtime-script.js';
import { type OpenPlay, PlayEnded, type PlayOptions, type Session, type TaskName, type TaskResult } from './session.js';

export interface StageOptions {
  pool: BrowserPool;
  tab: Tab;
  files: ProjectFiles;
  /** Fills every pixel of every frame: the slow reference that the fast path is tested against. */
  drawEveryFrame?: boolean;
  signal?: AbortSignal;
}

/** A player takes a moment to reload. */
const RELOAD_MS = 1000;

const LOSSES = {
  hang: { code: 'hang', message: `A frame did not end within ${HANG_CPU_S} s of processor time.` },
  crash: {
    code: 'out-of-memory',
    message: `The page crashed, having used up its memory (${HEAP_LIMIT_MB} MB of objects, or ${PAGE_LIMIT_MB} MB in all).`,
  },
} as const;

export type Attempt<Name extends TaskName> = Pick<CallResult, 'ending'> & { value?: TaskResult<Name> };

/** Where one job's game is played. Plays follow one another in the same tab, which keeps the engine compiled. */
export class Stage {
  readonly record = new PlayRecord();
  /** In some play, the engine's loop ended and nothing began it again. */
  hasStalled = false;
  private readonly watchdog: Watchdog;
  private viewport = LANDSCAPE;
  private play: PlayOptions = { label: '', seed: 0 };
  /** Of this page, and of the play's earlier pages. */
  private nowMs = 0;
  private earlierMs = 0;
  private loads = 0;
  /** A hang or a dead process ends the whole job: every further play would cost the same wait. */
  lostTo: Trouble['kind'] | undefined;

  constructor(private readonly options: StageOptions) {
    const { tab, files } = options;
    tab.server.files = files;
    this.watchdog = new Watchdog(tab);
    // A page that closes cannot be answered, and its call fails by itself.
    tab.cdp.on('Runtime.bindingCalled', ({ payload }) => void this.onMessage(payload).catch(() => undefined));
  }

  expectHang = () => this.watchdog.expectHang();

  readonly open: OpenPlay = async (play) => {
    this.play = play;
    this.earlierMs = this.nowMs = this.loads = 0;
    await this.boot(play.storage ?? {});
    const assertCurrent = () => {
      if (this.play !== play) throw new Error(`The play "${play.label}" has been replaced by "${this.play.label}"`);
    };
    const call: Session['call'] = async (name, ...argument) => {
      assertCurrent();
      const { value, ending } = await this.attempt(name, ...argument);
      if (ending) throw new PlayEnded(ending === 'reloaded' ? 'The game reloaded its page.' : 'The game crashed.');
      return value as TaskResult<typeof name>;
    };
    return {
      call,
      reload: async (awayMs = 0) => {
        assertCurrent();
        play.laterMs = (play.laterMs ?? 0) + awayMs;
        await this.reload();
      },
      storage: () => call('storage'),
      screenshot: async (label) => {
        await call('screenshot', label);
        return this.record.screenshots.at(-1) as Awaited<ReturnType<Session['screenshot']>>;
      },
      close: async () => {},
    };
  };

  /**
   * Runs play from a state that no player could be in. If anything new goes wrong in it, that is struck from the record
   * and the answer is false, so that the caller repeats it honestly.
   */
  readonly tentatively = async (play: () => Promise<boolean>): Promise<boolean> => {
    const { incidents } = this.record;
    const [earlier, hadStalled] = [[...incidents], this.hasStalled];
    const hasPassed = await play();
    if (this.lostTo) return false;
    const isKnown = ({ code, message }: Incident) =>
      earlier.some((each) => each.code === code && each.message === message);
    this.hasStalled = hadStalled;
    return incidents.splice(earlier.length).every(isKnown) && hasPassed;
  };

  async reload(): Promise<void> {
    this.earlierMs += this.nowMs + RELOAD_MS;
    this.loads++;
    await this.boot(undefined);
  }

  private async boot(storage: Record<string, string> | undefined): Promise<void> {
    const { tab, drawEveryFrame = false } = this.options;
    const { seed, laterMs = 0, isPhone = false } = this.play;
    const script = startRuntime({
      seed: seed + this.loads,
      elapsedMs: this.earlierMs + laterMs,
      storage,
      mayResize: !isPhone && this.viewport === LANDSCAPE,
      isTouch: isPhone,
      drawEveryFrame,
    });
    this.nowMs = 0;
    await this.guard(async () => {
      await Promise.all([
        storage && tab.clearStorage(),
        tab.prepare(script, isPhone ? PORTRAIT : this.viewport, isPhone),
      ]);
      await tab.load();
    });
    const { value } = await this.attempt('boot');
    if (value?.kind === 'no-webgl') throw new Error('This Chromium has no WebGL, so games cannot be judged in it');
    if (value?.kind === 'resize') {
      this.viewport = value.viewport;
      return this.boot(storage);
    }
    if (value?.kind !== 'booted') throw new PlayEnded('The game did not boot.');
  }

  /** Runs a task. One that ends with the game may still have a value. */
  async attempt<Name extends TaskName>(name: Name, ...[argument]: Parameters<Tasks[Name]>): Promise<Attempt<Name>> {
    const reply = await this.guard(() =>
      this.options.tab.evaluate(`${RUNTIME_GLOBAL}.call('${name}', ${literal(argument)})`),
    );
    const { value, ending, trace } = this.absorb(reply);
    this.record.observe([this.play.label, name, trace, this.nowMs]);
    return { value: value as TaskResult<Name> | undefined, ending };
  }

  private absorb(reply: unknown): CallResult {
    const result = CallResultSchema.parse(JSON.parse(String(reply)));
    this.record.gameMs += result.nowMs - this.nowMs;
    this.nowMs = result.nowMs;
    this.hasStalled ||= result.ending === 'stalled';
    for (const incident of result.incidents) this.note(incident);
    return result;
  }

  private note(incident: Incident): void {
    const replay = this.loads > 0 ? ['play for a while, then reload the page', ...incident.replay] : incident.replay;
    const atMs = Math.round(incident.atMs + this.earlierMs);
    this.record.incidents.push({ ...incident, atMs, replay, play: this.play.label });
  }

  private async guard<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.options;
    signal?.throwIfAborted();
    if (this.lostTo) throw new PlayEnded('The game hung or ran out of memory in an earlier play.');
    const stop = new AbortController();
    const aborted = new Promise<never>((_, reject) =>
      signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: stop.signal }),
    );
    const trouble = this.watchdog.watch(stop.signal, () => {
      this.options.tab.evaluate(`${RUNTIME_GLOBAL}.overtime(${TASK_CPU_S})`).catch(() => undefined);
    });
    const done = whileConnected(this.options.tab.browser, work()).then(
      (value) => ({ kind: 'done' as const, value }),
      (error: unknown) => {
        if (/crashed/i.test(String(error))) return trouble;
        throw error;
      },
    );
    try {
      const outcome = await Promise.race([done, trouble, aborted]);
      if (outcome.kind === 'done') return outcome.value;
      throw await this.lose(outcome);
    } finally {
      stop.abort();
    }
  }

  private async lose(trouble: Trouble): Promise<Error> {
    const { tab, pool } = this.options;
    this.lostTo = trouble.kind;
    if (trouble.kind === 'silence') {
      await pool.restart();
      return new Error('The browser stopped answering');
    }
    const stack = trouble.kind === 'hang' ? trouble.stack : undefined;
    // A page that the debugger has paused can still say how it got there.
    const reply = stack && (await tab.evaluate(`${RUNTIME_GLOBAL}.interrupted()`, false));
    const replay = z.array(z.string()).parse(reply ? this.absorb(reply).value : []);
    const { code, message } = LOSSES[trouble.kind];
    this.note({ code, message, stack, atMs: this.nowMs, replay });
    this.record.observe(code);
    await tab.close();
    return new PlayEnded(message);
  }

  private async onMessage(payload: string): Promise<void> {
    const message = HostMessageSchema.parse(JSON.parse(payload));
    this.watchdog.beat();
    if (message.kind === 'alive') return;
    if (message.kind === 'scopes') {
      return this.options.tab.passScopes(
        `${PROBE_GLOBAL}.load`,
        `(scopes) => ${RUNTIME_GLOBAL}.answer(${message.id}, scopes)`,
      );
    }
    const answer = JSON.stringify((await this.serve(message)) ?? '');
    await this.options.tab.evaluate(`${RUNTIME_GLOBAL}.answer(${message.id}, ${answer})`);
  }

  private async serve(request: Exclude<HostRequest, { kind: 'scopes' }>): Promise<string | void> {
    const { tab } = this.options;
    if (request.kind === 'mouse') return tab.mouse(request.type, request.at);
    if (request.kind === 'capture') return tab.captureJpeg();
    return this.record.keep(request.label, request.atMs + this.earlierMs, Buffer.from(request.jpegBase64, 'base64'))
      .hash;
  }
}
