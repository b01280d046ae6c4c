import type Phaser from 'phaser';
import type { Point } from '../systems/routes.js';
import { Figure } from './figure.js';
import { ground, road, sky } from './land.js';
import { minimap } from './minimap.js';
import { mirror, shoot } from './motion.js';
import { steering } from './steering.js';
import { tiles, type TileLook } from './tiles.js';
import { turned, turningStage } from './turning.js';

/** For the plain Phaser scene in a `ui.stage`. The rules own the world; these only show it and read input. */
export const world = {
  figure: (scene: Phaser.Scene, art: string, size: number, at?: Point): Figure => new Figure(scene, art, size, at),
  mirror,
  shoot,
  ground,
  road,
  sky,
  tiles,
  steering,
  minimap,
  turningStage,
  turned,
};
export type { Figure, TileLook };
