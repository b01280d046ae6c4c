import { FOES_AT, T } from './content.js';
import { beginFight, endTurn, play } from './fight.js';
import { defineGame, heal, nextStops, travelTo, type Action } from './kit/index.js';
import { newState, type State } from './state.js';

const travel: Action<State, number> = {
  options: (state) => nextStops(state.map),
  when: (state, place) => state.phase === 'map' && nextStops(state.map).includes(place),
  run(state, place, context) {
    const { kind } = travelTo(state.map, place);
    state.score += 10;
    if (kind === 'rest') context.emit('rested', heal(state.hero, T.restHealing));
    else beginFight(state, context.random.pick(FOES_AT[kind]), context);
  },
};

const pick: Action<State, number> = {
  options: (state) => state.rewards.map((_, index) => index),
  when: (state, index) => state.phase === 'reward' && index < state.rewards.length,
  run(state, index) {
    state.cards.push(state.rewards[index]);
    state.rewards = [];
    state.phase = 'map';
  },
};

export const game = defineGame({
  state: newState,
  resources: { energy: { art: 'energy', name: { en: 'energy', zh: '能量' } } },
  actions: { travel, play, endTurn, pick },
  won: (state) => state.phase !== 'fight' && nextStops(state.map).length === 0,
  lost: (state) => state.hero.hp === 0,
  score: (state) => state.score,
  tutorial: [
    { text: { en: 'Choose where to go', zh: '选择前进的路' }, point: 'stop-0', until: 'travel' },
    { text: { en: 'Tap a card to play it', zh: '点击卡牌打出' }, point: 'card-0', until: 'play' },
  ],
});
