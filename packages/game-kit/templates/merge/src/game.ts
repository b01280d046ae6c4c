import { AREAS, T } from './content.js';
import { defineGame, refillMeter } from './kit/index.js';
import { generate, merge, move, placePending, sell } from './rules/board.js';
import { deliver, firstOrder, tickOrders } from './rules/orders.js';
import { renovate, renovatedCount } from './rules/renovation.js';
import { newState, type State } from './state.js';

const refillEnergy = (state: State, ms: number) => refillMeter(state.energy, ms, T.energySeconds * 1000);

export const game = defineGame({
  state: newState,
  resources: {
    coins: { art: 'coin', name: { en: 'coins', zh: '金币' } },
    'energy.value': { art: 'energy', name: { en: 'energy', zh: '体力' } },
  },
  actions: { generate, merge, move, sell, deliver, renovate },
  begin: firstOrder,
  tick(state, ms, context) {
    refillEnergy(state, ms);
    tickOrders(state, ms, context);
    placePending(state);
  },
  offline: refillEnergy,
  on: {
    levelUp(state) {
      state.energy.value = Math.max(state.energy.value, state.energy.max);
    },
  },
  won: (state) => renovatedCount(state) === Object.keys(AREAS).length,
  score: (state) => state.earned,
  tutorial: [
    { until: 'merge', text: { en: 'Drag two equal items together', zh: '把两个相同的物品拖到一起' } },
    { until: 'deliver', text: { en: 'Tap the order to deliver it', zh: '点击订单，交给顾客' } },
    { until: 'generate', text: { en: 'Tap the generator for more', zh: '点击生成器，产出新物品' } },
  ],
});
