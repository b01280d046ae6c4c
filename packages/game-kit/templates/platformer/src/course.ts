import {
  distance,
  moveBody,
  recordLevel,
  removeWhere,
  runCountdowns,
  samePlace,
  tileAt,
  totalStars,
  type Body,
  type Context,
} from './kit/index.js';
import { createHero, hasCrashed, moveHero, platformsAt } from './movement.js';
import type { State } from './state.js';
import { T } from './tuning.js';

const SHIELD_MS = 1500;
const ENEMY_SIZE = { x: 0.8, y: 0.8 };

function hurt(state: State, { emit }: Context): void {
  if (state.countdowns.shield > 0) return;
  state.countdowns.shield = SHIELD_MS;
  if (--state.hearts <= 0) state.phase = 'failed';
  emit('hurt');
}

/** Walks, and turns at a wall, an edge or spikes. */
function patrol(enemy: Body, map: string[], ms: number): void {
  const heading = Math.sign(enemy.vx);
  enemy.vy += (T.gravity * ms) / 1000;
  moveBody(enemy, ENEMY_SIZE, ms, { map, solid: '#^', ledge: '-' });
  const atEdge = enemy.ground && !'#-'.includes(tileAt(map, { x: enemy.x + heading * 0.4, y: enemy.y + 1 }));
  if (enemy.wall || atEdge) enemy.vx = -heading * T.enemySpeed;
}

function meetEnemies(state: State, ms: number, context: Context): void {
  const { hero } = state;
  for (const enemy of state.enemies) patrol(enemy, state.map, ms);
  const enemy = state.enemies.find((one) => distance(one, hero) < 0.75);
  if (!enemy) return;
  if (hero.vy <= 0 || hero.y > enemy.y - 0.2) return hurt(state, context);
  removeWhere(state.enemies, (one) => one === enemy);
  hero.vy = -T.jumpSpeed * 0.75;
  context.emit('stomped');
}

function meetTiles(state: State, context: Context): void {
  const { hero, map } = state;
  const tile = { x: Math.floor(hero.x), y: Math.floor(hero.y) };
  // A checkpoint counts from above too, so that it cannot be jumped over.
  const flag = { x: tile.x, y: map.findIndex((row, y) => y >= tile.y && y < tile.y + 5 && row[tile.x] === 'c') };
  if (flag.y >= 0 && !samePlace(flag, state.checkpoint)) {
    state.checkpoint = flag;
    context.emit('checkpoint');
  }
  if (hasCrashed(hero, map)) {
    hurt(state, context);
    Object.assign(hero, createHero(state.checkpoint));
  } else if (tileAt(map, tile) === 'G') {
    state.phase = 'cleared';
    recordLevel(state.records, state.level, { stars: state.found, best: state.timeMs });
    state.stars = totalStars(state.records);
    context.emit('cleared');
  }
}

/** One tick of a level in play. */
export function runCourse(state: State, ms: number, context: Context): void {
  if (state.phase !== 'play') return;
  const { hero, map, countdowns } = state;
  state.timeMs += ms;
  const steering = { direction: Math.sign(countdowns.right) - Math.sign(countdowns.left), jump: countdowns.jump > 0 };
  const event = moveHero(hero, steering, { map, solid: '#', ledge: '-', platforms: platformsAt(map, state.timeMs) });
  if (event) context.emit(event);
  for (const pickup of removeWhere(state.pickups, (one) => distance(one, hero) < 0.9)) {
    state.found++;
    context.emit('collected', pickup);
  }
  meetEnemies(state, ms, context);
  meetTiles(state, context);
  runCountdowns(countdowns, ms);
}
