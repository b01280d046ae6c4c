import { T } from './content.js';
import { defineGame } from './kit/index.js';
import { serve } from './rules/customers.js';
import { isOver, nextDay, open, tickDay } from './rules/days.js';
import { buy, upgrade } from './rules/shop.js';
import { newState } from './state.js';

export const game = defineGame({
  state: newState,
  resources: {
    coins: { art: 'coin', name: { en: 'coins', zh: '金币' } },
    reputation: { art: 'kit:heart', name: { en: 'reputation', zh: '口碑' } },
  },
  actions: { buy, upgrade, open, serve, nextDay },
  tick: tickDay,
  won: (state) => isOver(state) && state.earned >= T.targetEarnings,
  lost: (state) => isOver(state) || state.reputation === 0,
  score: (state) => state.earned,
  tutorial: [
    { until: 'buy', text: { en: 'Buy some stock', zh: '先进一些货' } },
    { until: 'open', text: { en: 'Now open the stall', zh: '开张吧' } },
    { until: 'serve', text: { en: 'Tap a customer to serve them', zh: '点击顾客，送上他们要的' } },
  ],
});
