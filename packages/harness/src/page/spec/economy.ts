import type { EconomyCurve, Json, PlaySpec, ProbeAction } from '@ninegate/contracts';
import { seededRandom } from '../random.js';
import type { BotSettings } from './bot-play.js';
import { describeCondition, holdsIn, isOnState, type StateCondition } from './conditions.js';
import { type Fault, toFault } from './fault.js';
import { findFreeMoney } from './free-money.js';
import { findPlanForEach, type Plan } from './plan.js';
import { describeAction } from './player.js';
import { type Bot, GreedyBot, habitOf, idleBot, randomBot } from './policy.js';
import { hasEnded, Simulation } from './simulation.js';
import {
  copy,
  duration,
  findNonFinite,
  KIT_OUTCOME,
  list,
  missingPath,
  numberAt,
  Problem,
  show,
  valueAt,
} from './state.js';
import { clockTime, Timeline } from './timeline.js';

const CURVE_POINTS = 60;
const DEAD_END_MS = 1_800_000;
/** The uses of one kind of action after which the state is searched for free money, and for broken numbers. */
const INSPECTED_USES = new Set([1, 2, 8, 64]);
const MAX_CARELESS_BOTS = 12;
const CARELESS_TURNS = 250;
const REPLAY_ACTIONS = 8;

type Economy = NonNullable<PlaySpec['economy']>;

export interface EconomyInput {
  economy: Economy;
  start: Json;
  bots: BotSettings;
  /** The goal's conditions on the state. Play that has met them and every unlock has run out of game, not into a wall. */
  goal: StateCondition[];
}

/** One bot's long play, watched for what must never happen. */
class Audit {
  readonly faults: Fault[] = [];
  private readonly simulation: Simulation;
  private readonly paths: string[];
  private readonly samples: number[][] = [];
  readonly uses = new Map<string, number>();
  private readonly unpaid = new Map<string, number>();
  private readonly recent: string[] = [];
  private readonly unmet: Set<StateCondition>;
  private sampleEveryMs = 1000;
  readonly timeline = new Timeline();
  goalMs: number | undefined;

  constructor(
    private readonly name: string,
    bot: Bot,
    private readonly input: EconomyInput,
  ) {
    const { economy, start, goal } = input;
    this.simulation = new Simulation(start, bot);
    this.simulation.perform = (action) => this.perform(action);
    this.paths = [...new Set([economy.maximise, ...economy.currencies])];
    this.unmet = new Set([...goal, ...economy.unlocks.map(({ when }) => when).filter(isOnState)]);
  }

  run(maxTurns = Infinity): this {
    const { simulation, input } = this;
    const horizonMs = Math.max(input.economy.hours * 3_600_000, this.name === 'careless' ? DEAD_END_MS * 2 : 0);
    const hasAims = this.unmet.size > 0;
    try {
      while (simulation.atMs < horizonMs && (simulation.turns < maxTurns || simulation.emptyMs > 0)) {
        for (const aim of this.unmet) if (holdsIn(aim, simulation.state, input.start)) this.unmet.delete(aim);
        if (input.goal.length > 0 && !input.goal.some((aim) => this.unmet.has(aim))) this.goalMs ??= simulation.atMs;
        if (simulation.atMs >= this.samples.length * this.sampleEveryMs) this.sample();
        if (hasEnded(simulation.state, input.start, input.bots.endings)) break;
        if (simulation.emptyMs >= DEAD_END_MS && this.name !== 'idle') {
          if (hasAims && this.unmet.size === 0) break;
          throw this.deadEnd();
        }
        simulation.turn();
      }
      this.sample();
    } catch (error) {
      this.report(toFault(error));
    }
    return this;
  }

  curves(): EconomyCurve[] {
    return this.paths.map((path, index) => ({
      bot: this.name,
      path,
      points: this.samples.map(([minute = 0, ...values]) => [minute, values[index] ?? 0]),
    }));
  }

  /** How its game went, such as `won 6:10`. */
  fate(): string {
    const { state, atMs } = this.simulation;
    const outcome = valueAt(state, KIT_OUTCOME);
    const isOver = hasEnded(state, this.input.start, this.input.bots.endings);
    const goal = this.goalMs === undefined ? '' : `goal ${clockTime(this.goalMs)}`;
    if (!isOver) return goal || `no ending by ${clockTime(atMs)}`;
    const ending = `${typeof outcome === 'string' ? outcome : 'ended'} ${clockTime(atMs)}`;
    return goal && this.goalMs !== atMs ? `${goal}, ${ending}` : ending;
  }

  private report(fault: Fault): void {
    const { atMs } = this.simulation;
    const message = `${fault.message} (The ${this.name} bot, ${duration(atMs)} into the game.)`;
    this.faults.push({ ...fault, message, replay: this.recent.length > 0 ? [...this.recent] : undefined });
  }

  private sample(): void {
    const { state, atMs } = this.simulation;
    this.checkNumbers('time had passed', true);
    this.samples.push([
      Number((atMs / 60_000).toFixed(2)),
      ...this.paths.map((path) => Number(numberAt(state, path).toPrecision(6))),
    ]);
    // The length of the game is not known ahead, so the curve is thinned as it grows.
    if (this.samples.length < CURVE_POINTS * 2) return;
    this.samples.splice(0, Infinity, ...this.samples.filter((_, index) => index % 2 === 0));
    this.sampleEveryMs *= 2;
  }

  private perform(action: ProbeAction): void {
    const { rules, atMs } = this.simulation;
    const { currencies } = this.input.economy;
    const uses = (this.uses.get(action.name) ?? 0) + 1;
    this.uses.set(action.name, uses);
    const prices = Object.entries(action.cost ?? {});
    const broken = prices.find(([, amount]) => !Number.isFinite(amount));
    if (broken) throw notANumber(`The price of "${describeAction(action)}" in ${broken[0]} is ${broken[1]}.`);

    const isInspected = INSPECTED_USES.has(uses);
    const loop = isInspected && this.faults.length === 0 && findFreeMoney(copy(rules.state()), currencies);
    if (loop) this.report(loop);

    const held = prices.map(([path]) => numberAt(rules.state(), path));
    const accepted = rules.act(action.name, action.argument);
    if (accepted) this.timeline.add(action, atMs);
    if (this.recent.push(`${duration(atMs)}: ${describeAction(action)}`) > REPLAY_ACTIONS) this.recent.shift();
    this.checkNumbers(`"${describeAction(action)}"`, isInspected);

    // Beside a huge balance, a small price is lost in rounding.
    const free = prices.find(
      ([path, amount], index) => amount > (held[index] ?? 0) * 1e-9 && numberAt(rules.state(), path) === held[index],
    );
    if (!accepted || !free) return;
    this.unpaid.set(action.name, (this.unpaid.get(action.name) ?? 0) + 1);
    if (uses === 3 && this.unpaid.get(action.name) === uses) {
      const message = `"${describeAction(action)}" is priced at ${show(free[1])} ${free[0]}, but nothing is taken.`;
      this.report({ code: 'free-money', message, hint: 'Subtract the price when the action is done.' });
    }
  }

  private checkNumbers(after: string, wholeState: boolean): void {
    const { state } = this.simulation;
    const broken = wholeState
      ? findNonFinite(state)
      : this.paths.find((path) => !Number.isFinite(numberAt(state, path)));
    if (broken) throw notANumber(`${broken} became ${show(valueAt(state, broken))} after ${after}.`);
    const owed = this.input.economy.currencies.find((path) => numberAt(state, path) < -1e-6);
    if (!owed) return;
    const message = `${owed} fell to ${show(valueAt(state, owed))} after ${after}.`;
    throw new Problem(
      'negative-currency',
      message,
      'Refuse an action that the player cannot pay for, and stop losses at zero.',
    );
  }

  private deadEnd(): Problem {
    const { state } = this.simulation;
    return new Problem(
      'dead-end',
      `No action was possible for ${duration(DEAD_END_MS)} on end, and the game had not ended: ${list(this.paths.map((path) => `${path} = ${show(valueAt(state, path))}`))}.`,
      'Leave a way on from every state: a free action, an income or a refill with time, or a way to sell or clear. Or end the game there.',
    );
  }
}

const notANumber = (message: string) =>
  new Problem('not-a-number', message, 'Look for a table read past its end, a misspelt field, or a division by zero.');

function judgeUnlock(
  { id, when, withinMinutes }: Economy['unlocks'][number],
  atMs: number | undefined,
  plan: Plan,
): Fault | undefined {
  const wanted = `The unlock "${id}" needs ${describeCondition(when)}`;
  if (atMs === undefined) {
    const { state, endMs, ended } = plan.best;
    const value = isOnState(when) ? show(valueAt(state, when.state)) : '';
    return {
      code: 'unreachable-unlock',
      message: `${wanted}. None of ${plan.trials} ways of playing got there: the best ${ended ? 'ended' : 'stood'} at ${value} after ${duration(endMs)}.`,
      hint: 'Check that something in the rules brings it about, and that its price is within what play can earn.',
    };
  }
  if (atMs <= (withinMinutes ?? Infinity) * 60_000) return undefined;
  return {
    code: 'late-unlock',
    message: `${wanted} within ${duration((withinMinutes ?? 0) * 60_000)}. The fastest play took ${duration(atMs)}.`,
    hint: 'Lower its price, or raise what is earned before it.',
  };
}

/** Short games by players who each neglect one kind of action for as long as there is another: they find the dead ends. */
function carelessPlay(input: EconomyInput, earlier: Audit[]): Audit[] {
  const kinds = [...new Set(earlier.flatMap(({ uses }) => [...uses.keys()]))].slice(0, MAX_CARELESS_BOTS);
  return kinds.map((neglected, index) => {
    const habits = Object.fromEntries(kinds.map((kind) => [kind, kind === neglected ? 'last' : 'normal'] as const));
    const bot = new GreedyBot({ habits, taste: 'any' }, undefined, seededRandom(input.bots.seed + index));
    return new Audit('careless', bot, input).run(CARELESS_TURNS);
  });
}

/** The greedy bot's game as a timeline, and how the others fared. */
function describePace(
  [idle, random, greedy]: Audit[],
  { best }: Plan,
  unlocks: { id: string; atMs?: number }[],
): string[] {
  if (!idle || !random || !greedy) return [];
  const unused = best.seen.filter((name) => !greedy.uses.has(name));
  const putOff = [...greedy.uses.keys()].filter((name) => habitOf(best.policy, name) === 'stuck');
  const times = unlocks.flatMap(({ id, atMs }) => (atMs === undefined ? [] : `${id} ${clockTime(atMs)}`));
  const sentences = [
    `Pace (min:s) of a greedy bot, which is quicker than most players: ${[...greedy.timeline.tell(), greedy.fate()].join('; ')}.`,
    ...(unused.length > 0 ? [`It never chose ${list(unused)}.`] : []),
    ...(putOff.length > 0 ? [`It waits minutes before it will ${list(putOff)}: such gaps are the bot's own.`] : []),
    ...(times.length > 0 ? [`Unlocks, at the earliest: ${times.join('; ')}.`] : []),
    `Random play: ${random.fate()}. No input: ${idle.fate()}.`,
  ];
  return [sentences.join(' ')];
}

/** Steps the rules through hours of idle, random and greedy play. */
export function auditEconomy(input: EconomyInput) {
  const { economy, start, bots } = input;
  const unknown = [economy.maximise, ...economy.currencies].find(
    (path) => valueAt(start, path.split('.')[0] ?? '') === undefined,
  );
  if (unknown) throw missingPath(start, unknown);

  const horizonMs = economy.hours * 3_600_000;
  const unlocks = economy.unlocks.flatMap((unlock) =>
    isOnState(unlock.when) ? [{ ...unlock, when: unlock.when }] : [],
  );
  const audits = [
    new Audit('idle', idleBot, input).run(),
    new Audit('random', randomBot(seededRandom(bots.seed)), input).run(),
  ];
  // Rules that throw, or make NaN, say nothing about what can be unlocked.
  const isBroken = audits.some(({ faults }) =>
    faults.some(({ code }) => ['rules-threw', 'not-a-number'].includes(code)),
  );
  const aims = unlocks.map(({ when, withinMinutes }) => ({ when, withinMs: (withinMinutes ?? Infinity) * 60_000 }));
  const plan = isBroken
    ? undefined
    : findPlanForEach({
        start,
        aims: aims.map((aim) => ({ ...aim, withinMs: Math.min(aim.withinMs, horizonMs) })),
        endings: bots.endings,
        maximise: economy.maximise,
        horizonMs,
        seed: bots.seed,
      });
  if (plan) {
    const { policy, seed } = plan.best;
    audits.push(new Audit('greedy', new GreedyBot(policy, economy.maximise, seededRandom(seed)), input).run());
  }

  const careless = isBroken ? [] : carelessPlay(input, audits);
  const faults = [...audits, ...careless].flatMap((audit) => audit.faults);
  const judged = plan
    ? unlocks.map((unlock, index) => ({
        id: unlock.id,
        atMs: plan.earliestMs[index],
        fault: judgeUnlock(unlock, plan.earliestMs[index], plan),
      }))
    : [];
  return {
    faults: faults.filter((fault, index) => faults.findIndex(({ code }) => code === fault.code) === index),
    unlocks: judged,
    hasMetGoal: audits.some(({ goalMs }) => goalMs !== undefined),
    notes: plan ? describePace(audits, plan, judged) : [],
    curves: audits.flatMap((audit) => audit.curves()),
  };
}
