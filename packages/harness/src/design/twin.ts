import type { Condition, Json } from '@ninegate/contracts';
import type { Fault } from '../page/spec/fault.js';

/** It expects nothing to happen, so of course it holds with no input too. */
export function testsRefusal(expect: Condition[], given: Record<string, Json> = {}): boolean {
  const isAsGiven = (condition: Extract<Condition, { state: string }>) =>
    condition.equals !== undefined && JSON.stringify(condition.equals) === JSON.stringify(given[condition.state]);
  return (
    expect.every(
      (each) =>
        'noText' in each || ('state' in each && (each.change === 'none' || each.changeBy === 0 || isAsGiven(each))),
    ) && expect.some((each) => 'state' in each)
  );
}

/** Whether the input made the difference: the twin misses an expectation, or falls short of a value that moves by itself. */
export function inputMattered(expect: Condition[], values: Json[], twin: { held: boolean[]; values: Json[] }): boolean {
  return expect.some((condition, index) => {
    if (!twin.held[index]) return true;
    if (!('state' in condition)) return false;
    const [value, without] = [values[index], twin.values[index]];
    if (typeof value !== 'number' || typeof without !== 'number') {
      return condition.change === 'any' && JSON.stringify(value) !== JSON.stringify(without);
    }
    const gain = Math.abs(value - without) < 1e-6 ? 0 : value - without;
    const wantsMore = condition.change === 'up' || condition.change === 'any' || condition.atLeast !== undefined;
    const wantsLess = condition.change === 'down' || condition.change === 'any' || condition.atMost !== undefined;
    return (wantsMore && gain > 0) || (wantsLess && gain < 0);
  });
}

export const vacuous = (what: string): Fault => ({
  code: 'vacuous',
  message: `Everything that ${what} expects also happens with no input at all, so the input is not shown to do anything.`,
  hint: 'Make the effect come from the action and not from a timer or the starting state. If it does, the scenario is too weak: dispute it.',
});
