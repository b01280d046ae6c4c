import type Phaser from 'phaser';
import { isTimerSet } from '../clock.js';
import { onGame } from '../engine.js';
import { report } from '../journal.js';
import { after, patchClassOf } from '../patch.js';

/**
 * Something that a scene made as it began. It has leaked when the same line's work from three different starts is
 * still there, on the same owner. Counting survivors, not totals, lets a later level be larger than an earlier one.
 */
interface Holding {
  start: number;
  origin: Error;
  isAlive: () => boolean;
}

const LEAKED_STARTS = 3;

const holdings = new Map<object, Map<string, Holding[]>>();
let starting: { key: string; start: number } | undefined;
let isCheckDue = false;

export function whileStarting(key: string, start = 0, work: () => void): void {
  const outer = starting;
  starting = { key, start };
  try {
    work();
  } finally {
    starting = outer;
    isCheckDue ||= start > 1;
  }
}

export function hold(owner: object, what: string, isAlive: () => boolean): void {
  if (!starting) return;
  const byKind = holdings.get(owner) ?? new Map<string, Holding[]>();
  const kind = `Each start of scene "${starting.key}" leaves behind ${what}`;
  const list = byKind.get(kind) ?? [];
  list.push({ start: starting.start, origin: new Error(), isAlive });
  holdings.set(owner, byKind.set(kind, list));
}

const countStarts = (list: Holding[]) => new Set(list.map(({ start }) => start)).size;

function reportByLine(kind: string, alive: Holding[], least: number): void {
  const byLine = new Map<string | undefined, Holding[]>();
  for (const holding of alive) {
    const line = holding.origin.stack?.split('\n    at ', 6).join();
    byLine.set(line, [...(byLine.get(line) ?? []), holding]);
  }
  for (const same of byLine.values()) {
    const starts = countStarts(same);
    if (starts < least) continue;
    report('restart-leak', `${kind}: after ${starts} starts there are ${same.length}.`, {
      stack: same[0]?.origin.stack,
      subject: kind.includes('listener') ? 'listener' : undefined,
    });
  }
}

export function checkLeaks(): void {
  if (!isCheckDue) return;
  isCheckDue = false;
  for (const [owner, byKind] of holdings) {
    for (const [kind, list] of byKind) {
      const alive = list.filter((holding) => holding.isAlive());
      if (countStarts(alive) >= LEAKED_STARTS) reportByLine(kind, alive, LEAKED_STARTS);
      if (alive.length > 0) byKind.set(kind, alive);
      else byKind.delete(kind);
    }
    if (byKind.size === 0) holdings.delete(owner);
  }
}

/** Long rounds leave time for only one restart. A sound may still be fading then, but a listener has no excuse. */
export function finishLeakWatch(): void {
  for (const [kind, list] of [...holdings.values()].flatMap((byKind) => [...byKind])) {
    if (!kind.includes('listener')) continue;
    const alive = list.filter((holding) => holding.isAlive());
    if (countStarts(alive) > 1) reportByLine(kind, alive, 2);
  }
}

type Emitter = Phaser.Events.EventEmitter & { _events: Record<string | symbol, unknown> };

/** Cleaning up is what these are for, and running a clean-up twice harms nothing. */
const CLEAN_UP_EVENTS = new Set<unknown>(['shutdown', 'destroy', 'sleep']);
const registrations = (emitter: Emitter, event: string | symbol): unknown[] => [emitter._events[event] ?? []].flat();

function watchEmitters(prototype: Emitter): void {
  for (const method of ['on', 'addListener'] as const) {
    after(prototype, method, (emitter, [event, , context]) => {
      if (!starting || CLEAN_UP_EVENTS.has(event) || 'displayList' in emitter || isEnginePart(context)) return;
      const entry = registrations(emitter, event).at(-1);
      hold(emitter, `a listener for "${String(event)}"`, () => registrations(emitter, event).includes(entry));
    });
  }
}

/** The engine subscribes once for each sprite's animation state, which would cost a stack a sprite. */
const isEnginePart = (context: unknown) => context instanceof Object && 'animationManager' in context;

function watchSounds({ sound }: Phaser.Game): void {
  if (!sound) return;
  after(sound as Phaser.Sound.BaseSoundManager, 'add', (manager, [key], added) =>
    hold(manager, `a looping copy of the sound "${key}"`, () => added.isPlaying && 'loop' in added && !!added.loop),
  );
}

function watchPage(): void {
  const removed = new WeakSet<object>();
  after(EventTarget.prototype, 'removeEventListener', (_self, [, listener]) => listener && removed.add(listener));
  const held = new WeakSet<object>();
  after(EventTarget.prototype, 'addEventListener', (self, [type, listener, options]) => {
    // Adding the same function again adds nothing.
    if (!starting || !listener || held.has(listener) || (typeof options === 'object' && options.once)) return;
    held.add(listener);
    const target = self ?? window;
    const signal = typeof options === 'object' ? options.signal : undefined;
    hold(target, `a DOM listener for "${type}"`, () => !removed.has(listener) && !signal?.aborted);
  });
  after(window, 'setInterval', (_self, _args, id) => hold(window, 'a setInterval timer', () => isTimerSet(Number(id))));
  after(document, 'createElement', (_self, [tag], element) => {
    if (tag !== 'canvas') hold(document, `a <${tag}> element`, () => element.isConnected);
  });
}

export function installLeakWatch(): void {
  watchPage();
  onGame((game) => {
    patchClassOf(game.events as Emitter, watchEmitters);
    watchSounds(game);
  });
}
