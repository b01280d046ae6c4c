import { ACHIEVEMENTS, T, UPGRADES } from './content.js';
import {
  claimAllDone,
  countBest,
  countFor,
  createQuestLog,
  createTimer,
  createUpgrades,
  defineGame,
  gain,
  runTimer,
  upgradeAction,
  type Action,
} from './kit/index.js';

const SHORTEST_REPORTED_ABSENCE_MS = 60_000;

const newState = () => ({
  coins: 0,
  earned: 0,
  /** Earned while away, and not yet collected. */
  awayCoins: 0,
  upgrades: createUpgrades(UPGRADES),
  payday: createTimer(),
  achievements: createQuestLog(ACHIEVEMENTS),
});
export type State = ReturnType<typeof newState>;

const total = (state: State, effect: 'perTap' | 'perSecond') =>
  Object.entries(UPGRADES).reduce((sum, [id, upgrade]) => sum + (upgrade[effect] ?? 0) * state.upgrades[id], 0);

export const perTap = (state: State) => T.tapGain + total(state, 'perTap');
export const perSecond = (state: State) => total(state, 'perSecond');

function earn(state: State, amount: number): void {
  gain(state, { coins: amount, earned: amount });
  countBest(state.achievements, 'earned', state.earned);
}

const gather: Action<State> = {
  run(state) {
    earn(state, perTap(state));
    countFor(state.achievements, 'gather');
  },
};

const collect: Action<State> = {
  when: (state) => state.awayCoins > 0,
  run(state) {
    earn(state, state.awayCoins);
    state.awayCoins = 0;
  },
};

export const game = defineGame({
  state: newState,
  resources: { coins: { art: 'coin', name: { en: 'coins', zh: '铜钱' } } },
  actions: { gather, collect, buy: upgradeAction<State>(UPGRADES, (state) => state.upgrades) },
  tickMs: 250,
  tick(state, ms, { emit }) {
    earn(state, perSecond(state) * runTimer(state.payday, ms, 1000));
    for (const id of claimAllDone(state, state.achievements, ACHIEVEMENTS)) emit('achieved', id);
  },
  offline(state, ms) {
    const amount = Math.floor(perSecond(state) * (ms / 1000) * T.offlineShare);
    if (ms < SHORTEST_REPORTED_ABSENCE_MS) earn(state, amount);
    else gain(state, { awayCoins: amount });
  },
  won: (state) => state.earned >= T.goal,
  score: (state) => state.earned,
  tutorial: [
    {
      text: { en: 'Tap the bamboo to earn coins', zh: '点击竹子赚铜钱' },
      point: 'gather',
      until: (state) => state.earned >= 15,
    },
    { text: { en: 'Hire someone to work for you', zh: '雇个人替你干活' }, point: 'buy-worker', until: 'buy' },
  ],
});
