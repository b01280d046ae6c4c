import { UPGRADES } from './content.js';
import { fx, type Reactions } from './kit/index.js';

export const reactions: Reactions = {
  sold: ({ index, price }: { index: number; price: number }) => fx.float(`+${price}`, `order-${index}`),
  upgrade: (id: string) => fx.celebrate(UPGRADES[id]!.name, id),
  closed: () => fx.sound('levelUp'),
  customerLeft() {
    fx.toast({ en: 'A customer got tired of waiting', zh: '顾客等太久，生气地走了' });
    fx.sound('error');
    fx.shake();
  },
};
