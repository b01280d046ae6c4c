import { CARDS, FOES, T, type Effects } from './content.js';
import {
  addStatus,
  createDeck,
  createFighter,
  damage,
  discardHand,
  drawCards,
  playCard,
  type Action,
  type Context,
} from './kit/index.js';
import { STATUSES, type State } from './state.js';

export type Side = 'hero' | 'foe';

export function intentOf({ foe }: State): Effects {
  const { moves } = FOES[foe.kind];
  return moves[foe.move % moves.length];
}

function hurt(state: State, side: Side, amount: number, pierce: boolean, { emit }: Context): void {
  if (amount === 0) return;
  const lost = damage(state[side], amount, { pierce });
  if (side === 'foe') state.score += lost;
  emit('hurt', { side, lost });
}

/** Cards and enemy moves share this, so a new effect is written once. */
function apply(state: State, side: Side, { attack = 0, block = 0, poison = 0 }: Effects, context: Context): void {
  const target = side === 'hero' ? 'foe' : 'hero';
  hurt(state, target, attack, false, context);
  state[side].block += block;
  addStatus(state[target], 'poison', poison);
}

function beginTurn(state: State, side: Side, context: Context): void {
  state[side].block = 0;
  hurt(state, side, addStatus(state[side], 'poison', -1), true, context);
  if (side === 'foe') return;
  state.energy = T.energy;
  drawCards(state.deck, T.handSize, context.random);
}

export function beginFight(state: State, kind: string, context: Context): void {
  state.phase = 'fight';
  state.foe = { kind, move: 0, ...createFighter(FOES[kind].hp, STATUSES) };
  state.hero.statuses = createFighter(1, STATUSES).statuses;
  state.deck = createDeck(state.cards, context.random);
  beginTurn(state, 'hero', context);
}

function endIfBeaten(state: State, { random, emit }: Context): boolean {
  if (state.foe.hp > 0) return false;
  state.phase = 'reward';
  state.rewards = random.shuffle(Object.keys(CARDS)).slice(0, T.rewardChoices);
  emit('beaten', state.foe.kind);
  return true;
}

export const play: Action<State, number> = {
  options: (state) => state.deck.hand.map((_, index) => index),
  when: (state, index) => state.phase === 'fight' && index < state.deck.hand.length,
  cost: (state, index) => ({ energy: CARDS[state.deck.hand[index]]?.energy ?? 0 }),
  run(state, index, context) {
    apply(state, 'hero', CARDS[playCard(state.deck, index)].effects, context);
    endIfBeaten(state, context);
  },
};

export const endTurn: Action<State> = {
  when: (state) => state.phase === 'fight',
  run(state, _, context) {
    state.turns++;
    discardHand(state.deck);
    beginTurn(state, 'foe', context);
    if (endIfBeaten(state, context)) return;
    apply(state, 'foe', intentOf(state), context);
    state.foe.move++;
    beginTurn(state, 'hero', context);
  },
};
