import { CUSTOMERS, GOODS, QUEUE_SLOTS, T } from '../content.js';
import { hasItems, runOrders, runTimer, serveOrder, takeItems, type Action, type Context } from '../kit/index.js';
import type { State } from '../state.js';

const SOLD_OUT = { en: 'Sold out. Buy more stock.', zh: '卖完了，快去进货' };

export const serve: Action<State, number> = {
  options: (state) => [...state.orders.list.keys()],
  when(state, index) {
    const order = state.orders.list[index];
    return !!order && (hasItems(state.stock, [order.good]) || SOLD_OUT);
  },
  run(state, index, { emit }) {
    const { good } = serveOrder(state.orders, index);
    const { price } = GOODS[good]!;
    takeItems(state.stock, [good]);
    state.coins += price;
    state.earned += price;
    state.ledger.sales += price;
    state.ledger.served++;
    emit('sold', { index, price });
  },
};

export function tickCustomers(state: State, ms: number, context: Context): void {
  const { random, emit } = context;
  const { left } = runOrders(state.orders, ms, {
    slots: QUEUE_SLOTS,
    everyMs: (T.arrivalSeconds * 1000) / (1 + 0.25 * state.upgrades.sign!),
    create: () => ({
      customer: random.pick(CUSTOMERS),
      good: random.pick(Object.keys(GOODS)),
      patienceMs: T.patienceSeconds * 1000,
    }),
  });
  for (const order of left) {
    state.reputation = Math.max(0, state.reputation - 1);
    state.ledger.missed++;
    emit('customerLeft', order);
  }

  if (runTimer(state.helperTimer, ms * state.upgrades.helper!, T.helperSeconds * 1000) > 0) {
    const index = state.orders.list.findIndex((order) => hasItems(state.stock, [order.good]));
    if (index >= 0) serve.run(state, index, context);
  }
}
