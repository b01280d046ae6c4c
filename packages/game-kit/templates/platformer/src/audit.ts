import { createBody, distance, findTiles, removeWhere, solve, tileAt, type AuditReport } from './kit/index.js';
import { LEVELS } from './levels.js';
import { createHero, GRACE_MS, hasCrashed, moveHero, type Hero, type Steering } from './movement.js';

/** A player changes keys no faster than this, so a level that needs finer timing does not pass. */
const TICKS_A_MOVE = 8;
const MOVES = [-1, 0, 1].flatMap((direction) => [false, true].map((jump) => ({ direction, jump })));

/** The goals, pickups and checkpoints that no play reaches. Enemies are left out, and a platform's whole track holds. */
function outOfReach(map: string[]) {
  const left = findTiles(map, 'Goc').map(createBody);
  const terrain = { map, solid: '#', ledge: '-=|' };
  const next = (before: Hero, steering: Steering) => {
    const hero = { ...before, wishMs: steering.jump ? GRACE_MS : 0 };
    for (let tick = 0; tick < TICKS_A_MOVE; tick++) {
      moveHero(hero, steering, terrain);
      if (hasCrashed(hero, map)) return undefined;
    }
    removeWhere(left, (thing) => distance(thing, hero) < 0.8);
    return hero;
  };
  const key = ({ x, y, vx, vy, footingMs }: Hero) =>
    [x * 2, y * 2, vx / 7, vy / 8, Math.sign(footingMs)].map(Math.round).join();
  solve({ start: createHero(findTiles(map, 'S')[0]!), moves: MOVES, next, key, until: () => left.length === 0 });
  return left.map((thing) => `${tileAt(map, thing)} at column ${Math.floor(thing.x)}, row ${Math.floor(thing.y)}`);
}

export function audit(report: AuditReport): void {
  LEVELS.forEach((map, level) => {
    const lacking = ['S', 'G'].find((tile) => findTiles(map, tile).length === 0);
    const missed = lacking ? [] : outOfReach(map);
    if (lacking) report.fault(`Level ${level + 1} has no ${lacking}.`);
    if (missed.length > 0) report.fault(`In level ${level + 1} the hero cannot reach: ${missed.join('; ')} (from 0).`);
  });
}
