import {
  defineGame,
  distance,
  moveToward,
  nearest,
  removeWhere,
  runCountdowns,
  runTimer,
  type Action,
  type Context,
  type Point,
} from './kit/index.js';
import { ARENA, newState, T, type State } from './state.js';

export const STEER_MS = 200;
const TOUCHING = 70;
const SHIELD_MS = 1500;
const MOST_ENEMIES = 12;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const inside = (value: number, size: number) => Math.min(size - TOUCHING, Math.max(TOUCHING, value));

function pointAround({ x, y }: Point, radius: number, angle: number): Point {
  return { x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius };
}

const steer: Action<State, Point> = {
  options: () => Object.values(ARROWS),
  via: (_state, heading) =>
    Object.keys(ARROWS)
      .filter((key) => ARROWS[key] === heading)
      .map((key) => ({ key, holdMs: STEER_MS })),
  run(state, { x, y }) {
    state.heading = { x, y };
    state.countdowns.steer = x === 0 && y === 0 ? 0 : STEER_MS;
  },
};

const fire: Action<State> = {
  when: (state) => state.countdowns.reload === 0,
  run(state, _, { emit }) {
    const target = nearest(state.enemies, state.hero, T.range);
    state.countdowns.reload = T.reloadSeconds * 1000;
    state.kills += removeWhere(state.enemies, (enemy) => enemy === target).length;
    emit('shot', target ?? pointAround(state.hero, T.range, state.hero.angle));
  },
};

function fly(state: State, ms: number, { random, emit }: Context): void {
  const { hero, heading } = state;
  if (state.countdowns.steer > 0) {
    hero.x = inside(hero.x + (heading.x * T.heroSpeed * ms) / 1000, ARENA.x);
    hero.y = inside(hero.y + (heading.y * T.heroSpeed * ms) / 1000, ARENA.y);
    hero.angle = Math.atan2(heading.y, heading.x);
  }
  if (distance(hero, state.gem) < TOUCHING) {
    state.gems++;
    // Somewhere towards the middle, so that it is always inside the arena.
    const inward = Math.atan2(ARENA.y / 2 - hero.y, ARENA.x / 2 - hero.x);
    state.gem = pointAround(hero, random.int(280, 480), inward + random.next() * 2 - 1);
    emit('collected');
  }
  state.progress = state.gems + 1 - distance(hero, state.gem) / (ARENA.x + ARENA.y);
}

function chase(state: State, ms: number, { random, emit }: Context): void {
  const { hero, enemies, countdowns } = state;
  if (runTimer(state.spawn, ms, T.spawnSeconds * 1000) > 0 && enemies.length < MOST_ENEMIES) {
    enemies.push(pointAround(hero, 750, random.next() * Math.PI * 2));
  }
  for (const enemy of enemies) moveToward(enemy, hero, (T.enemySpeed * ms) / 1000);
  const crashed = removeWhere(enemies, (enemy) => distance(enemy, hero) < TOUCHING);
  if (crashed.length === 0 || countdowns.shield > 0) return;
  state.lives--;
  countdowns.shield = SHIELD_MS;
  emit('hurt');
}

export const game = defineGame({
  state: newState,
  resources: {
    gems: { art: 'gem', name: { en: 'gems', zh: '宝石' } },
    lives: { art: 'life', name: { en: 'lives', zh: '生命' } },
  },
  actions: { steer, fire },
  tickMs: 20,
  tick(state, ms, context) {
    fly(state, ms, context);
    chase(state, ms, context);
    runCountdowns(state.countdowns, ms);
  },
  won: (state) => state.gems >= T.gemsToWin,
  lost: (state) => state.lives <= 0,
  score: (state) => state.gems * 100 + state.kills * 10,
  tutorial: [
    {
      text: { en: 'Drag, or use the arrow keys, to reach the gem', zh: '拖动屏幕或按方向键，飞向宝石' },
      until: 'collected',
    },
  ],
});
