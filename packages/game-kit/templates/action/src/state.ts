import { createTimer, tunables, type Point } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);
export const ARENA = { x: 1600, y: 1600 };

export const newState = () => ({
  hero: { x: ARENA.x / 2, y: ARENA.y / 2, angle: -Math.PI / 2 },
  /** Where the player is steering. It lapses unless renewed, as a key that is let go does. */
  heading: { x: 0, y: 0 },
  /** Time left, by name. */
  countdowns: { steer: 0, reload: 0, shield: 0 },
  lives: T.lives,
  gems: 0,
  kills: 0,
  /** Gems, and a fraction for being near the next one: the slope that bots climb. */
  progress: 0,
  gem: { x: ARENA.x / 2 + 220, y: ARENA.y / 2 - 160 },
  enemies: [] as Point[],
  spawn: createTimer(),
});
export type State = ReturnType<typeof newState>;
