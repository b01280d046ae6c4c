import type { ProbeAction, ProbeRules } from '@ninegate/contracts';
import { pick, type Random } from '../random.js';
import { canFork, fork, KIT_OUTCOME, numberAt, valueAt } from './state.js';

/**
 * When a bot turns to one kind of action.
 * - `first`, `normal`, `last`: in that order, whenever it is possible.
 * - `thrifty`: as `normal`, but only for a small share of what it holds, so that it can save up.
 * - `idle`, `stuck`: only after a short, or a long, time with nothing else to do.
 */
export const HABITS = ['first', 'normal', 'thrifty', 'last', 'idle', 'stuck'] as const;
export type Habit = (typeof HABITS)[number];

/** How it chooses among the actions of one kind. */
export const TASTES = ['any', 'best', 'dearest', 'cheapest'] as const;

export interface Policy {
  habits: Record<string, Habit>;
  taste: (typeof TASTES)[number];
}

export const FIRST_POLICY: Policy = { habits: {}, taste: 'any' };

const RANK: Record<Habit, number> = { first: 0, normal: 1, thrifty: 1, last: 2, idle: 3, stuck: 4 };
const PATIENCE_MS: Partial<Record<Habit, number>> = { idle: 15_000, stuck: 300_000 };
const THRIFTY_SHARE = 0.15;
const LOOK_AT_MOST = 9;
const LOOK_AHEAD_MS = 1000;

/** Only a first guess, from what an action is called. The search corrects it. */
export function habitOf({ habits }: Policy, name: string): Habit {
  if (Object.hasOwn(habits, name)) return habits[name] as Habit;
  if (/sell|discard|trash|remove|demolish|reset|quit|give.?up|cancel|abandon|dismiss|undo|prestige|pause/i.test(name)) {
    return 'stuck';
  }
  return /^(end|next|pass|skip|leave|swap|move)|wave|turn$/i.test(name) ? 'last' : 'normal';
}

export const priceOf = ({ cost }: ProbeAction) => Object.values(cost ?? {}).reduce((sum, amount) => sum + amount, 0);

/** How long an action holds keys down. One that does is steering, which needs a look ahead and quick turns. */
export const heldMs = ({ via }: ProbeAction) =>
  via?.reduce((sum, gesture) => sum + ('key' in gesture ? (gesture.holdMs ?? 0) : 0), 0) ?? 0;

export interface Bot {
  /** Nothing means that it would rather wait. */
  choose(rules: ProbeRules, actions: ProbeAction[], idleMs: number): ProbeAction | undefined;
}

export const idleBot: Bot = { choose: () => undefined };

/** Every kind of action is as likely as any other, however many there are of it. */
export const randomBot = (random: Random): Bot => ({
  choose(_rules, actions) {
    const name = pick(random, [...new Set(actions.map((action) => action.name))]);
    return pick(
      random,
      actions.filter((action) => action.name === name),
    );
  },
});

export class GreedyBot implements Bot {
  /** How often each kind has been chosen. */
  readonly uses = new Map<string, number>();
  /** Every kind that has been possible. */
  readonly seen = new Set<string>();
  lookAheads = 0;
  hasSteered = false;
  private readonly habits = new Map<string, Habit>();

  constructor(
    private readonly policy: Policy,
    private readonly maximise: string | undefined,
    private readonly random: Random,
  ) {}

  choose(rules: ProbeRules, actions: ProbeAction[], idleMs: number): ProbeAction | undefined {
    const state = rules.state();
    let best: ProbeAction[] = [];
    let bestRank = Infinity;
    for (const action of actions) {
      const habit = this.habitOf(action.name);
      if (RANK[habit] > bestRank || idleMs < (PATIENCE_MS[habit] ?? 0)) continue;
      const isDear = ([path, amount]: [string, number]) => amount > numberAt(state, path) * THRIFTY_SHARE;
      if (habit === 'thrifty' && Object.entries(action.cost ?? {}).some(isDear)) continue;
      if (RANK[habit] < bestRank) [best, bestRank] = [[], RANK[habit]];
      best.push(action);
    }
    // The kind used least comes first: what is seldom possible, such as a delivery or an upgrade, is what counts.
    const usesOf = ({ name }: ProbeAction) => this.uses.get(name) ?? 0;
    const fewest = best.reduce((least, action) => Math.min(least, usesOf(action)), Infinity);
    const chosen = this.byTaste(
      rules,
      this.policy.taste === 'best' ? best : best.filter((each) => usesOf(each) === fewest),
    );
    if (!chosen) return undefined;
    this.uses.set(chosen.name, usesOf(chosen) + 1);
    this.hasSteered ||= heldMs(chosen) > 0;
    return chosen;
  }

  private habitOf(name: string): Habit {
    if (!this.seen.has(name)) this.habits.set(name, habitOf(this.policy, name));
    this.seen.add(name);
    return this.habits.get(name) as Habit;
  }

  private byTaste(rules: ProbeRules, actions: ProbeAction[]): ProbeAction | undefined {
    const taste = actions.every(heldMs) ? 'best' : this.policy.taste;
    if (actions.length < 2 || taste === 'any') return pick(this.random, actions);
    const start = Math.floor(this.random() * actions.length);
    const turned = [...actions.slice(start), ...actions.slice(0, start)];
    const candidates = taste === 'best' ? turned.slice(0, LOOK_AT_MOST) : turned;
    const scores = candidates.map((action) =>
      taste === 'best' ? this.lookAhead(rules, action) : priceOf(action) * (taste === 'dearest' ? 1 : -1),
    );
    return candidates[scores.indexOf(Math.max(...scores))] ?? candidates[0];
  }

  private lookAhead(rules: ProbeRules, { name, argument }: ProbeAction): number {
    if (!canFork() || !this.maximise) return 0;
    this.lookAheads++;
    const future = fork(rules.state());
    future.act(name, argument);
    future.step(LOOK_AHEAD_MS);
    return valueAt(future.state(), KIT_OUTCOME) === 'lost' ? -Infinity : numberAt(future.state(), this.maximise);
  }
}
