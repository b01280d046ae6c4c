import { framesIn, now, realTime, runDueTimer, runFrame } from './clock.js';
import { listenerCount, moveMouse, pressMouse, realMouse, releaseMouse, sendKey, turnWheel } from './dom-events.js';
import { type FrameKind, setFrameKind } from './drawing.js';
import { currentGame } from './engine.js';
import { heartbeat } from './host.js';
import { endPlay, logInput, playEnding } from './journal.js';
import { findKey, type Key } from './keys.js';
import { isLoading, settle } from './loading.js';
import type { Point } from './protocol.js';
import { inspect } from './watch/inspect.js';

export { now } from './clock.js';

/** Unwinds a task when the game has crashed or has reloaded itself. */
export class PlayOver extends Error {}

/** Errors that are only thrown while rendering are found by rendering now and then. */
const MAX_SKIPPED_FRAMES = 60;
/** An exception that escapes a frame ends the engine's loop, while the engine still believes that it runs. */
const STALLED_MS = 1500;
/** How often the browser gets a turn, and what is on show is looked over. */
const SETTLE_EVERY_MS = 390;
const TAP_MS = 50;
const DRUM_MS = 130;
const DRAG_MOVES = 4;

let skippedFrames = 0;
let settledMs = 0;
let stalledFrames = 0;

function checkLoop(frameBefore: number | undefined): void {
  const loop = currentGame()?.loop;
  stalledFrames = loop?.running && loop.frame === frameBefore ? stalledFrames + 1 : 0;
  if (stalledFrames > framesIn(STALLED_MS)) endPlay('stalled');
  if (playEnding()) throw new PlayOver();
}

/** CSS keeps the browser's time, so a transition is taken to its end as soon as it has begun. */
async function finishCssAnimations(): Promise<void> {
  const finite = document
    .getAnimations()
    .filter(({ playState, effect }) => playState === 'running' && effect?.getComputedTiming().endTime !== Infinity);
  for (const animation of finite) animation.finish();
  if (finite.length > 0 && listenerCount('transitionend') + listenerCount('animationend') > 0) {
    await new Promise(realTime.requestAnimationFrame);
  }
}

async function playFrame(kind: FrameKind): Promise<void> {
  setFrameKind(kind);
  skippedFrames = kind === 'skipped' ? skippedFrames + 1 : 0;
  while (runDueTimer()) await flushPromises();
  runFrame();
}

/** The picture must be read at once, before the browser gets a turn and clears it. */
export async function drawFrame(): Promise<void> {
  if (isLoading()) await settle();
  await playFrame('drawn');
}

export async function advanceFrames(count: number): Promise<void> {
  for (let left = count; left > 0; left--) {
    if (isLoading()) await settle();
    const game = currentGame();
    const frameBefore = game?.loop.frame;
    // The engine places its DOM elements as it renders, and the next input may be aimed at one.
    const renders = skippedFrames >= MAX_SKIPPED_FRAMES || (left === 1 && game?.domContainer?.hasChildNodes());
    await playFrame(renders ? 'muted' : 'skipped');
    await flushPromises();
    if (now() - settledMs >= SETTLE_EVERY_MS) {
      settledMs = now();
      await finishCssAnimations();
      await settle();
      inspect();
    }
    heartbeat();
    checkLoop(frameBefore);
  }
}

/** Lets short promise chains run between frames, at a hundredth of the cost of a task. Longer ones end at `settle`. */
async function flushPromises(): Promise<void> {
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
}

export const advance = (ms: number) => advanceFrames(framesIn(ms));

/** A twin run keeps every frame of a step and withholds its input: all of it, or all but the pointer's movement. */
export type Withheld = 'nothing' | 'presses' | 'everything';
let withheld: Withheld = 'nothing';

export function withhold(what: Withheld): void {
  withheld = what;
}

/** Looks at the game within a gesture: in the instant of a press, and before a release. */
export interface Watcher {
  pressed(): unknown;
  releasing(): unknown;
}

let watcher: Watcher | undefined;

export async function watching(given: Watcher, gesture: () => Promise<void>): Promise<void> {
  watcher = given;
  await gesture().finally(() => (watcher = undefined));
}

const moveTo = (at: Point) => withheld !== 'everything' && moveMouse(at);
const sends = () => withheld === 'nothing';
const place = ({ x, y }: Point) => `(${Math.round(x)}, ${Math.round(y)})`;
const target = (at: Point, label?: string) => (label ? `${label} at ${place(at)}` : place(at));

export async function hover(at: Point): Promise<void> {
  logInput(`move the pointer to ${place(at)}`);
  moveTo(at);
  await advanceFrames(1);
}

export async function tap(at: Point, label?: string, { holdMs = TAP_MS, real = false } = {}): Promise<void> {
  logInput(holdMs > 300 ? `hold ${target(at, label)} for ${holdMs} ms` : `tap ${target(at, label)}`);
  moveTo(at);
  if (sends()) await (real ? realMouse('mousePressed') : pressMouse());
  watcher?.pressed();
  await advance(holdMs);
  watcher?.releasing();
  if (sends()) await (real ? realMouse('mouseReleased') : releaseMouse());
  await advanceFrames(1);
}

export async function drag(from: Point, to: Point, label?: string): Promise<void> {
  logInput(`drag ${target(from, label)} to ${place(to)}`);
  moveTo(from);
  if (sends()) pressMouse();
  for (let move = 1; move <= DRAG_MOVES; move++) {
    await advanceFrames(2);
    const share = move / DRAG_MOVES;
    moveTo({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  }
  await advanceFrames(2);
  watcher?.releasing();
  if (sends()) releaseMouse();
  await advanceFrames(1);
}

export async function wheel(at: Point, deltaY: number, label?: string): Promise<void> {
  logInput(`scroll ${target(at, label)} by ${Math.round(deltaY)}`);
  moveTo(at);
  if (sends()) turnWheel(deltaY);
  await advanceFrames(1);
}

function keyCalled(name: string): Key {
  const key = findKey(name);
  if (!key) throw new RangeError(`There is no key called ${name}`);
  return key;
}

async function holdDown(keys: Key[], meanwhile: () => Promise<void>): Promise<void> {
  if (sends()) for (const key of keys) sendKey('keydown', key);
  watcher?.pressed();
  await meanwhile();
  watcher?.releasing();
  if (sends()) for (const key of keys) sendKey('keyup', key);
}

/** Holds keys together, and may drum on another. They span a frame, because a key that goes up clears `JustDown`. */
export async function pressKeys(names: string[], holdMs = TAP_MS, drumming?: string): Promise<void> {
  const keys = names.map(keyCalled);
  const list = keys.map((key) => key.name).join(' + ');
  logInput(holdMs > 150 ? `hold ${list} for ${holdMs} ms${drumming ? `, tapping ${drumming}` : ''}` : `press ${list}`);
  await holdDown(keys, async () => {
    if (!drumming) return advance(holdMs);
    for (let heldMs = 0; heldMs < holdMs; heldMs += DRUM_MS * 2) {
      await holdDown([keyCalled(drumming)], () => advance(DRUM_MS));
      await advance(DRUM_MS);
    }
  });
  await advanceFrames(1);
}

/** `ArrowRight+Space` is two keys. */
export const keysIn = (chord: string) => (findKey(chord) ? [chord] : chord.split('+').map((name) => name.trim()));
export const isChord = (chord: string) => keysIn(chord).every(findKey);
export const pressKey = (chord: string, holdMs?: number) => pressKeys(keysIn(chord), holdMs);
