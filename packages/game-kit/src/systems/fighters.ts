import { requireAmount, zeroFor } from './checks.js';
import { countOf } from './inventory.js';

export interface Fighter {
  hp: number;
  maxHp: number;
  block: number;
  /** Stacks by name, such as poison. */
  statuses: Record<string, number>;
}

/** Naming the statuses makes their state paths readable from the start. */
export const createFighter = (maxHp: number, statuses: readonly string[] = []): Fighter => ({
  hp: maxHp,
  maxHp,
  block: 0,
  statuses: zeroFor(statuses),
});

/** Block takes the damage first, unless it pierces. Returns the health lost. */
export function damage(fighter: Fighter, amount: number, { pierce = false } = {}): number {
  requireAmount('The damage', amount);
  const blocked = pierce ? 0 : Math.min(fighter.block, amount);
  const lost = Math.min(fighter.hp, amount - blocked);
  fighter.block -= blocked;
  fighter.hp -= lost;
  return lost;
}

/** Returns the health gained. */
export function heal(fighter: Fighter, amount: number): number {
  requireAmount('The healing', amount);
  const gained = Math.max(0, Math.min(amount, fighter.maxHp - fighter.hp));
  fighter.hp += gained;
  return gained;
}

/** Adds stacks, or with a negative number takes them away, down to 0. Returns the stacks held before. */
export function addStatus(fighter: Fighter, status: string, stacks: number): number {
  requireAmount(`The change in "${status}"`, Math.abs(stacks));
  const before = countOf(fighter.statuses, status);
  fighter.statuses[status] = Math.max(0, before + stacks);
  return before;
}
