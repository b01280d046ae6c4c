import { tunables, type Upgrade, type Words } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);

export const QUEUE_SLOTS = 3;

/** `cost` and `price` are for one. A good's id is also the name of its art. */
export const GOODS: Record<string, { name: Words; cost: number; price: number }> = {
  bun: { name: { en: 'Dumplings', zh: '饺子' }, cost: 3, price: 10 },
  tea: { name: { en: 'Tea', zh: '热茶' }, cost: 2, price: 7 },
};

export const CUSTOMERS = ['guest-1', 'guest-2'];

interface Improvement extends Upgrade {
  name: Words;
  detail: Words;
}

/** An upgrade's id is also the name of its art. */
export const UPGRADES: Record<string, Improvement> = {
  sign: {
    name: { en: 'Lantern', zh: '灯笼' },
    detail: { en: 'Customers come more often', zh: '顾客来得更勤' },
    cost: { coins: 30 },
    growth: 2,
    max: 3,
  },
  helper: {
    name: { en: 'Helper', zh: '帮手' },
    detail: { en: 'Serves customers for you', zh: '自动招待顾客' },
    cost: { coins: 60 },
    growth: 2,
    max: 2,
  },
};
