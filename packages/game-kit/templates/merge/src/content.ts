import { tunables, type Chains, type Upgrade, type Words } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);

export const COLUMNS = 5;
export const ROWS = 6;
export const ORDER_SLOTS = 3;

/** An item's id is also the name of its art. */
export const CHAINS: Chains = {
  plant: ['plant-1', 'plant-2', 'plant-3', 'plant-4'],
};

/** The chain that each generator feeds. */
export const GENERATORS: Record<string, string> = { basket: 'plant' };

export const START_CELLS = { 11: 'plant-1', 13: 'plant-1', 17: 'basket' };

export const NAMES: Record<string, Words> = {
  basket: { en: 'Seed basket', zh: '种子篮' },
  'plant-1': { en: 'Sprout', zh: '嫩芽' },
  'plant-2': { en: 'Herb', zh: '香草' },
  'plant-3': { en: 'Tulip', zh: '郁金香' },
  'plant-4': { en: 'Bouquet', zh: '花束' },
};

export const CUSTOMERS = ['guest-1', 'guest-2'];

/** The experience that it takes to leave each level. */
export const LEVELS = [12, 30];

export interface Area extends Upgrade {
  name: Words;
  detail: Words;
  /** Joins the board once the area is renovated. */
  generator?: string;
}

/** An area's id is also the name of its art. */
export const AREAS: Record<string, Area> = {
  bench: {
    name: { en: 'Potting bench', zh: '花架' },
    detail: { en: 'Customers order finer plants', zh: '顾客会订更好的花' },
    cost: { coins: 30 },
  },
  pond: {
    name: { en: 'Fountain', zh: '喷泉' },
    detail: { en: 'The finishing touch', zh: '花园的点睛之笔' },
    cost: { coins: 100 },
    needs: { 'progress.level': 2 },
    locked: { en: 'Opens at level 2', zh: '2 级开放' },
  },
};
