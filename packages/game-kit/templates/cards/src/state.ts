import { JOURNEY, STARTING_DECK, T } from './content.js';
import { createDeck, createFighter, createRunMap, type Random } from './kit/index.js';

export const STATUSES = ['poison'];

export const newState = (random: Random) => ({
  phase: 'map' as 'map' | 'fight' | 'reward',
  map: createRunMap(JOURNEY, random),
  hero: createFighter(T.health, STATUSES),
  /** Every card owned. Each fight deals them into `deck`. */
  cards: [...STARTING_DECK],
  deck: createDeck([], random),
  energy: 0,
  /** The enemy of this fight, or of the last one. `move` counts its turns. */
  foe: { kind: 'spider', move: 0, ...createFighter(1, STATUSES) },
  rewards: [] as string[],
  turns: 0,
  /** Damage dealt, and ten for each stop. */
  score: 0,
});
export type State = ReturnType<typeof newState>;
