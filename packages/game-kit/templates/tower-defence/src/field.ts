import Phaser from 'phaser';
import type { Shot } from './battle.js';
import { ENEMIES, FIELD, PLOTS, ROAD, TREES } from './content.js';
import { fx, world } from './kit/index.js';
import { game } from './rules.js';
import type { Enemy, Tower } from './state.js';

const { state } = game;
const { turned } = world;

/** Shows the battle. It changes nothing: the rules do. */
export class Field extends Phaser.Scene {
  create(): void {
    world.ground(this, 'grass', turned(FIELD));
    world.road(this, ROAD.map(turned));
    for (const tree of TREES) world.figure(this, 'tree', 96, turned(tree));
    for (const plot of PLOTS) world.figure(this, 'plot', 80, turned(plot));
    const home = world.figure(this, 'home', 160, turned(ROAD[ROAD.length - 1])).setDepth(2);

    world.mirror(this, {
      of: () => state.towers.filter((tower): tower is Tower => tower !== null),
      art: (tower) => tower.kind,
      size: 108,
      at: (tower) => turned(PLOTS[state.towers.indexOf(tower)]),
      update(figure, tower) {
        // Its first child is its picture; the rest are a star for each upgrade.
        if (figure.length < tower.level)
          figure.add(world.figure(figure.scene, 'rank', 40, { x: 72 - figure.length * 34, y: 40 }));
      },
    });
    const figureOf = world.mirror(this, {
      of: () => state.enemies,
      art: (enemy) => enemy.kind,
      size: (enemy) => ENEMIES[enemy.kind].size,
      at: turned,
      health: (enemy) => enemy.hp / enemy.maxHp,
      depth: 1,
      update: (figure, enemy) => figure.image.setAngle(Math.sin(enemy.travelled / 12) * 8),
    });

    fx.on(this, 'shot', ({ plot, art, target }: Shot) => {
      world.shoot(this, art, turned(PLOTS[plot]), turned(target));
      figureOf(target)?.flash();
      fx.sound('shoot');
    });
    fx.on(this, 'killed', (enemy: Enemy) => {
      fx.float(`+${ENEMIES[enemy.kind].bounty}`, figureOf(enemy));
      fx.sound('pop');
    });
    fx.on(this, 'leaked', () => {
      home.flash();
      fx.shake();
      fx.sound('hit');
    });
  }
}
