import type Phaser from 'phaser';
import { app } from '../app/app.js';
import { paintCover } from '../look/art.js';
import { paintedTexture, stroke, type Brush } from '../look/canvas.js';
import { darken, fade, lighten } from '../look/color.js';
import type { Route } from '../systems/routes.js';
import { eachFrame } from './motion.js';

const RIM = 6;
const SKY_DRIFT = 120;
const MOST_PIXELS_A_SIDE = 2048;

function painting(scene: Phaser.Scene, name: string, width: number, height: number, paint: (brush: Brush) => void) {
  const density = Math.min(app.density, MOST_PIXELS_A_SIDE / Math.max(width, height));
  return scene.add
    .image(0, 0, paintedTexture(name, width, height, paint, density))
    .setOrigin(0)
    .setDisplaySize(width, height);
}

/** Covers the world, from 0,0, with a picture inside a rim of the theme's. */
export function ground(
  scene: Phaser.Scene,
  art: string,
  { x: width, y: height }: Route[number],
): Phaser.GameObjects.Image {
  const outline = new Path2D();
  outline.roundRect(0, 0, width, height, app.theme.radius);
  return painting(scene, `ground:${art}`, width, height, (brush) => {
    brush.clip(outline);
    paintCover(brush, art, width, height);
    stroke(brush, outline, app.theme.edge, RIM * 2);
  }).setDepth(-2);
}

/** A picture behind a world that scrolls. It fills the camera's view, and drifts a little as that moves. */
export function sky(scene: Phaser.Scene, art: string): void {
  const camera = scene.cameras.main;
  let image: Phaser.GameObjects.Image | undefined;
  eachFrame(scene, () => {
    const [width, height] = [
      Math.ceil(camera.displayWidth / 32) * 32 + SKY_DRIFT * 2,
      Math.ceil(camera.displayHeight / 32) * 32,
    ];
    if (image?.getData('size') !== `${width}x${height}`) {
      image?.destroy();
      image = painting(scene, `sky:${art}`, width, height, (brush) => {
        paintCover(brush, art, width, height);
        // Haze, so that nothing in it looks like something to stand on.
        brush.fillStyle = fade(app.theme.skyBottom, 0.35);
        brush.fillRect(0, 0, width, height);
      });
      image.setOrigin(0.5).setScrollFactor(0).setDepth(-2).setData('size', `${width}x${height}`);
    }
    // A camera zooms about its middle, even what it does not scroll.
    image.setPosition(
      camera.width / 2 + SKY_DRIFT * (1 - 2 * Math.tanh(Math.max(0, camera.worldView.x) / 3000)),
      camera.height / 2,
    );
  });
}

/** Paints a way along a route, with rounded corners and a verge. */
export function road(
  scene: Phaser.Scene,
  route: Route,
  { width = 64, color = '#e3c288' } = {},
): Phaser.GameObjects.Image {
  const line = `M${route.map(({ x, y }) => `${x} ${y}`).join('L')}`;
  const furthest = (axis: 'x' | 'y') => Math.max(...route.map((point) => point[axis])) + width;
  return painting(scene, `road:${line}:${width}:${color}`, furthest('x'), furthest('y'), (brush) => {
    const path = new Path2D(line);
    stroke(brush, path, darken(color, 0.22), width + 10);
    stroke(brush, path, color, width);
    brush.setLineDash([width * 0.15, width * 0.6]);
    stroke(brush, path, lighten(color, 0.35), width * 0.12);
  }).setDepth(-1);
}
