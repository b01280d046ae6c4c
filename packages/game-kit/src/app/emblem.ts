import Phaser from 'phaser';
import { artImage } from '../look/art.js';
import { glow, paintedTexture } from '../look/canvas.js';
import { fade, lighten } from '../look/color.js';
import { addContainer, animate, View, type Setting } from '../ui/view.js';
import { app } from './app.js';

const SIZE = 620;
/** Where the lesser pictures hang round the hero: x, y, size and tilt. */
const SATELLITES = [
  [-225, 95, 150, -0.16],
  [225, 95, 150, 0.16],
  [-215, -115, 124, -0.24],
  [215, -115, 124, 0.24],
  [-98, 200, 108, -0.1],
  [98, 200, 108, 0.1],
] as const;

function haloTexture(): string {
  const light = lighten(app.theme.gold, 0.65);
  const middle = SIZE / 2;
  return paintedTexture(
    'halo',
    SIZE,
    SIZE,
    (brush) => {
      glow(brush, middle, middle, middle * 0.8, fade(light, 0.85), fade(light, 0.3), fade(light, 0));
      for (let ray = 0; ray < 12; ray++) {
        brush.moveTo(middle, middle);
        brush.arc(middle, middle, middle, (ray * Math.PI) / 6, ((ray + 0.5) * Math.PI) / 6);
      }
      brush.clip();
      glow(brush, middle, middle, middle, fade(light, 0.6), fade(light, 0.3), fade(light, 0));
    },
    1,
  );
}

/** The key art of the title and result screens: a hero in a halo, with the game's things floating round it. */
export class Emblem extends View {
  protected object!: Phaser.GameObjects.Container;

  constructor(
    private readonly art: readonly string[],
    private readonly shines = true,
  ) {
    super({ grow: true });
  }

  mount({ parent }: Setting): void {
    const { scene } = parent;
    this.object = addContainer(parent);
    if (this.shines) {
      const halo = new Phaser.GameObjects.Image(scene, 0, 0, haloTexture()).setScale(1.15);
      this.object.add(halo);
      animate(halo, (ms) => void halo.setRotation(ms / 9000));
    }
    this.art.slice(0, SATELLITES.length + 1).forEach((name, at) => {
      const [x, y, size, tilt] = SATELLITES[at - 1] ?? [0, -10, 330, 0];
      const image = artImage(scene, name, size).setPosition(x, y).setRotation(tilt);
      this.object.add(image);
      animate(image, (ms) => void image.setY(y + Math.sin(ms / 560 + at * 1.9) * 9));
    });
  }

  protected contentWidths(): [number, number] {
    return [300, SIZE];
  }

  protected contentHeight(): number {
    return 200;
  }

  place(x: number, y: number, width: number, height: number): void {
    const needed = this.art.length > 1 ? 540 : 380;
    this.object.setPosition(x, y).setScale(Math.min(1.05, width / SIZE, height / needed));
  }
}
