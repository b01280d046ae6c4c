import type { Json, PlayStep, ProbeAction } from '@ninegate/contracts';
import { advance, now } from '../driver.js';
import { seededRandom } from '../random.js';
import { describeCondition, isOnState, type StateCondition } from './conditions.js';
import { findPlan, type Plan } from './plan.js';
import { describeAction, Player } from './player.js';
import { type Bot, FIRST_POLICY, GreedyBot, idleBot, randomBot } from './policy.js';
import { ACTION_MS, canFork, fork, hasEnded, waitAfter } from './simulation.js';
import { copy, differences, duration, equal, findProbe, list, liveState, Problem, show, valueAt } from './state.js';
import type { Waiter } from './waiting.js';
import type { Watch } from './watch.js';

type BotStep = Extract<PlayStep, { bot: string }>;

const DEFAULT_MS = { idle: 3_600_000, random: 1_800_000, greedy: 8 * 3_600_000 };
const MAX_FRAMED_MS = 1_200_000;
/** For a goal that the rules alone could not reach: frames may hold what the rules do not. */
const HOPELESS_FRAMED_MS = 90_000;
const MAX_MISSES = 40;
/** Time for an ending to reach the screen. */
const ENDING_MS = 3000;

export interface BotSettings {
  seed: number;
  maximise?: string;
  endings: StateCondition[][];
  /** The paths that say how far a bot got. */
  reported: string[];
  /** Where `until` is about the screen, the state that goes with it. */
  aims?: StateCondition[];
}

function planFor(step: BotStep, settings: BotSettings, maxMs: number): Plan | undefined {
  const wanted = isOnState(step.until) ? [step.until] : (settings.aims ?? []);
  if (step.bot !== 'greedy' || !canFork() || wanted.length === 0) return undefined;
  return findPlan({
    start: copy(liveState()),
    aims: wanted.map((when) => ({ when, withinMs: maxMs })),
    endings: settings.endings,
    maximise: step.maximise ?? settings.maximise,
    horizonMs: maxMs,
    seed: settings.seed,
  });
}

/** A bot plays the live game, by input alone, until the step's condition holds. */
export async function playBot(step: BotStep, settings: BotSettings, watch: Watch, waiter: Waiter): Promise<void> {
  const maxMs = step.maxMs ?? DEFAULT_MS[step.bot];
  const plan = planFor(step, settings, maxMs);
  const isHopeless = !!plan && plan.best.seen.length > 0 && plan.best.reachedMs.includes(undefined);
  const random = seededRandom(plan?.best.seed ?? settings.seed);
  const player = new Player(seededRandom(settings.seed + 1));
  const greedy = new GreedyBot(plan?.best.policy ?? FIRST_POLICY, step.maximise ?? settings.maximise, random);
  const bot: Bot = { idle: idleBot, random: randomBot(random), greedy }[step.bot];

  const [startMs, skippedBefore] = [now(), waiter.skippedMs];
  const elapsedMs = () => now() - startMs + waiter.skippedMs - skippedBefore;
  const isOver = () => hasEnded(liveState(), watch.baseline, settings.endings);
  const isDone = () => watch.holds(step.until);
  const stopsWaiting = () => isOver() || (isOnState(step.until) && isDone());
  const misses = new Map<string, number>();
  let [idleMs, missesInARow, hasActions] = [0, 0, false];

  const attempt = async (action: ProbeAction) => {
    const before = copy(liveState());
    return (await player.perform(action)) && tookEffect(action, before);
  };

  while (!isDone()) {
    const outOfTime = elapsedMs() >= maxMs || now() - startMs >= (isHopeless ? HOPELESS_FRAMED_MS : MAX_FRAMED_MS);
    if (isOver()) {
      for (const sinceMs = now(); now() - sinceMs < ENDING_MS && !isDone();) await advance(100);
      if (isDone()) return;
    }
    if (isOver() || outOfTime || missesInARow >= MAX_MISSES) {
      throw giveUp({ step, settings, plan, isHopeless, misses, ended: isOver(), elapsedMs: elapsedMs(), missesInARow });
    }

    const probe = findProbe();
    const actions = step.bot === 'idle' ? [] : (probe?.actions?.() ?? []);
    hasActions ||= actions.length > 0 || !!plan?.best.seen.length;
    const action = probe && bot.choose(probe, actions, idleMs);
    if (action) {
      const sinceMs = now();
      if (await attempt(action)) {
        [idleMs, missesInARow] = [0, 0];
        waiter.keepPace(ACTION_MS - (now() - sinceMs));
        continue;
      }
      misses.set(describeAction(action), (misses.get(describeAction(action)) ?? 0) + 1);
      if (await player.dismiss()) continue;
      await (++missesInARow % 3 === 0 ? player.fumble() : advance(150));
    } else if (step.bot !== 'idle' && !hasActions) {
      await player.fumble();
    } else {
      // An open dialog may have stopped the clock.
      if (idleMs === 0 && step.bot !== 'idle') await player.dismiss();
      const ms = waitAfter(idleMs);
      await waiter.wait(ms, stopsWaiting);
      idleMs += ms;
    }
  }
}

/** Whether any value that the action changes on a copy of the rules has changed in the game. */
function tookEffect({ name, argument }: ProbeAction, before: Json): boolean {
  if (!canFork()) return !equal(before, liveState());
  const trial = fork(before);
  trial.act(name, argument);
  const touched = differences(before, trial.state());
  return touched.length === 0 || touched.some((path) => !equal(valueAt(before, path), valueAt(liveState(), path)));
}

interface Defeat {
  step: BotStep;
  settings: BotSettings;
  plan: Plan | undefined;
  isHopeless: boolean;
  misses: Map<string, number>;
  missesInARow: number;
  ended: boolean;
  elapsedMs: number;
}

function giveUp({ step, settings, plan, isHopeless, misses, missesInARow, ended, elapsedMs }: Defeat): Problem {
  const paths = [...(isOnState(step.until) ? [step.until.state] : []), ...settings.reported];
  const standing = (state = liveState()) =>
    list(
      paths.map((path) => `${path} = ${show(valueAt(state, path))}`),
      8,
    );
  const wanted = `The ${step.bot} bot waited for ${describeCondition(step.until)}`;
  const worst = [...misses].sort(([, a], [, b]) => b - a).map(([action]) => action);

  if (isHopeless && plan) {
    const { best, trials } = plan;
    const used = list(Object.entries(best.uses).map(([name, count]) => `${name} x${count}`));
    return new Problem(
      'goal-unreachable',
      `${wanted}, and none of ${trials} ways of playing the rules got there. The best ${best.ended ? 'ended' : 'stood'} after ${duration(best.endMs)} with ${standing(best.state)}, having done: ${used}.`,
      'Check that every action needed is offered by the rules (with its options), that the ending is triggered, and that prices and difficulty let ordinary play get there.',
    );
  }
  if (missesInARow >= MAX_MISSES) {
    return new Problem(
      'action-unreachable',
      `${wanted}. The rules allow ${list(worst, 4)}, but no input performs that: after ${duration(elapsedMs)} of play it was stuck with ${standing()}.`,
      'Every action needs a control that holds it, or `via` gestures that work. Check too for a busy flag that is never reset, and for a dialog that cannot be closed.',
    );
  }
  const possible =
    findProbe()
      ?.actions?.()
      .map(({ name }) => name) ?? [];
  const stuck = findProbe() && step.bot !== 'idle' && !ended ? ` The actions possible then: ${list(possible)}.` : '';
  return new Problem(
    'bot-gave-up',
    `${wanted}, but ${ended ? 'the game ended otherwise' : 'that had not happened'} after ${duration(elapsedMs)} of play${paths.length > 0 ? `, with ${standing()}` : ''}.${stuck}`,
    'Check that play can bring this about, and soon enough.',
  );
}
