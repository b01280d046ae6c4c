import { tunables, type Point, type Route, type Wave, type Words } from './kit/index.js';
import numbers from './tunables.json';

export const T = tunables(numbers);

const points = (...pairs: [number, number][]): Point[] => pairs.map(([x, y]) => ({ x, y }));

export const FIELD = { x: 1000, y: 640 };
export const ROAD: Route = points([0, 130], [290, 130], [290, 500], [600, 500], [600, 190], [880, 190], [880, 480]);
export const PLOTS = points([170, 260], [410, 190], [445, 380], [170, 470], [740, 310], [730, 80]);
export const TREES = points([70, 570], [470, 60], [740, 560], [940, 70], [60, 370]);

export interface TowerKind {
  name: Words;
  detail: Words;
  /** To build it, then for each upgrade. */
  prices: number[];
  damage: number;
  range: number;
  reloadMs: number;
  /** Enemies this near the target are hit too. */
  splash: number;
  shotArt: string;
}

export const TOWERS: Record<string, TowerKind> = {
  archer: {
    name: { en: 'Archer', zh: '箭塔' },
    detail: { en: 'Quick shots at one enemy', zh: '快速射击单个敌人' },
    prices: [40, 50, 90],
    damage: 6,
    range: 200,
    reloadMs: 600,
    splash: 0,
    shotArt: 'arrow',
  },
  cannon: {
    name: { en: 'Cannon', zh: '炮塔' },
    detail: { en: 'Slow, but hits a crowd', zh: '射速慢，范围伤害' },
    prices: [70, 80, 140],
    damage: 16,
    range: 180,
    reloadMs: 1500,
    splash: 90,
    shotArt: 'bomb',
  },
};

/** `speed` is in field units a second. */
export const ENEMIES: Record<string, { hp: number; speed: number; bounty: number; size: number }> = {
  slime: { hp: 20, speed: 110, bounty: 8, size: 60 },
  boar: { hp: 60, speed: 80, bounty: 20, size: 78 },
};

export const WAVES: Wave[] = [
  [{ kind: 'slime', count: 6, everyMs: 1000 }],
  [
    { kind: 'slime', count: 8, everyMs: 700 },
    { kind: 'boar', count: 1, everyMs: 1000, delayMs: 3000 },
  ],
  [
    { kind: 'slime', count: 8, everyMs: 500 },
    { kind: 'boar', count: 3, everyMs: 1500, delayMs: 2000 },
  ],
];
