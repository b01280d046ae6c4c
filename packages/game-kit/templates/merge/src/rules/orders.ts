import { CHAINS, CUSTOMERS, GENERATORS, LEVELS, ORDER_SLOTS, T } from '../content.js';
import {
  addOrder,
  gainXp,
  gridHas,
  runOrders,
  serveOrder,
  takeFromGrid,
  tierOf,
  type Action,
  type Context,
  type Random,
} from '../kit/index.js';
import type { State } from '../state.js';
import { isGenerator } from './board.js';
import { renovatedCount } from './renovation.js';

const MISSING = { en: 'Merge what the customer wants first', zh: '先合成顾客想要的物品' };

function wishFor(state: State, items: string[], random: Random) {
  const queued = (id: string) => state.orders.list.some((order) => order.customer === id);
  const customer = random.weighted(CUSTOMERS, (id) => (queued(id) ? 1 : 100));
  const effort = items.reduce((sum, item) => sum + 2 ** (tierOf(CHAINS, item) - 1), 0);
  const patienceMs = T.patienceSeconds * 1000;
  return { customer, items, coins: effort * T.orderCoins, xp: effort * T.orderXp, patienceMs };
}

/** Only what the generators on the board can lead to. */
function newWish(state: State, random: Random) {
  const generators = state.board.cells.filter(isGenerator);
  if (generators.length === 0) return undefined;
  const chain = CHAINS[GENERATORS[random.pick(generators)!]!]!;
  const topTier = Math.min(chain.length, 3 + renovatedCount(state));
  return wishFor(state, [chain[random.int(2, topTier) - 1]!], random);
}

/** The tutorial's first merge fills the first order. */
export function firstOrder(state: State, { random }: Context): void {
  addOrder(state.orders, wishFor(state, [Object.values(CHAINS)[0]![1]!], random));
}

export function tickOrders(state: State, ms: number, { random, emit }: Context): void {
  const arrivals = { slots: ORDER_SLOTS, everyMs: T.arrivalSeconds * 1000, create: () => newWish(state, random) };
  for (const order of runOrders(state.orders, ms, arrivals).left) emit('customerLeft', order);
}

export const deliver: Action<State, number> = {
  options: (state) => [...state.orders.list.keys()],
  when(state, index) {
    const order = state.orders.list[index];
    return !!order && (gridHas(state.board, order.items) || MISSING);
  },
  run(state, index, { emit }) {
    const order = serveOrder(state.orders, index);
    takeFromGrid(state.board, order.items);
    state.coins += order.coins;
    state.earned += order.coins;
    for (const level of gainXp(state.progress, order.xp, LEVELS)) emit('levelUp', level);
  },
};
