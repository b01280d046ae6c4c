import { beginWave, isBreak, isClear, runBattle } from './battle.js';
import { PLOTS, T, TOWERS, WAVES } from './content.js';
import { defineGame, type Action } from './kit/index.js';
import { newState, type State, type Tower } from './state.js';

const plots = PLOTS.map((_, plot) => plot);
const builds = plots.flatMap((plot) => Object.keys(TOWERS).map((kind) => ({ plot, kind })));

export const nextPrice = (tower: Tower | null): number | undefined =>
  tower ? TOWERS[tower.kind].prices[tower.level] : undefined;

export function refundFor({ kind, level }: Tower): number {
  const spent = TOWERS[kind].prices.slice(0, level).reduce((sum, price) => sum + price, 0);
  return Math.floor(spent * T.refundShare);
}

const build: Action<State, { plot: number; kind: string }> = {
  options: () => builds,
  when: (state, { plot }) => state.towers[plot] === null,
  cost: (_state, { kind }) => ({ coins: TOWERS[kind].prices[0] }),
  run(state, { plot, kind }) {
    state.towers[plot] = { kind, level: 1, reloadMs: 0 };
  },
};

const upgrade: Action<State, number> = {
  options: () => plots,
  when: (state, plot) => nextPrice(state.towers[plot]) !== undefined,
  cost: (state, plot) => ({ coins: nextPrice(state.towers[plot]) ?? 0 }),
  run(state, plot) {
    state.towers[plot]!.level++;
  },
};

const sell: Action<State, number> = {
  options: () => plots,
  when: (state, plot) => state.towers[plot] !== null,
  run(state, plot) {
    state.coins += refundFor(state.towers[plot]!);
    state.towers[plot] = null;
  },
};

const sendWave: Action<State> = {
  when: (state) => isBreak(state) || { en: 'Beat this wave first', zh: '先击退这一波' },
  run: (state, _, context) => beginWave(state, context),
};

const toggleSpeed: Action<State> = {
  run(state) {
    state.speed = state.speed === 1 ? 2 : 1;
  },
};

export const game = defineGame({
  state: newState,
  resources: {
    coins: { art: 'coin', name: { en: 'coins', zh: '金币' } },
    lives: { art: 'life', name: { en: 'lives', zh: '生命' } },
  },
  actions: { build, upgrade, sell, sendWave, toggleSpeed },
  tickMs: 50,
  tick(state, ms, context) {
    // More ticks rather than longer ones, so that speed never changes the outcome.
    for (let pass = 0; pass < state.speed; pass++) runBattle(state, ms, context);
  },
  won: (state) => state.lives > 0 && state.waves.number === WAVES.length && isClear(state),
  lost: (state) => state.lives === 0,
  score: (state) => state.score,
  tutorial: [{ text: { en: 'Tap a plot to build a tower', zh: '点击空地建造防御塔' }, until: 'build' }],
});
