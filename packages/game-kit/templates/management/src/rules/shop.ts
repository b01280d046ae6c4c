import { GOODS, T, UPGRADES } from '../content.js';
import { addItems, upgradeAction, type Action } from '../kit/index.js';
import type { State } from '../state.js';

const packPrice = (good: string) => GOODS[good]!.cost * T.packSize;

export const buy: Action<State, string> = {
  // Bots restock only what has run out.
  options: (state) => Object.keys(GOODS).filter((good) => !state.stock[good]),
  when: (state) => state.phase !== 'ledger',
  cost: (_state, good) => ({ coins: packPrice(good) }),
  run(state, good) {
    addItems(state.stock, { [good]: T.packSize });
    state.ledger.spent += packPrice(good);
  },
};

export const upgrade = upgradeAction<State>(UPGRADES, (state) => state.upgrades);
