import type { Json, ProbeAction, ProbeRules } from '@ninegate/contracts';
import type { Fault } from './fault.js';
import { describeAction } from './player.js';
import { priceOf } from './policy.js';
import { copy, differences, fork, numberAt, show } from './state.js';

/** A loop that pays this many times over, with no time passing, pays for ever. */
const ROUNDS = 60;
const MAX_PAIRS = 12;
/** Tapping for coins is a game; collecting one reward again and again is not. */
const ONE_OFF = /claim|collect|reward|bonus|daily|gift|deliver|serve|fulfil|cash|sell|refund|redeem|harvest|complete/i;

const onePerKind = (actions: ProbeAction[]) => [...new Map(actions.map((action) => [action.name, action])).values()];

/** The same action if it is still offered, or else another of its kind. */
function repeat(rules: ProbeRules, action: ProbeAction): boolean {
  const kind = rules.actions().filter(({ name }) => name === action.name);
  const next = kind.find((each) => describeAction(each) === describeAction(action)) ?? kind[0];
  return !!next && rules.act(next.name, next.argument);
}

/** The currency that the loop still raises in its last rounds, if it can go on and uses nothing up. */
function profitOf(state: Json, loop: ProbeAction[], currencies: string[]): { path: string; each: number } | undefined {
  const rules = fork(state);
  let halfway = state;
  for (let round = 1; round <= ROUNDS; round++) {
    if (!loop.every((action) => repeat(rules, action))) return undefined;
    if (round === ROUNDS / 2) halfway = copy(rules.state());
  }
  const gainIn = (path: string) => numberAt(rules.state(), path) - numberAt(halfway, path);
  const path = currencies.find((each) => gainIn(each) > 1e-9);
  const usesUp = differences(halfway, rules.state()).some((each) => gainIn(each) < 0 && !/seed|random/i.test(each));
  return path && !usesUp ? { path, each: gainIn(path) / (ROUNDS / 2) } : undefined;
}

/** Looks, from one state, for a reward that never runs out and for a purchase that can be sold at a profit. */
export function findFreeMoney(state: Json, currencies: string[]): Fault | undefined {
  const fault = (loop: ProbeAction[], hint: string): Fault | undefined => {
    const profit = profitOf(state, loop, currencies);
    const actions = loop.map((action) => `"${describeAction(action)}"`).join(' and then ');
    const message = `Doing ${actions} gains ${show(profit?.each)} ${profit?.path} each time, and can be repeated for ever with no time passing.`;
    return profit && { code: 'free-money', message, hint };
  };
  const actions = onePerKind(fork(state).actions());

  for (const action of actions.filter((each) => priceOf(each) > 0 || ONE_OFF.test(each.name))) {
    const found = fault([action], 'Take the price, remove what was handed in, or mark the reward as taken.');
    if (found) return found;
  }
  let pairs = 0;
  for (const purchase of actions.filter((action) => priceOf(action) > 0)) {
    const rules = fork(state);
    rules.act(purchase.name, purchase.argument);
    for (const sale of onePerKind(rules.actions()).filter(({ name }) => name !== purchase.name)) {
      if (++pairs > MAX_PAIRS * actions.length || profitOf(rules.state(), [sale], currencies)) continue;
      const found = fault([purchase, sale], 'Selling must return less than buying costs.');
      if (found) return found;
    }
  }
  return undefined;
}
