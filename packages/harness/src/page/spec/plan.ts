import type { Json } from '@ninegate/contracts';
import { seededRandom } from '../random.js';
import { holdsIn, type StateCondition } from './conditions.js';
import { FIRST_POLICY, GreedyBot, habitOf, HABITS, type Policy, TASTES } from './policy.js';
import { hasEnded, Simulation } from './simulation.js';
import { copy, numberAt } from './state.js';

/** Counted in turns, never in time, so that a busy machine finds the same plan. */
const SEARCH_TURNS = 250_000;
/** Stepping the rules this long costs about as much as a turn. */
const STEPPED_MS_PER_TURN = 2000;
const MAX_TRIALS = 120;
/** Steering is won or lost by luck more than by habits, so plain play gets this many games before others are tried. */
const STEERED_TRIES = 6;
/** A trial that has gone this long without raising its value is going nowhere. */
const STALE_TURNS = 3000;
const FEW_INPUTS = 120;
/** One real input costs about as much as this many turns on the rules. */
const TURNS_PER_INPUT = 30;
const GIVE_UP_EMPTY_MS = 3_600_000;

export interface Aim {
  when: StateCondition;
  withinMs: number;
}

export interface Quest {
  start: Json;
  aims: Aim[];
  endings: StateCondition[][];
  maximise: string | undefined;
  horizonMs: number;
  seed: number;
}

export interface Trial {
  policy: Policy;
  seed: number;
  /** When each aim was first met. */
  reachedMs: (number | undefined)[];
  endMs: number;
  ended: boolean;
  /** It held keys, as for moving a hero. */
  isSteered: boolean;
  state: Json;
  uses: Record<string, number>;
  /** Every kind of action that was ever possible. */
  seen: string[];
  /** What it cost, in turns. */
  turns: number;
}

function runTrial(quest: Quest, policy: Policy, seed: number, maxTurns = SEARCH_TURNS): Trial {
  const bot = new GreedyBot(policy, quest.maximise, seededRandom(seed));
  const simulation = new Simulation(quest.start, bot);
  const reachedMs: Trial['reachedMs'] = quest.aims.map(() => undefined);
  let ended = false;
  let peak = { value: -Infinity, turn: 0 };
  for (;;) {
    const { state, atMs, emptyMs } = simulation;
    quest.aims.forEach(
      ({ when }, index) => (reachedMs[index] ??= holdsIn(when, state, quest.start) ? atMs : undefined),
    );
    ended = hasEnded(state, quest.start, quest.endings);
    if (ended || !reachedMs.includes(undefined) || atMs >= quest.horizonMs || emptyMs >= GIVE_UP_EMPTY_MS) break;
    const value = quest.maximise ? numberAt(state, quest.maximise) : atMs;
    if (value > peak.value) peak = { value, turn: simulation.turns };
    if (simulation.turns - peak.turn > STALE_TURNS || simulation.turns + bot.lookAheads > maxTurns) break;
    simulation.turn();
  }
  const { atMs: endMs, state, turns } = simulation;
  const uses = Object.fromEntries(bot.uses);
  return {
    policy,
    seed,
    reachedMs,
    endMs,
    ended,
    isSteered: bot.hasSteered,
    state: copy(state),
    uses,
    seen: [...bot.seen],
    turns: turns + bot.lookAheads * 2 + Math.round(endMs / STEPPED_MS_PER_TURN),
  };
}

/** Compared in order: aims met in time, aims met at all, nearness to the others, staying alive, then the value raised. */
function merit({ aims, maximise }: Quest, { reachedMs, state, ended, endMs }: Trial): number[] {
  const count = (test: (aim: Aim, atMs: number) => boolean) =>
    aims.filter((aim, index) => test(aim, reachedMs[index] ?? Infinity)).length;
  const nearness = aims.map(({ when }, index) => {
    const target = when.atLeast ?? (typeof when.equals === 'number' ? when.equals : undefined);
    if (reachedMs[index] !== undefined || target === undefined) return 0;
    return -Math.abs(target - numberAt(state, when.state)) / (Math.abs(target) || 1);
  });
  const lateness = aims.map(({ withinMs }, index) => Math.max(0, (reachedMs[index] ?? 0) - withinMs));
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return [
    count(({ withinMs }, atMs) => atMs <= withinMs),
    count((_, atMs) => atMs < Infinity),
    sum(nearness),
    -sum(lateness),
    maximise ? numberAt(state, maximise) : 0,
    ended ? endMs : Infinity,
  ];
}

function isBetter(a: number[], b: number[]): boolean {
  const index = a.findIndex((value, at) => value !== b[at]);
  return (a[index] ?? 0) > (b[index] ?? 0);
}

/** Policies that differ in one respect. The kinds used most come first, since a money sink is used most. */
function neighbours({ policy, uses, seen }: Trial): Policy[] {
  const names = seen.toSorted((a, b) => (uses[b] ?? 0) - (uses[a] ?? 0));
  const withHabit = (habit: (typeof HABITS)[number]) =>
    names
      .filter((name) => habitOf(policy, name) !== habit)
      .map((name) => ({ ...policy, habits: { ...policy.habits, [name]: habit } }));
  const tastes = TASTES.filter((taste) => taste !== policy.taste).map((taste) => ({ ...policy, taste }));
  return [
    ...withHabit('stuck'),
    ...tastes,
    ...(['first', 'thrifty', 'idle', 'normal', 'last'] as const).flatMap(withHabit),
  ];
}

export interface Plan {
  best: Trial;
  /** The earliest time at which any trial met each aim: different play may suit different aims. */
  earliestMs: (number | undefined)[];
  trials: number;
}

/** Searches for a way of playing that meets every aim, and stops at the first that does. */
export function findPlan(quest: Quest): Plan {
  let best = runTrial(quest, FIRST_POLICY, quest.seed);
  const earliestMs = [...best.reachedMs];
  const isDone = () => quest.aims.every(({ withinMs }, index) => (earliestMs[index] ?? Infinity) <= withinMs);
  const tried = new Set<string>();
  let [turns, trials] = [best.turns, 1];

  const attempt = (policy: Policy) => {
    tried.add(JSON.stringify(policy));
    const trial = runTrial(quest, policy, quest.seed + trials++);
    turns += trial.turns;
    trial.reachedMs.forEach((atMs, index) => {
      if (atMs !== undefined) earliestMs[index] = Math.min(atMs, earliestMs[index] ?? Infinity);
    });
    if (isBetter(merit(quest, trial), merit(quest, best))) best = trial;
  };
  const goesOn = (maxTrials: number) => !isDone() && best.seen.length > 0 && turns < SEARCH_TURNS && trials < maxTrials;

  while (best.isSteered && best.ended && goesOn(STEERED_TRIES)) attempt(FIRST_POLICY);
  while (goesOn(MAX_TRIALS)) {
    // With no new policy left to try, the best one gets other luck.
    attempt(neighbours(best).find((each) => !tried.has(JSON.stringify(each))) ?? best.policy);
  }
  return { best, earliestMs, trials };
}

/** The way that suits a long game may dawdle at first, so an aim that was met late gets a short search of its own. */
export function findPlanForEach(quest: Quest): Plan {
  const plan = findPlan(quest);
  const earliestMs = [...plan.earliestMs];
  for (const [index, aim] of quest.aims.entries()) {
    if ((earliestMs[index] ?? 0) <= aim.withinMs) continue;
    const [atMs = Infinity] = findPlan({ ...quest, aims: [aim], horizonMs: aim.withinMs }).earliestMs;
    if (atMs > aim.withinMs) break;
    earliestMs[index] = atMs;
  }
  return { ...plan, earliestMs };
}

const inputsOf = ({ uses }: Trial) => Object.values(uses).reduce((sum, count) => sum + count, 0);

/** A plan that will be played by real input, which is dear, while waiting is nearly free: so it looks for a lazier one. */
export function findShortPlan(quest: Quest): Plan {
  const plan = findPlan(quest);
  if (plan.best.isSteered || plan.best.reachedMs.includes(undefined)) return plan;
  let { best } = plan;
  const tried = new Set<string>();
  for (let turns = 0; inputsOf(best) > FEW_INPUTS && turns < inputsOf(best) * TURNS_PER_INPUT;) {
    const { policy: current, uses } = best;
    const [busiest = ''] = Object.keys(uses).sort((a, b) => (uses[b] ?? 0) - (uses[a] ?? 0));
    const lazier = { ...current, habits: { ...current.habits, [busiest]: 'idle' as const } };
    const policy = [lazier, ...neighbours(best)].find((each) => !tried.has(JSON.stringify(each)));
    if (!policy) break;
    tried.add(JSON.stringify(policy));
    const trial = runTrial(quest, policy, best.seed, inputsOf(best) * 4);
    turns += trial.turns + 1;
    if (!trial.reachedMs.includes(undefined) && inputsOf(trial) < inputsOf(best) * 0.9) best = trial;
  }
  return { ...plan, best };
}
