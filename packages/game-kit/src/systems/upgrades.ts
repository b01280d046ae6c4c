import type { Action, Context, Cost } from '../core/rules.js';
import type { Words } from '../core/words.js';
import { lookUp, zeroFor } from './checks.js';
import { countOf } from './inventory.js';
import { has, priceAt } from './resources.js';

/** Anything bought in levels: an upgrade, a worker, a renovation. */
export interface Upgrade {
  /** The first level's price, or a price for each level, which then also sets `max`. */
  cost: Cost | readonly Cost[];
  /** Each level multiplies a single `cost` by this. */
  growth?: number;
  /** Unless set: no limit with `growth`, and otherwise one level. */
  max?: number;
  /** What the state must hold before it can be bought: `{ 'progress.level': 3 }`. */
  needs?: Cost;
  /** Said to a player who tries too soon. */
  locked?: Words;
}

export type UpgradeLevels = Record<string, number>;

const isList = (cost: Upgrade['cost']): cost is readonly Cost[] => Array.isArray(cost);

export const createUpgrades = (upgrades: Readonly<Record<string, Upgrade>>): UpgradeLevels =>
  zeroFor(Object.keys(upgrades));

export const maxLevel = ({ cost, growth, max }: Upgrade): number =>
  isList(cost) ? Math.min(cost.length, max ?? Infinity) : (max ?? (growth === undefined ? 1 : Infinity));

/** The price of the level after `level`; nothing at the top. */
export function upgradeCost(upgrade: Upgrade, level: number): Cost {
  const { cost, growth = 1 } = upgrade;
  if (level >= maxLevel(upgrade)) return {};
  if (isList(cost)) return cost[level]!;
  const price: Cost = {};
  for (const path in cost) price[path] = priceAt(cost[path]!, growth, level);
  return price;
}

/** The whole action that buys one level. Its argument is the upgrade's id. */
export function upgradeAction<State extends object>(
  upgrades: Readonly<Record<string, Upgrade>>,
  levelsIn: (state: State) => UpgradeLevels,
  bought?: (state: State, id: string, context: Context) => void,
): Action<State, string> {
  const ids = Object.keys(upgrades);
  return {
    options: () => ids,
    when(state, id) {
      const upgrade = lookUp('upgrade', upgrades, id);
      if (countOf(levelsIn(state), id) >= maxLevel(upgrade)) return { en: 'Already at its best', zh: '已经满级' };
      return has(state, upgrade.needs) || (upgrade.locked ?? { en: 'Not unlocked yet', zh: '尚未解锁' });
    },
    cost: (state, id) => upgradeCost(lookUp('upgrade', upgrades, id), countOf(levelsIn(state), id)),
    run(state, id, context) {
      levelsIn(state)[id] = countOf(levelsIn(state), id) + 1;
      bought?.(state, id, context);
    },
  };
}

/** Adds to `unlocked` each id whose needs the state now meets, and returns those. They stay unlocked for good. */
export function unlockReached(
  state: object,
  unlocked: string[],
  table: Readonly<Record<string, { needs?: Cost }>>,
): string[] {
  const reached = Object.keys(table).filter((id) => !unlocked.includes(id) && has(state, table[id]!.needs));
  unlocked.push(...reached);
  return reached;
}
