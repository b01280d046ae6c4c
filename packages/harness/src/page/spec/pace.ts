import { setFrameRate, USUAL_HZ } from '../clock.js';
import { sendKey } from '../dom-events.js';
import { advance, advanceFrames } from '../driver.js';
import { currentGame } from '../engine.js';
import { readKeyboard } from '../explorer/controls.js';
import { findKey } from '../keys.js';
import { type AnyObject, describeObject, shownObjects } from '../observe.js';
import { originOf } from '../watch/scenes.js';
import type { Fault } from './fault.js';
import { leaves, liveState } from './state.js';

const [SLOW_HZ, FAST_HZ] = [30, 120];
/** Phaser caps its delta at a sixtieth of a second for its first 120 frames, and always averages it over ten. */
const CAPPED_FRAMES = 125;
const SMOOTHED_FRAMES = 11;
const SAMPLE_MS = 200;
const SAMPLES_AT_A_RATE = 2;
const ROUNDS = 4;
const LEAST_SAMPLES = 3;
/** What moves by the frame is four times as fast. A speed can change between samples, but hardly by just that. */
const BY_THE_FRAME = { least: 3.2, most: 5 };
const COUNTS_FRAMES = /frame|tick|seed|fps|delta/i;
const MAX_FAULTS = 3;

/** How far one number of the state, or one kind of object, moved in each sample, by frame rate. */
type Moves = Map<string, { distances: Record<number, number[]>; object?: AnyObject }>;

async function sample(moves: Moves, hz: number): Promise<void> {
  const note = (subject: string, distance: number, object?: AnyObject) => {
    const { distances } = moves.get(subject) ?? { distances: {} as Record<number, number[]> };
    (distances[hz] ??= []).push(distance);
    moves.set(subject, { distances, object });
  };
  const numbers = leaves(liveState());
  const places = shownObjects().map(({ object }) => ({ object, x: object.x ?? 0, y: object.y ?? 0 }));
  await advance(SAMPLE_MS);
  for (const [path, value] of leaves(liveState())) {
    const before = numbers.get(path);
    if (typeof value !== 'number' || typeof before !== 'number' || value === before || COUNTS_FRAMES.test(path))
      continue;
    note(`The state's ${path.replaceAll(/\.\d+(?=\.|$)/g, '.*')}`, Math.abs(value - before));
  }
  for (const { object, x, y } of places.filter((each) => each.object.active)) {
    const distance = Math.hypot((object.x ?? 0) - x, (object.y ?? 0) - y);
    if (distance > 0) note(`The ${describeObject(object).replaceAll(/\d+/g, '#')}`, distance, object);
  }
}

/** Per second. What starts and stops, or swings, has no speed to compare. */
function steadySpeed(distances: number[] = []): number | undefined {
  const sorted = distances.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(sorted.length * share)] ?? 0;
  return sorted.length >= LEAST_SAMPLES && at(0.7) <= at(0.3) * 1.3 ? (at(0.5) * 1000) / SAMPLE_MS : undefined;
}

/** Switches between two frame rates in one play, so that the same objects are timed at both. Then with a key held. */
export async function comparePaces({ heldKey }: { heldKey?: string }) {
  const { named } = readKeyboard([]);
  const key = findKey(heldKey ?? ['RIGHT', 'D', 'UP'].find((name) => named.includes(name)) ?? '');
  const moves: Moves = new Map();
  await advanceFrames(Math.max(0, CAPPED_FRAMES - (currentGame()?.loop.frame ?? 0)));
  for (let round = 0; round < ROUNDS; round++) {
    for (const hz of [SLOW_HZ, FAST_HZ]) {
      setFrameRate(hz);
      await advanceFrames(SMOOTHED_FRAMES);
      // Only while it is timed, or a hero would soon stand at a wall.
      if (key && round >= ROUNDS / 2) sendKey('keydown', key);
      for (let count = 0; count < SAMPLES_AT_A_RATE; count++) await sample(moves, hz);
      if (key && round >= ROUNDS / 2) sendKey('keyup', key);
    }
  }
  setFrameRate(USUAL_HZ);
  await advanceFrames(SMOOTHED_FRAMES);

  const timed = [...moves].flatMap(([subject, { distances, object }]) => {
    const [slow, fast] = [steadySpeed(distances[SLOW_HZ]), steadySpeed(distances[FAST_HZ])];
    return slow && fast ? { subject, object, slow, fast } : [];
  });
  const faults = timed
    .filter(({ slow, fast }) => fast / slow >= BY_THE_FRAME.least && fast / slow <= BY_THE_FRAME.most)
    .slice(0, MAX_FAULTS)
    .map(({ subject, object, slow, fast }): Fault => ({
      code: 'frame-dependent',
      message: `${subject} moves by ${Number(slow.toPrecision(3))} a second at ${SLOW_HZ} Hz and ${Number(fast.toPrecision(3))} at ${FAST_HZ} Hz.`,
      hint: 'It is advanced by a fixed amount each frame. Multiply by the delta that update receives.',
      stack: object && originOf(object),
    }));
  return { timed: timed.length, faults };
}
