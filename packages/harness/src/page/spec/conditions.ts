import type { Condition, Json } from '@ninegate/contracts';
import { equal, show, valueAt } from './state.js';

export type StateCondition = Extract<Condition, { state: string }>;

export const isOnState = (condition: Condition): condition is StateCondition => 'state' in condition;

/** The comparisons alone: whether the value is shown is a matter for the screen. */
export function holdsIn(condition: StateCondition, state: Json, baseline: Json): boolean {
  const { equals, notEquals, atLeast, atMost, change, changeBy } = condition;
  const value = valueAt(state, condition.state);
  const before = change || changeBy !== undefined ? valueAt(baseline, condition.state) : undefined;
  // A count that is not there yet is zero, as for an item never owned.
  const amount =
    typeof value === 'number' ? value : Array.isArray(value) ? value.length : value === undefined ? 0 : NaN;
  const rise = amount - (Array.isArray(before) ? before.length : Number(before ?? 0));
  const changes = { up: rise > 0, down: rise < 0, any: false, none: false };
  if (change === 'any' || change === 'none') changes[change] = equal(value, before) === (change === 'none');
  return (
    (equals === undefined || equal(value, equals) || (equals === 0 && value === undefined)) &&
    (notEquals === undefined || !equal(value, notEquals)) &&
    (atLeast === undefined || amount >= atLeast) &&
    (atMost === undefined || amount <= atMost) &&
    (change === undefined || changes[change]) &&
    (changeBy === undefined || equal(rise, changeBy))
  );
}

const CHANGES = { up: 'go up', down: 'go down', any: 'change', none: 'stay the same' };

/** Completes "Expected ...". */
export function describeCondition(condition: Condition): string {
  if ('text' in condition) return `the text "${condition.text}" on screen`;
  if ('noText' in condition) return `no text "${condition.noText}" on screen`;
  if ('control' in condition) return `the control "${condition.control}" to be usable`;
  const { equals, notEquals, atLeast, atMost, change, changeBy, shown } = condition;
  const demands = [
    equals !== undefined && `be ${show(equals)}`,
    notEquals !== undefined && `differ from ${show(notEquals)}`,
    atLeast !== undefined && `be at least ${atLeast}`,
    atMost !== undefined && `be at most ${atMost}`,
    change && CHANGES[change],
    changeBy !== undefined && `change by ${changeBy}`,
    shown && 'be shown on screen',
  ];
  return `${condition.state} to ${demands.filter(Boolean).join(' and ')}`;
}
