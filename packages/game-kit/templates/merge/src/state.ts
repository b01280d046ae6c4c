import { AREAS, COLUMNS, ROWS, START_CELLS, T } from './content.js';
import { createGrid, createMeter, createOrders, createProgress, createUpgrades } from './kit/index.js';

export interface Wish {
  customer: string;
  items: string[];
  coins: number;
  xp: number;
}

export const newState = () => ({
  coins: 0,
  /** All the coins that orders have paid. */
  earned: 0,
  energy: createMeter(T.maxEnergy),
  progress: createProgress(),
  board: createGrid(COLUMNS, ROWS, START_CELLS),
  /** Unlocked generators that wait for a free cell. */
  pending: [] as string[],
  orders: createOrders<Wish>(),
  /** 1 once renovated. */
  areas: createUpgrades(AREAS),
});

export type State = ReturnType<typeof newState>;
