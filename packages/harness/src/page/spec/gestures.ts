import type { PlayStep, ProbeControl, ProbeInput } from '@ninegate/contracts';
import { advance, advanceFrames, drag, isChord, now, pressKey, tap } from '../driver.js';
import { canvasRect, middleOf, type Point } from '../observe.js';
import {
  aimAt,
  describe,
  findControl,
  noteUse,
  opaqueCoverOf,
  placeOf,
  sceneKeys,
  scrollIntoView,
} from './controls.js';
import { list, Problem } from './state.js';
import { controlsOnScreen, textsOnScreen } from './watch.js';

/** How long a player waits for a transition to bring a control. */
const APPEAR_MS = 6000;
const ENABLE_MS = 2500;
const COME_TO_REST_MS = 400;
const POLL_MS = 100;
const SWIPES = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] } as const;
const SWIPE_PIXELS = 160;

type Gesture = Extract<PlayStep, ProbeInput | { swipe: string }>;

export interface Hand {
  /** What was odd about the gestures, to explain a failure that follows. */
  remarks: string[];
  /** The scenario tests a refusal, so a disabled control is tapped as it is. */
  expectsRefusal: boolean;
}

function obstacle(name: string, control: ProbeControl | undefined, isDropTarget: boolean): Problem | undefined {
  if (!control) {
    return new Problem(
      'missing-control',
      `There is no control "${name}" in scene ${list(sceneKeys())}. The controls are ${controlsOnScreen()}; the texts are ${textsOnScreen()}.`,
      'Give the control the exact name that the play spec declares, and show it at this point of play.',
    );
  }
  const aim = aimAt(control);
  if (aim.kind === 'off-screen') {
    const place = aim.point ? `at (${Math.round(aim.point.x)}, ${Math.round(aim.point.y)})` : 'without a size';
    return new Problem(
      'control-off-screen',
      `The control "${name}" is ${place}, out of the player's reach.`,
      'Move it on to the screen, or into a scrolling list.',
    );
  }
  const bounds = placeOf(control.object);
  const cover = aim.kind === 'covered' ? aim.top : bounds && opaqueCoverOf(control.object, bounds);
  if (!cover || isDropTarget) return undefined;
  return new Problem(
    'control-covered',
    `The control "${name}" lies under a ${describe(cover)}, so a player cannot use it.`,
    'Remove or close what covers it, or raise the control above it.',
  );
}

/** Waits, as a player would, until the control is there to be used. */
async function reach(name: string, hand: Hand, isDropTarget = false): Promise<Point> {
  const sinceMs = now();
  for (;;) {
    const control = findControl(name);
    if (control) await scrollIntoView(control);
    const problem = obstacle(name, control, isDropTarget);
    const waitedMs = now() - sinceMs;
    if (problem && waitedMs >= APPEAR_MS) throw problem;
    const mayEnable = !control?.enabled && !hand.expectsRefusal && !isDropTarget && waitedMs < ENABLE_MS;
    if (control && !problem && !mayEnable) {
      await comeToRest(control);
      const aim = aimAt(control);
      if (!control.enabled && !isDropTarget) hand.remarks.push(`The control "${name}" was disabled.`);
      else if (aim.kind === 'doubtful' && !isDropTarget) {
        const landing = aim.top ? `a ${describe(aim.top)}` : 'nothing interactive';
        hand.remarks.push(`A tap where "${name}" is drawn lands on ${landing}.`);
      }
      noteUse(name);
      if (aim.kind !== 'off-screen') return aim.point;
      if (waitedMs >= APPEAR_MS) throw obstacle(name, control, isDropTarget);
    }
    await advance(POLL_MS);
  }
}

/** A panel that is sliding in would be gone from under the finger before the tap ended. */
async function comeToRest({ object }: ProbeControl): Promise<void> {
  for (const sinceMs = now(); now() - sinceMs < COME_TO_REST_MS;) {
    const before = placeOf(object);
    await advanceFrames(1);
    const after = placeOf(object);
    if (!before || !after) return;
    const [from, to] = [middleOf(before), middleOf(after)];
    if (Math.hypot(to.x - from.x, to.y - from.y) < Math.min(after.width, after.height) / 20) return;
  }
}

export async function performGesture(gesture: Gesture, hand: Hand): Promise<void> {
  if ('tap' in gesture) return tap(await reach(gesture.tap, hand), `"${gesture.tap}"`, { holdMs: gesture.holdMs });
  if ('swipe' in gesture) {
    const from = gesture.on ? await reach(gesture.on, hand) : middleOf(canvasRect());
    const [across, down] = SWIPES[gesture.swipe];
    return drag(from, { x: from.x + across * SWIPE_PIXELS, y: from.y + down * SWIPE_PIXELS });
  }
  if ('drag' in gesture) {
    const to = await reach(gesture.to, hand, true);
    return drag(await reach(gesture.drag, hand), to, `"${gesture.drag}"`);
  }
  if (!isChord(gesture.key)) {
    throw new Problem(
      'unknown-key',
      `The play spec presses "${gesture.key}", which is not a key.`,
      'Keys are named like ArrowLeft, Space and KeyA, and held together like ArrowLeft+Space.',
    );
  }
  return pressKey(gesture.key, gesture.holdMs);
}
