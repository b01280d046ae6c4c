import Phaser from 'phaser';
import { app } from '../app/app.js';
import { toTint } from '../look/color.js';
import type { Tone } from '../look/themes.js';
import type { Point } from '../systems/routes.js';
import { eachFrame } from './motion.js';

const WIDTH = 150;
const MARGIN = 16;

/** A map of the whole world in the stage's bottom right corner. `dots` gives the things to mark, by theme colour. */
export function minimap(scene: Phaser.Scene, size: Point, dots: () => Partial<Record<Tone, readonly Point[]>>): void {
  const { theme } = app;
  const scale = WIDTH / size.x;
  const map = scene.add.graphics().setScrollFactor(0).setDepth(100);
  eachFrame(scene, () => {
    // A camera zooms about its middle, even what it does not scroll.
    const { width, height, displayWidth, displayHeight } = scene.cameras.main;
    map
      .setPosition((width + displayWidth) / 2 - WIDTH - MARGIN, (height + displayHeight) / 2 - size.y * scale - MARGIN)
      .clear();
    map.fillStyle(toTint(theme.panel), 0.8).fillRect(0, 0, WIDTH, size.y * scale);
    map.lineStyle(2, toTint(theme.edge), 0.8).strokeRect(0, 0, WIDTH, size.y * scale);
    for (const [tone, points] of Object.entries(dots())) {
      map.fillStyle(toTint(theme[tone as Tone]));
      for (const { x, y } of points) {
        map.fillRect(Phaser.Math.Clamp(x, 0, size.x) * scale - 4, Phaser.Math.Clamp(y, 0, size.y) * scale - 4, 8, 8);
      }
    }
  });
}
