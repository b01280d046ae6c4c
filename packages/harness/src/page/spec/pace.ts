import { frameMs } from '../clock.js';
import { sendKey } from '../dom-events.js';
import { advance, advanceFrames } from '../driver.js';
import { readKeyboard } from '../explorer/controls.js';
import { findKey } from '../keys.js';
import { type AnyObject, describeObject, shownObjects } from '../observe.js';
import { originOf } from '../watch/scenes.js';
import { leaves, liveState } from './state.js';

/** Phaser caps its delta at a sixtieth of a second for its first 120 frames, and then averages over ten. */
const WARM_UP_FRAMES = 135;
const SAMPLE_MS = 200;
const SAMPLES = 20;
/** What moves in fewer samples than this is an event, not a speed. */
const LEAST_MOVING_SAMPLES = 6;
const COUNTS_FRAMES = /frame|tick|seed|fps|delta/i;

export interface Speed {
  subject: string;
  perSecond: number;
  stack?: string;
}

export async function warmUp() {
  await advanceFrames(frameMs > 1000 / 60 ? WARM_UP_FRAMES : 12);
  return {};
}

/** The usual speed of each number in the state and of each kind of object, first left alone and then with a key held. */
export async function measureSpeeds({ heldKey }: { heldKey?: string }) {
  const moves = new Map<string, { distances: number[]; object?: AnyObject }>();
  const note = (subject: string, distance: number, object?: AnyObject) => {
    if (!(distance > 1e-9)) return;
    if (!moves.has(subject)) moves.set(subject, { distances: [], object });
    moves.get(subject)?.distances.push(distance);
  };
  const { named } = readKeyboard([]);
  const arrow = ['RIGHT', 'D', 'UP'].find((name) => named.includes(name));
  const key = findKey(heldKey ?? arrow ?? '');

  for (let sample = 0; sample < SAMPLES; sample++) {
    if (key && sample === SAMPLES / 2) sendKey('keydown', key);
    const numbers = leaves(liveState());
    const places = shownObjects().map(({ object }) => ({ object, x: object.x ?? 0, y: object.y ?? 0 }));
    await advance(SAMPLE_MS);
    for (const [path, value] of leaves(liveState())) {
      const before = numbers.get(path);
      if (typeof value !== 'number' || typeof before !== 'number' || COUNTS_FRAMES.test(path)) continue;
      note(`The state's ${path.replaceAll(/\.\d+(?=\.|$)/g, '.*')}`, Math.abs(value - before));
    }
    for (const { object, x, y } of places.filter((each) => each.object.active)) {
      const distance = Math.hypot((object.x ?? 0) - x, (object.y ?? 0) - y);
      if (distance > 0) note(`The ${describeObject(object).replaceAll(/\d+/g, '#')}`, distance, object);
    }
  }
  if (key) sendKey('keyup', key);

  const speeds = [...moves].flatMap(([subject, { distances, object }]): Speed[] => {
    const sorted = distances.toSorted((a, b) => a - b);
    const at = (share: number) => sorted[Math.floor(sorted.length * share)] ?? 0;
    // Only a steady speed can be compared between two plays whose luck has differed.
    const isSteady = at(0.75) <= at(0.35) * 2;
    const isBrief = sorted.length < (object ? LEAST_MOVING_SAMPLES / 2 : LEAST_MOVING_SAMPLES);
    if (isBrief || !isSteady) return [];
    return [{ subject, perSecond: (at(0.5) * 1000) / SAMPLE_MS, stack: object && originOf(object) }];
  });
  return { speeds };
}
