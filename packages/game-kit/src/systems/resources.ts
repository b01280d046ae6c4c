import { addAt, amountAt } from '../core/paths.js';
import type { Cost } from '../core/rules.js';
import { capped, requireAmount, requirePositive } from './checks.js';

/** Adds amounts by state path: `gain(state, { coins: 5, 'stock.tea': 2 })`. */
export function gain(state: object, amounts: Cost, times = 1): void {
  for (const path in amounts) {
    const amount = amounts[path]! * times;
    requireAmount(`The gain in "${path}"`, amount);
    const held = amountAt(state, path);
    addAt(state, path, Math.min(amount, capped(Infinity) - held));
  }
}

/** Whether each state path holds at least its amount. It serves for prices and for unlocks. */
export function has(state: object, amounts: Cost = {}): boolean {
  for (const path in amounts) if (!(amountAt(state, path) >= amounts[path]!)) return false;
  return true;
}

/** Takes all of a cost or none of it. An action's own `cost` is paid by the kit; this is for wages and the like. */
export function pay(state: object, cost: Cost): boolean {
  for (const path in cost) requireAmount(`The cost in "${path}"`, cost[path]!);
  if (!has(state, cost)) return false;
  for (const path in cost) addAt(state, path, -cost[path]!);
  return true;
}

/** The price of the next `count`, where each one owned multiplies the price by `growth`. */
export function priceAt(base: number, growth: number, owned: number, count = 1): number {
  requirePositive('The growth of a price', growth);
  if (base === 0 || count === 0) return 0;
  const run = growth === 1 || count === 1 ? count : (growth ** count - 1) / (growth - 1);
  return capped(Math.round(base * growth ** owned * run));
}

/** The largest `count`, up to a million, whose `priceAt` is within `funds`. */
export function maxAffordable(base: number, growth: number, owned: number, funds: number): number {
  let count = 0;
  for (let step = 2 ** 19; step >= 1; step /= 2) {
    if (priceAt(base, growth, owned, count + step) <= funds) count += step;
  }
  return count;
}

/** Something that comes back with time, such as energy. Spend it as `{ 'energy.value': 1 }`. */
export interface Meter {
  value: number;
  max: number;
  /** Time towards the next point. */
  ms: number;
}

export const createMeter = (max: number, value = max): Meter => ({ value, max, ms: 0 });

/** One point each `everyMs`, up to `max`; a gift above it is kept. Returns the points gained. */
export function refillMeter(meter: Meter, ms: number, everyMs: number): number {
  requireAmount('The time for refillMeter', ms);
  requirePositive('The period of refillMeter', everyMs);
  const total = meter.ms + ms;
  const gained = Math.max(0, Math.min(Math.floor(total / everyMs), meter.max - meter.value));
  meter.value += gained;
  meter.ms = meter.value >= meter.max ? 0 : total % everyMs;
  return gained;
}

export const msUntilRefill = (meter: Meter, everyMs: number): number =>
  meter.value >= meter.max ? 0 : everyMs - meter.ms;
