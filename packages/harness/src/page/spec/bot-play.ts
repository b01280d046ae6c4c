import type { Json, PlayStep, ProbeAction } from '@ninegate/contracts';
import { advance, advanceFrames, now } from '../driver.js';
import { seededRandom } from '../random.js';
import { describeCondition, isOnState, type StateCondition } from './conditions.js';
import { findShortPlan, type Plan } from './plan.js';
import { describeAction, Player } from './player.js';
import { type Bot, FIRST_POLICY, GreedyBot, heldMs, idleBot, randomBot } from './policy.js';
import { hasEnded, paceOf, waitAfter } from './simulation.js';
import {
  canFork,
  copy,
  differences,
  duration,
  equal,
  findProbe,
  fork,
  list,
  liveState,
  Problem,
  show,
  valueAt,
} from './state.js';
import type { Waiter } from './waiting.js';
import type { Watch } from './watch.js';

type BotStep = Extract<PlayStep, { bot: string }>;

const DEFAULT_MS = { idle: 3_600_000, random: 1_800_000, greedy: 8 * 3_600_000 };
const MAX_FRAMED_MS = 900_000;
/** For a goal that the rules alone could not reach: frames may hold what the rules do not. */
const HOPELESS_FRAMED_MS = 30_000;
/** After this many misses on end, a kind of action is taken to have no working input. */
const MAX_MISSES = 24;
const TRAIL_EVERY = 5;
const EFFECT_MS = 600;
const ENDING_MS = 3000;
const MAX_UNDRAWN_MS = 60_000;
/** Effects that pile up between frames cost more to draw than these frames cost to run. */
const FRAMES_BETWEEN_ACTIONS = 3;

export interface BotSettings {
  seed: number;
  maximise?: string;
  endings: StateCondition[][];
  /** The paths that say how far a bot got. */
  reported: string[];
  /** Where `until` is about the screen, the state that goes with it. */
  aims?: StateCondition[];
}

/** A test of whether any value that the action changes on a copy of the rules has changed in the game. */
function effectOf(action: ProbeAction, before: Json): () => boolean {
  if (!canFork()) return () => !equal(before, liveState());
  const [trial, twin] = [fork(before), heldMs(action) > 0 ? fork(before) : undefined];
  trial.act(action.name, action.argument);
  // What a held key sets is back at rest by the time it is released; what it moved is not.
  if (twin) for (const rules of [trial, twin]) rules.step(heldMs(action));
  const touched = differences(twin?.state() ?? before, trial.state());
  return () =>
    touched.length === 0 || touched.some((path) => !equal(valueAt(before, path), valueAt(liveState(), path)));
}

async function pollFor(test: () => boolean, ms: number): Promise<boolean> {
  for (const sinceMs = now(); !test() && now() - sinceMs < ms;) await advance(50);
  return test();
}

/** A bot plays the live game, by input alone, until the step's condition holds. */
export class BotPlay {
  private readonly maxMs: number;
  private readonly plan: Plan | undefined;
  private readonly bot: Bot;
  private readonly player: Player;
  private readonly startMs = now();
  private readonly skippedBeforeMs: number;
  /** By kind of action: its misses on end, and the last of them. */
  private readonly misses = new Map<string, { count: number; action: ProbeAction }>();
  /** The kinds that a quick gesture did not perform: the game polls its pointer, or animates first. */
  private readonly slow = new Set<string>();
  private hasActions: boolean;
  private idleMs = 0;
  private deeds = 0;
  private readonly trail: Json[] = [];
  /** How much has been skipped since the screen last caught up with the rules, if it is behind. */
  private undrawnMs: number | undefined;

  constructor(
    private readonly step: BotStep,
    private readonly settings: BotSettings,
    private readonly watch: Watch,
    private readonly waiter: Waiter,
  ) {
    const { seed, endings } = settings;
    const maximise = step.maximise ?? settings.maximise;
    const horizonMs = (this.maxMs = step.maxMs ?? DEFAULT_MS[step.bot]);
    const aims = (isOnState(step.until) ? [step.until] : (settings.aims ?? [])).map((when) => ({
      when,
      withinMs: horizonMs,
    }));
    if (step.bot === 'greedy' && canFork() && aims.length > 0) {
      this.plan = findShortPlan({ start: copy(liveState()), aims, endings, maximise, horizonMs, seed });
    }
    const { policy = FIRST_POLICY, seed: botSeed = seed, seen = [] } = this.plan?.best ?? {};
    const random = seededRandom(botSeed);
    this.bot = { idle: idleBot, random: randomBot(random), greedy: new GreedyBot(policy, maximise, random) }[step.bot];
    this.player = new Player(seededRandom(seed + 1));
    this.hasActions = seen.length > 0;
    this.skippedBeforeMs = waiter.skippedMs;
  }

  /** A state from about two thirds of the way that it has come. */
  get midway(): Json | undefined {
    return this.trail[Math.floor((this.trail.length * 2) / 3)];
  }

  async run(): Promise<void> {
    const maxFramedMs = this.isHopeless() ? HOPELESS_FRAMED_MS : MAX_FRAMED_MS;
    while (!this.isDone()) {
      if (this.isOver()) {
        if (await pollFor(() => this.isDone(), ENDING_MS)) break;
        throw this.giveUp();
      }
      if (this.elapsedMs() >= this.maxMs || now() - this.startMs >= maxFramedMs) throw this.giveUp();
      await this.turn();
    }
    await this.catchUp();
  }

  private async turn(): Promise<void> {
    const { step, player } = this;
    if (this.idleMs === 0 || !isOnState(step.until) || (this.undrawnMs ?? 0) >= MAX_UNDRAWN_MS) await this.catchUp();
    const probe = findProbe();
    const offered = step.bot === 'idle' ? [] : (probe?.actions?.() ?? []);
    const actions = offered.filter(({ name }) => (this.misses.get(name)?.count ?? 0) < MAX_MISSES);
    if (offered.length > 0 && actions.length === 0 && this.idleMs >= MAX_UNDRAWN_MS) throw this.giveUp();
    this.hasActions ||= offered.length > 0;

    const action = probe && this.bot.choose(probe, actions, this.idleMs);
    if (action) return this.act(action, paceOf(action, actions));
    if (step.bot !== 'idle' && !this.hasActions) return player.fumble();

    // An open dialog may have stopped the clock.
    if (this.idleMs === 0 && step.bot !== 'idle') await player.dismiss();
    const ms = waitAfter(this.idleMs);
    await this.waiter.wait(ms, () => this.isOver() || (isOnState(step.until) && this.isDone()));
    this.idleMs += ms;
    this.undrawnMs = (this.undrawnMs ?? 0) + ms;
  }

  private async act(chosen: ProbeAction, paceMs: number): Promise<void> {
    const { player } = this;
    // Its control, and so the way to it, may appear only with the next frame.
    const isSame = (other: ProbeAction) => describeAction(other) === describeAction(chosen);
    const action = (await this.catchUp()) ? findProbe()?.actions().find(isSame) : chosen;
    if (!action) return;

    const [before, sinceMs] = [copy(liveState()), now()];
    const isMade = await player.perform(action, !this.slow.has(action.name));
    if (isMade && (await pollFor(effectOf(action, before), EFFECT_MS))) {
      this.misses.delete(action.name);
      if (this.deeds++ % TRAIL_EVERY === 0) this.trail.push(before);
      this.idleMs = 0;
      if (!heldMs(action)) this.undrawnMs = 0;
      return this.waiter.keepPace(paceMs - (now() - sinceMs));
    }
    if (isMade) this.slow.add(action.name);
    const count = (this.misses.get(action.name)?.count ?? 0) + 1;
    this.misses.set(action.name, { count, action });
    if (!(await player.dismiss())) await (count % 3 === 0 ? player.fumble() : advance(150));
  }

  private async catchUp(): Promise<boolean> {
    if (this.undrawnMs === undefined) return false;
    this.undrawnMs = undefined;
    await advanceFrames(FRAMES_BETWEEN_ACTIONS);
    return true;
  }

  private readonly isDone = () => this.watch.holds(this.step.until);
  private readonly isOver = () => hasEnded(liveState(), this.watch.baseline, this.settings.endings);
  private readonly isHopeless = () => !!this.plan?.best.seen.length && this.plan.best.reachedMs.includes(undefined);
  private readonly elapsedMs = () => now() - this.startMs + this.waiter.skippedMs - this.skippedBeforeMs;

  private giveUp(): Problem {
    const { step, plan } = this;
    const paths = [...(isOnState(step.until) ? [step.until.state] : []), ...this.settings.reported];
    const standing = (state = liveState()) =>
      list(
        paths.map((path) => `${path} = ${show(valueAt(state, path))}`),
        8,
      );
    const wanted = `The ${step.bot} bot played for ${describeCondition(step.until)}`;
    const after = `after ${duration(this.elapsedMs())} of play${findProbe() && paths.length > 0 ? `, with ${standing()}` : ''}`;

    if (plan && this.isHopeless()) {
      const { best, trials } = plan;
      const used = list(Object.entries(best.uses).map(([name, count]) => `${name} x${count}`));
      return new Problem(
        'goal-unreachable',
        `${wanted}, and none of ${trials} ways of playing the rules got there. The best ${best.ended ? 'ended' : 'stood'} after ${duration(best.endMs)} with ${standing(best.state)}, having done: ${used}.`,
        'Check that the rules offer every action needed (with its options), that the ending is triggered, and that prices and difficulty let ordinary play get there. A bot that steers follows the value that it maximises, which must rise as it nears its target.',
      );
    }
    const dead = [...this.misses.values()].filter(({ count }) => count >= MAX_MISSES);
    if (dead.length > 0) {
      return new Problem(
        'action-unreachable',
        `${wanted}. The rules allow ${list(
          dead.map(({ action }) => describeAction(action)),
          4,
        )}, but no input performs that. It was stuck ${after}.`,
        'Every action needs a control that holds it, or `via` gestures that work. Check too for a busy flag that is never reset, and for a dialog that cannot be closed.',
      );
    }
    if (plan?.best.seen.length && this.isOver()) {
      const message = `${wanted}. One way of playing the rules gets there, but by input the game ended otherwise ${after}.`;
      return new Problem(
        'bot-unlucky',
        message,
        'It is within reach only with luck or skill. Make ordinary play enough.',
      );
    }
    const possible = findProbe()
      ?.actions?.()
      .map(({ name }) => name);
    const choices =
      possible && step.bot !== 'idle' && !this.isOver() ? ` The actions possible then: ${list(possible)}.` : '';
    const ending = this.isOver() ? 'the game ended otherwise' : 'that had not happened';
    return new Problem(
      'bot-gave-up',
      `${wanted}, but ${ending} ${after}.${choices}`,
      'Check that play can bring this about, and soon enough.',
    );
  }
}
