import Phaser from 'phaser';
import { isHome } from './board.js';
import { fx, samePlace, stepFrom, world, type Direction, type Point, type TileLook } from './kit/index.js';
import { game } from './rules.js';

export const TILE = 96;
const FLOOR: TileLook = { style: 'floor', color: '#f3dfae' };
const LEGEND: Record<string, TileLook[]> = {
  '#': [
    { style: 'ground', color: '#7d5636' },
    { style: 'block', color: '#b9824f', top: '#86c95a' },
  ],
  '.': [FLOOR],
  o: [FLOOR, { art: 'goal', scale: 0.75 }],
};

const { state } = game;
const at = ({ x, y }: Point) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE });

/** Shows the board. It changes nothing itself: the rules do. */
export class Room extends Phaser.Scene {
  create(): void {
    world.tiles(this, () => state.board.map, TILE, LEGEND);
    const moving = { at, id: (_: Point, index: number) => index, glideMs: 55 };
    const boxFigure = world.mirror(this, {
      ...moving,
      of: () => state.board.boxes,
      art: () => 'box',
      size: TILE * 0.92,
      update: (figure, box) => figure.image.setTint(isHome(state.board, box) ? 0xb6ff9c : 0xffffff),
    });
    const heroFigure = world.mirror(this, {
      ...moving,
      of: () => [state.board.hero],
      art: () => 'hero',
      size: TILE,
      depth: 1,
    });

    fx.on(this, 'move', (direction: Direction) => {
      const lean = stepFrom({ x: 0, y: 0 }, direction).x * 14;
      this.tweens.add({ targets: heroFigure(state.board.hero), angle: { from: lean, to: 0 }, duration: 220 });
    });
    fx.on(this, 'placed', () => {
      const before = state.history.at(-1)!.boxes;
      for (const box of state.board.boxes) if (!before.some((old) => samePlace(old, box))) fx.burst(boxFigure(box));
      fx.sound('merge');
    });
    fx.on(this, 'solved', () => fx.sound('levelUp'));
  }
}
