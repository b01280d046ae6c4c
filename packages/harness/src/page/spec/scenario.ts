import type { Condition, Json, PlayStep } from '@ninegate/contracts';
import { advance, advanceFrames, now } from '../driver.js';
import { replay } from '../journal.js';
import { runningScenes, visibleScenes, visibleTexts } from '../observe.js';
import { BotPlay, type BotSettings } from './bot-play.js';
import { isOnState } from './conditions.js';
import { namedControls, sceneKeys, takeUsedControls } from './controls.js';
import { type Fault, toFault } from './fault.js';
import { type Hand, performGesture } from './gestures.js';
import { findLeftovers, readSurroundings, restoreStorage, type Surroundings } from './leftovers.js';
import { Player } from './player.js';
import { copy, findProbe, liveState, Problem, valueAt, withGiven } from './state.js';
import { Waiter } from './waiting.js';
import { Watch } from './watch.js';
import { states } from './wording.js';

const POLL_MS = 100;
const TRANSITION_MS = { least: 600, most: 4000 };
/** How long an effect may take to show: a merge animation, a number that counts up. */
const EFFECT_MS = 3000;
/** How long a refused action is watched for an effect. */
const REFUSAL_MS = 1000;
const COUNTER_MS = 1500;

export interface Script {
  steps: PlayStep[];
  bots: BotSettings;
  expectsRefusal?: boolean;
  /** Whether bots may let time pass by stepping the rules. */
  maySkip?: boolean;
}

/** Game time, by how it passed. */
export interface Span {
  framedMs: number;
  skippedMs: number;
}

/** How play began: enough to put a page back there, and to know that it is. */
export interface Entrance {
  state: Json;
  screen: string;
  /** Only of a game that can be put back. */
  surroundings?: Surroundings;
}

let watch: Watch | undefined;

const currentWatch = () => (watch ??= new Watch());
const screenSignature = () =>
  JSON.stringify([
    sceneKeys(),
    namedControls()
      .map(({ name }) => name)
      .sort(),
  ]);

export async function perform({ steps, bots, expectsRefusal = false, maySkip = true }: Script) {
  const hand: Hand = { remarks: [], expectsRefusal };
  const waiter = new Waiter(maySkip);
  const sinceMs = now();
  let failure: Fault | undefined;
  let bot: BotPlay | undefined;
  let stepsDone = 0;
  try {
    for (const step of steps) {
      if ('waitMs' in step) await advance(step.waitMs);
      else if ('bot' in step) await (bot = new BotPlay(step, bots, currentWatch(), waiter)).run();
      else if (!('reload' in step || 'awayMs' in step)) {
        const times = 'tap' in step ? (step.times ?? 1) : 1;
        for (let count = 0; count < times; count++) await performGesture(step, hand);
      }
      stepsDone++;
    }
  } catch (error) {
    failure = { ...toFault(error), replay: replay() };
  }
  return {
    failure,
    stepsDone,
    midway: bot?.midway,
    used: takeUsedControls(),
    scenes: sceneKeys(),
    remarks: [...new Set(hand.remarks)],
    framedMs: now() - sinceMs,
    skippedMs: waiter.skippedMs,
  };
}

export async function awaitTransition(): Promise<void> {
  const isMoving = () =>
    visibleScenes().some(({ sys }) => sys.load?.isLoading()) ||
    runningScenes().some(({ sys }) => sys.cameras.main?.fadeEffect.isRunning || sys.isTransitioning());
  const sinceMs = now();
  await advance(TRANSITION_MS.least);
  while (isMoving() && now() - sinceMs < TRANSITION_MS.most) await advance(POLL_MS);
}

export interface Arrival {
  mayRewind?: boolean;
  /** A player with a save may be put straight back where they left, past the choices of a new game. */
  isReturning?: boolean;
}

/** Goes from the first screen into play. */
export async function enter({ mayRewind, isReturning, ...script }: Script & Arrival) {
  const { failure: stop, stepsDone } = await perform(script);
  const failure = isReturning && stepsDone > 0 && stop?.code === 'missing-control' ? undefined : stop;
  if (script.steps.length > 0 && !failure) await awaitTransition();
  const entrance: Entrance = { state: copy(liveState()), screen: screenSignature() };
  if (mayRewind && findProbe()?.load) entrance.surroundings = await readSurroundings();
  watch = undefined;
  return { failure, entrance };
}

/** Puts a used page back to how play began, which saves a boot. False if anything is not as it was. */
export async function rewind(entrance: Entrance) {
  const probe = findProbe();
  const { surroundings } = entrance;
  if (!probe?.load || !surroundings) return { rewound: false };
  restoreStorage(surroundings);
  probe.load(copy(entrance.state));
  await advanceFrames(2);
  const player = new Player(() => 0);
  if (screenSignature() !== entrance.screen && (await player.dismiss())) await advance(300);
  if (screenSignature() !== entrance.screen) return { rewound: false };
  const sinceMs = now();
  const leftovers = await findLeftovers(surroundings);
  if (leftovers.length === 0 && now() > sinceMs) return rewind(entrance);
  return { rewound: leftovers.length === 0, leftovers };
}

export interface Opening {
  given?: Record<string, Json>;
  expect: Condition[];
  /** From before a reload. */
  baseline?: Json;
}

/** Loads what is given, and fixes the moment against which changes are measured. */
export async function begin({ given = {}, expect, baseline }: Opening) {
  const probe = findProbe();
  if (probe && Object.keys(given).length > 0) {
    const state = withGiven(probe.state(), given);
    try {
      probe.load(state);
    } catch (error) {
      const { stack } = toFault(error);
      const hint = 'The state must have the shape that the play spec describes for these paths.';
      throw new Problem('given-refused', `Loading the scenario's state threw ${String(error)}`, hint, stack);
    }
    await advanceFrames(2);
    const awaited = expect.filter(isOnState).filter(({ state: path, shown }) => shown && path in given);
    const isShown = (path: string) => visibleTexts().some(({ text }) => states(text, valueAt(liveState(), path)));
    const sinceMs = now();
    while (now() - sinceMs < COUNTER_MS && !awaited.every(({ state: path }) => isShown(path))) await advance(POLL_MS);
  }
  watch = new Watch(baseline);
  const heldAlready = expect.map((condition) => currentWatch().holds(condition));
  return { baseline: watch.baseline, heldAlready };
}

const valuesOf = (expect: Condition[]) =>
  expect.map((condition) => (isOnState(condition) ? copy(valueAt(liveState(), condition.state) ?? null) : null));

/** Waits for the moment at which every expectation holds. */
export async function conclude({ expect, expectsRefusal }: { expect: Condition[]; expectsRefusal?: boolean }) {
  const sinceMs = now();
  const unmet = () => expect.filter((condition) => !currentWatch().holds(condition));
  await (expectsRefusal ? advance(REFUSAL_MS) : advanceFrames(2));
  let closest = { count: Infinity, failures: [] as Fault[] };
  for (;;) {
    const failing = unmet();
    const isLast = failing.length === 0 || expectsRefusal || now() - sinceMs >= EFFECT_MS;
    // What held for a while and then passed, such as a toast, is not what failed.
    if (failing.length <= closest.count) {
      closest = { count: failing.length, failures: failing.map((condition) => currentWatch().explain(condition)) };
    }
    if (isLast)
      return { failures: closest.failures, values: valuesOf(expect), framedMs: now() - sinceMs, replay: replay() };
    await advance(POLL_MS);
  }
}

/** Lets the same time pass with no input, and says what held anyway: at the end, and at any time. */
export async function playTwin({ expect, span }: { expect: Condition[]; span: Span }) {
  const everHeld = expect.map(() => false);
  const look = () =>
    expect.map((condition, index) => {
      const holds = currentWatch().holds(condition);
      everHeld[index] ||= holds;
      return holds;
    });
  const endMs = now() + span.framedMs;
  if (span.skippedMs > 0) findProbe()?.step(span.skippedMs);
  while (endMs - now() > 1) {
    await advance(Math.min(endMs - now(), Math.max(250, span.framedMs / 40)));
    look();
  }
  return { held: look(), everHeld, values: valuesOf(expect) };
}
