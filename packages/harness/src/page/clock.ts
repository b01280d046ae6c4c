import { defineGetter } from './patch.js';
import { settings } from './settings.js';

/** The browser's own time, for waiting on the browser itself. Nothing that is observed may depend on it. */
export const realTime = {
  now: performance.now.bind(performance),
  setTimeout: setTimeout.bind(globalThis) as Window['setTimeout'],
  clearTimeout: clearTimeout.bind(globalThis) as Window['clearTimeout'],
  requestAnimationFrame: requestAnimationFrame.bind(globalThis),
};

const EPOCH_MS = Date.UTC(2026, 5, 15, 12) + Math.round(settings.elapsedMs);
/** Real pages are never at time zero when their scripts run, and games use zero for "never". */
const PAGE_AGE_MS = 100;
/** Browsers hold chained timers to this, which is why a zero-delay chain is not a hang. */
const NESTED_DELAY_MS = 4;

interface Timer {
  dueMs: number;
  everyMs?: number;
  run: () => void;
}

export const USUAL_HZ = 60;
let frameMs = 1000 / USUAL_HZ;
/** Frames are counted from the last change of rate, so that their times gather no rounding error. */
let rateChangedMs = 0;
let frame = 0;
let nowMs = 0;
let lastId = 0;
let inTimer = false;
let earliestDueMs = Infinity;
const timers = new Map<number, Timer>();
let frameCallbacks = new Map<number, FrameRequestCallback>();

/** Game time since this page loaded. */
export const now = () => nowMs;
export const framesIn = (ms: number) => Math.max(1, Math.round(ms / frameMs));
export const isTimerSet = (id: number) => timers.has(id);
export const cancelTimer = (id?: number) => void timers.delete(Number(id));

export function setFrameRate(hz: number): void {
  [rateChangedMs, frame, frameMs] = [rateChangedMs + frame * frameMs, 0, 1000 / hz];
}

export function setTimer(run: () => void, delayMs: number, repeats = false): number {
  const waitMs = Math.max(delayMs || 0, inTimer || repeats ? NESTED_DELAY_MS : 0);
  timers.set(++lastId, { dueMs: nowMs + waitMs, everyMs: repeats ? waitMs : undefined, run });
  earliestDueMs = Math.min(earliestDueMs, nowMs + waitMs);
  return lastId;
}

/** Runs the earliest timer that is due before the next frame. False when there is none. */
export function runDueTimer(): boolean {
  const untilMs = rateChangedMs + (frame + 1) * frameMs;
  if (earliestDueMs > untilMs) return false;
  let first: [number, Timer] | undefined;
  for (const entry of timers) if (!first || entry[1].dueMs < first[1].dueMs) first = entry;
  earliestDueMs = first?.[1].dueMs ?? Infinity;
  if (!first || earliestDueMs > untilMs) return false;

  const [id, timer] = first;
  nowMs = Math.max(nowMs, timer.dueMs);
  if (timer.everyMs) timer.dueMs += timer.everyMs;
  else timers.delete(id);
  inTimer = true;
  try {
    timer.run();
  } catch (error) {
    reportError(error);
  }
  inTimer = false;
  return true;
}

let runningCallbacks = frameCallbacks;

export function runFrame(): void {
  nowMs = rateChangedMs + ++frame * frameMs;
  readings = 0;
  runningCallbacks = frameCallbacks;
  frameCallbacks = new Map();
  for (const callback of runningCallbacks.values()) {
    try {
      callback(nowMs + PAGE_AGE_MS);
    } catch (error) {
      reportError(error);
    }
  }
}

/** A loop that works until its time is up would never end, so past this many readings in a frame each takes time. */
const FREE_READINGS = 5000;
const READING_MS = 0.01;
let readings = 0;
let lastReadingMs = 0;

function readClock(): number {
  const creepMs = ++readings > FREE_READINGS ? READING_MS : 0;
  return (lastReadingMs = Math.max(nowMs, lastReadingMs + creepMs));
}

export function installClock(): void {
  const dateNow = () => EPOCH_MS + Math.floor(readClock());
  Date.now = dateNow;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [dateNow()], newTarget),
    apply: (target) => new target(dateNow()).toString(),
  });
  performance.now = () => readClock() + PAGE_AGE_MS;
  defineGetter(performance, 'timeOrigin', () => EPOCH_MS - PAGE_AGE_MS);
  const stamps = new WeakMap<Event, number>();
  defineGetter(Event.prototype, 'timeStamp', function () {
    return stamps.get(this) ?? stamps.set(this, performance.now()).get(this);
  });

  const schedule =
    (repeats: boolean) =>
    (handler: unknown, delayMs?: number, ...args: unknown[]) =>
      setTimer(() => typeof handler === 'function' && handler(...args), Number(delayMs), repeats);
  Object.assign(globalThis, {
    setTimeout: schedule(false),
    setInterval: schedule(true),
    clearTimeout: cancelTimer,
    clearInterval: cancelTimer,
    requestIdleCallback: (callback: IdleRequestCallback) =>
      setTimer(() => callback({ didTimeout: false, timeRemaining: () => 1 }), 1),
    cancelIdleCallback: cancelTimer,
    requestAnimationFrame(callback: FrameRequestCallback) {
      frameCallbacks.set(++lastId, callback);
      return lastId;
    },
    cancelAnimationFrame(id: number) {
      frameCallbacks.delete(id);
      runningCallbacks.delete(id);
    },
  });
}
