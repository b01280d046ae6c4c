import Phaser from 'phaser';
import { fx, mapSize, world, type Point, type TileLook } from './kit/index.js';
import { platformsAt } from './movement.js';
import { game } from './rules.js';

export const TILE = 60;
const PLANK: TileLook = { style: 'ledge', color: '#d9a15f' };
const LEGEND: Record<string, TileLook> = {
  '#': { style: 'ground', color: '#a9713f', top: '#6cc24a' },
  '-': PLANK,
  '^': { art: 'spikes', scale: 1.1 },
  b: { art: 'spring', scale: 1.1 },
  c: { art: 'checkpoint', scale: 1.1 },
  G: { art: 'goal', scale: 1.3 },
};

const { state } = game;
const at = ({ x, y }: Point) => ({ x: x * TILE, y: y * TILE });

/** Shows a level. It changes nothing itself: the rules do. */
export class Course extends Phaser.Scene {
  private planks: Phaser.GameObjects.Container[] = [];

  create(): void {
    world.sky(this, 'hills');
    world.tiles(this, () => state.map, TILE, LEGEND);
    this.planks = platformsAt(state.map, 0).map(({ width }) =>
      world.tiles(this, ['-'.repeat(width)], TILE, { '-': PLANK }),
    );
    world.mirror(this, {
      of: () => state.pickups,
      art: () => 'pickup',
      size: TILE * 0.9,
      at,
      update: (figure, { x }) => figure.image.setY(Math.sin(state.timeMs / 250 + x) * 5),
    });
    world.mirror(this, {
      of: () => state.enemies,
      art: () => 'enemy',
      size: TILE,
      at,
      update: (figure, { vx }) => figure.image.setFlipX(vx > 0),
    });
    const hero = world.mirror(this, {
      of: () => [state.hero],
      id: () => 'hero',
      art: () => 'hero',
      size: TILE * 1.15,
      at,
      depth: 1,
      glideMs: 14,
      update(figure, { facing, ground, vx, vy }) {
        const stretch = Math.min(0.18, Math.abs(vy) / 100);
        const stride = ground && Math.abs(vx) > 1 ? Math.sin(state.timeMs / 55) * 7 : 0;
        figure.setScale(1 - stretch, 1 + stretch).setAlpha(state.countdowns.shield % 200 > 100 ? 0.4 : 1);
        figure.image.setFlipX(facing > 0).setAngle(stride);
      },
    })(state.hero)!;

    // The sky is open above the map, so that its foot stays at the bottom of a tall screen.
    const size = at(mapSize(state.map));
    this.cameras.main.setBounds(0, -4000, size.x, size.y + 4000).startFollow(hero, false, 0.15, 0.1, -TILE, 0);

    const cheer = (sound: Parameters<typeof fx.sound>[0]) => () => {
      fx.burst(hero);
      fx.sound(sound);
    };
    fx.on(this, 'jumped', () => fx.sound('whoosh', 5));
    fx.on(this, 'bounced', () => fx.sound('pop', -3));
    fx.on(this, 'collected', cheer('coin'));
    fx.on(this, 'stomped', cheer('pop'));
    fx.on(this, 'checkpoint', cheer('merge'));
    fx.on(this, 'cleared', cheer('levelUp'));
    fx.on(this, 'hurt', () => {
      fx.shake(2);
      fx.sound('hit');
    });
  }

  override update(): void {
    platformsAt(state.map, state.timeMs).forEach(({ x, y }, index) =>
      this.planks[index]?.setPosition(x * TILE, y * TILE),
    );
  }
}
