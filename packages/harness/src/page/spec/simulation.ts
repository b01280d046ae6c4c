import type { Json, ProbeAction, ProbeRules } from '@ninegate/contracts';
import { heartbeat } from '../host.js';
import { holdsIn, type StateCondition } from './conditions.js';
import { type Bot, heldMs } from './policy.js';
import { fork, KIT_OUTCOME, valueAt } from './state.js';

/** About as fast as a person keeps up. */
const ACTION_MS = 700;
const REFLEX_MS = 60;
const LONGEST_WAIT_MS = 10_000;

/** The kit says so itself. For other games, the spec's routes say what an ending is. */
export function hasEnded(state: Json, baseline: Json, endings: StateCondition[][]): boolean {
  const outcome = valueAt(state, KIT_OUTCOME);
  if (outcome !== undefined) return outcome !== 'playing';
  return endings.some((ending) => ending.every((condition) => holdsIn(condition, state, baseline)));
}

/** Waits grow while nothing happens, which makes hours cheap. */
export const waitAfter = (idleMs: number) => Math.min(LONGEST_WAIT_MS, Math.max(500, Math.round(idleMs / 400) * 100));

/** The time that an action takes a person. Nobody pauses while there is steering to do. */
export const paceOf = (action: ProbeAction, possible: ProbeAction[]) =>
  possible.some(heldMs) ? Math.max(REFLEX_MS, heldMs(action)) : ACTION_MS;

/** A bot at play on the rules alone. */
export class Simulation {
  readonly rules: ProbeRules;
  atMs = 0;
  /** Since the bot last acted. */
  idleMs = 0;
  /** Since any action was last possible. */
  emptyMs = 0;
  turns = 0;
  /** Called in place of the bare action, by those who watch what it does. */
  perform = ({ name, argument }: ProbeAction): unknown => this.rules.act(name, argument);

  constructor(
    start: Json,
    private readonly bot: Bot,
  ) {
    this.rules = fork(start);
  }

  get state(): Json {
    return this.rules.state();
  }

  turn(): void {
    const actions = this.rules.actions();
    const action = this.bot.choose(this.rules, actions, this.idleMs);
    if (action) this.perform(action);
    // In long play, people slow down; so the bot's turns cover more time as the hours go by.
    const ms = action ? paceOf(action, actions) * Math.ceil((this.turns + 1) / 4000) : waitAfter(this.idleMs);
    this.rules.step(ms);
    this.atMs += ms;
    this.idleMs = action ? 0 : this.idleMs + ms;
    this.emptyMs = actions.length > 0 ? 0 : this.emptyMs + ms;
    if (++this.turns % 16 === 0) heartbeat();
  }
}
