import { GOODS, T, UPGRADES } from './content.js';
import { createInventory, createOrders, createTimer, createUpgrades } from './kit/index.js';

export interface Wish {
  customer: string;
  good: string;
}

export const newLedger = () => ({ sales: 0, spent: 0, served: 0, missed: 0 });

export const newState = () => ({
  coins: T.startCoins,
  /** All takings so far. */
  earned: 0,
  reputation: T.reputation,
  day: 1,
  /** The day's clock runs only while the shop is open. */
  phase: 'prepare' as 'prepare' | 'open' | 'ledger',
  openMs: 0,
  stock: createInventory(Object.keys(GOODS)),
  orders: createOrders<Wish>(),
  upgrades: createUpgrades(UPGRADES),
  helperTimer: createTimer(),
  /** Today's. */
  ledger: newLedger(),
});

export type State = ReturnType<typeof newState>;
