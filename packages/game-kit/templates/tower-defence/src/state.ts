import { PLOTS, T } from './content.js';
import { createWaves, type Point } from './kit/index.js';

export interface Tower {
  kind: string;
  /** From 1. */
  level: number;
  reloadMs: number;
}

export interface Enemy extends Point {
  kind: string;
  hp: number;
  maxHp: number;
  /** Along the road. */
  travelled: number;
}

export const newState = () => ({
  coins: T.startCoins,
  lives: T.lives,
  /** Damage dealt in all. */
  score: 0,
  speed: 1,
  breakMs: T.breakSeconds * 1000,
  waves: createWaves(),
  /** By plot. */
  towers: PLOTS.map((): Tower | null => null),
  enemies: [] as Enemy[],
});
export type State = ReturnType<typeof newState>;
