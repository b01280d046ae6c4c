import { ORDER_SLOTS } from '../content.js';
import { game } from '../game.js';
import { gridHas, patienceShare, ui, type Order } from '../kit/index.js';
import type { Wish } from '../state.js';

const { state } = game;

function orderCard(order: Order<Wish>, index: number) {
  const wanted = (item: string) =>
    ui.chip({ art: item, size: 'small', tone: () => (gridHas(state.board, [item]) ? 'good' : undefined) });
  return ui.card(
    [
      ui.row([ui.art(order.customer, { bob: true }), ...order.items.map(wanted)], { gap: 4 }),
      ui.row([ui.amount('coin', order.coins), ui.amount('kit:star', order.xp)]),
      ui.bar({ value: () => patienceShare(order), tone: () => (patienceShare(order) < 0.25 ? 'bad' : 'good') }),
    ],
    { name: `order-${index}`, action: game.action('deliver', index) },
  );
}

export const ordersView = () => ui.slots(ORDER_SLOTS, () => state.orders.list, orderCard, { height: 190 });
