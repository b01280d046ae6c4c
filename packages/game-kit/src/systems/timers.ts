import { requireAmount, requirePositive } from './checks.js';

export interface Timer {
  /** Time towards the next period. */
  ms: number;
}

export const createTimer = (): Timer => ({ ms: 0 });

/** Returns how many periods ended. Eight hours cost no more than one tick. */
export function runTimer(timer: Timer, ms: number, everyMs: number): number {
  requireAmount('The time for runTimer', ms);
  requirePositive('The period of runTimer', everyMs);
  const total = timer.ms + ms;
  timer.ms = total % everyMs;
  return Math.round((total - timer.ms) / everyMs);
}

/** The time left by name, for boosts, cooldowns and limits. One is on while it is above 0. */
export type Countdowns = Record<string, number>;

/** Returns the names that ran out just now. */
export function runCountdowns(countdowns: Countdowns, ms: number): string[] {
  requireAmount('The time for runCountdowns', ms);
  const ended: string[] = [];
  for (const name in countdowns) {
    if (countdowns[name]! <= 0) continue;
    countdowns[name] = Math.max(0, countdowns[name]! - ms);
    if (countdowns[name] === 0) ended.push(name);
  }
  return ended;
}

const MAX_SLICES = 1000;

/** Cuts a long absence into whole seconds or longer, so that stages which feed each other take turns. */
export function inSlices(ms: number, run: (ms: number) => void): void {
  requireAmount('The time for inSlices', ms);
  const slice = 1000 * Math.ceil(ms / 1000 / MAX_SLICES);
  for (let left = ms; left > 0; left -= slice) run(Math.min(left, slice));
}
