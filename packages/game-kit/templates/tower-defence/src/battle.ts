import { ENEMIES, PLOTS, ROAD, T, TOWERS, WAVES } from './content.js';
import { pointAlong, removeWhere, routeLength, runWave, startWave, withinRange, type Context } from './kit/index.js';
import type { Enemy, State, Tower } from './state.js';

export interface Shot {
  plot: number;
  art: string;
  target: Enemy;
}

const ROAD_LENGTH = routeLength(ROAD);

export const isClear = (state: State) => state.enemies.length === 0 && state.waves.pending.length === 0;
export const isBreak = (state: State) => isClear(state) && state.waves.number < WAVES.length;
export const damageOf = ({ kind, level }: Tower) => Math.round(TOWERS[kind].damage * T.damageGrowth ** (level - 1));

export function beginWave(state: State, { emit }: Context): void {
  startWave(state.waves, WAVES[state.waves.number]);
  state.breakMs = T.breakSeconds * 1000;
  emit('wave', state.waves.number);
}

function march(state: State, ms: number, { emit }: Context): void {
  for (const kind of runWave(state.waves, ms)) {
    const hp = Math.round(ENEMIES[kind].hp * T.healthGrowth ** (state.waves.number - 1));
    state.enemies.push({ kind, hp, maxHp: hp, travelled: 0, ...ROAD[0] });
  }
  for (const enemy of state.enemies) {
    enemy.travelled += (ENEMIES[enemy.kind].speed * ms) / 1000;
    Object.assign(enemy, pointAlong(ROAD, enemy.travelled));
  }
  for (const enemy of removeWhere(state.enemies, ({ travelled }) => travelled >= ROAD_LENGTH)) {
    state.lives = Math.max(0, state.lives - 1);
    emit('leaked', enemy);
  }
}

function fire(state: State, tower: Tower, plot: number, { emit }: Context): void {
  const { range, splash, reloadMs, shotArt } = TOWERS[tower.kind];
  const [target] = withinRange(state.enemies, PLOTS[plot], range).sort((a, b) => b.travelled - a.travelled);
  if (!target) return;
  tower.reloadMs = reloadMs;
  for (const enemy of withinRange(state.enemies, target, splash)) {
    const dealt = Math.min(enemy.hp, damageOf(tower));
    enemy.hp -= dealt;
    state.score += dealt;
  }
  emit('shot', { plot, art: shotArt, target } satisfies Shot);
  for (const enemy of removeWhere(state.enemies, ({ hp }) => hp <= 0)) {
    state.coins += ENEMIES[enemy.kind].bounty;
    emit('killed', enemy);
  }
}

export function runBattle(state: State, ms: number, context: Context): void {
  if (isBreak(state) && (state.breakMs -= ms) <= 0) beginWave(state, context);
  march(state, ms, context);
  state.towers.forEach((tower, plot) => {
    if (!tower) return;
    tower.reloadMs = Math.max(0, tower.reloadMs - ms);
    if (tower.reloadMs === 0) fire(state, tower, plot, context);
  });
}
