import { GOODS, QUEUE_SLOTS, UPGRADES } from '../content.js';
import { game } from '../game.js';
import { patienceShare, ui, type Order } from '../kit/index.js';
import type { Wish } from '../state.js';

const { state } = game;

/** Each upgrade is a shadow until it is bought. */
export const stallView = () =>
  ui.scenery(
    [
      ui.art('hero', { size: 'large', bob: true }),
      ...Object.keys(UPGRADES).map((id) => ui.art(id, { size: 'large', ghost: () => !state.upgrades[id] })),
    ],
    { backdrop: 'outdoors' },
  );

function customerCard(order: Order<Wish>, index: number) {
  return ui.card(
    [
      ui.row([ui.art(order.customer, { bob: true }), ui.chip({ art: order.good, size: 'small' })], { gap: 4 }),
      ui.amount('coin', GOODS[order.good]!.price),
      ui.bar({ value: () => patienceShare(order), tone: () => (patienceShare(order) < 0.3 ? 'bad' : 'good') }),
    ],
    { name: `order-${index}`, action: game.action('serve', index) },
  );
}

export const queueView = () => ui.slots(QUEUE_SLOTS, () => state.orders.list, customerCard);
