import Phaser from 'phaser';
import { fx, world, type Point } from './kit/index.js';
import { game, STEER_MS } from './rules.js';
import { ARENA } from './state.js';

const { state } = game;

/** Shows the world and passes on the player's steering. It changes nothing itself: the rules do. */
export class Arena extends Phaser.Scene {
  create(): void {
    world.ground(this, 'space', ARENA);
    for (const at of [
      { x: 560, y: 1010 },
      { x: 1300, y: 380 },
    ])
      world.figure(this, 'planet', 240, at).setAlpha(0.45);

    world.mirror(this, {
      of: () => [state.gem],
      art: () => 'gem',
      size: 76,
      at: (gem) => gem,
      update: (figure) => figure.image.setY(Math.sin(state.kit.playedMs / 250) * 6),
    });
    const enemyFigure = world.mirror(this, {
      of: () => state.enemies,
      art: () => 'enemy',
      size: 88,
      at: (enemy) => enemy,
    });
    const ship = world.mirror(this, {
      of: () => [state.hero],
      art: () => 'ship',
      size: 116,
      at: (hero) => hero,
      depth: 1,
      update: (figure, hero) => figure.setRotation(hero.angle).setAlpha(state.countdowns.shield > 0 ? 0.5 : 1),
    })(state.hero)!;

    this.cameras.main.setBounds(0, 0, ARENA.x, ARENA.y).startFollow(ship);
    world.minimap(this, ARENA, () => ({ bad: state.enemies, secondary: [state.gem], gold: [state.hero] }));
    world.steering(this, ({ x, y }) => {
      const isLapsing = (x !== 0 || y !== 0) && state.countdowns.steer <= STEER_MS / 2;
      if (isLapsing || x !== state.heading.x || y !== state.heading.y) game.act('steer', { x, y });
    });

    fx.on(this, 'shot', (target: Point) => {
      const enemy = enemyFigure(target);
      world.shoot(this, 'bolt', state.hero, target, 64);
      if (enemy) fx.burst(enemy);
      fx.sound(enemy ? 'explode' : 'shoot');
    });
    fx.on(this, 'collected', () => {
      fx.float('+1', ship, 'secondary');
      fx.sound('coin');
    });
    fx.on(this, 'hurt', () => {
      ship.flash();
      fx.shake(2);
      fx.sound('hit');
    });
  }
}
