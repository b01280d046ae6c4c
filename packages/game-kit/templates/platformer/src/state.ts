import { createBody, findTiles, type LevelRecord } from './kit/index.js';
import { LEVELS } from './levels.js';
import { createHero } from './movement.js';
import { T } from './tuning.js';

/** A fresh try at a level. The map is in the state, so that a scenario can give a room of its own. */
export function attempt(level: number) {
  const map = LEVELS[level]!;
  const checkpoint = findTiles(map, 'S')[0]!;
  return {
    phase: 'play' as 'select' | 'play' | 'cleared' | 'failed' | 'finished',
    level,
    map,
    hero: createHero(checkpoint),
    checkpoint,
    enemies: findTiles(map, 'e').map((tile) => ({ ...createBody(tile), vx: -T.enemySpeed })),
    pickups: findTiles(map, 'o').map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 })),
    found: 0,
    hearts: T.hearts,
    timeMs: 0,
    /** The time left of each held button, and of safety after a hit. */
    countdowns: { left: 0, right: 0, jump: 0, shield: 0 },
  };
}

export const newState = () => ({ ...attempt(0), records: [] as LevelRecord[], stars: 0 });
export type State = ReturnType<typeof newState>;
