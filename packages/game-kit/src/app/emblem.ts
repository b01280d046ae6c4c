import type Phaser from 'phaser';
import { artImage } from '../look/art.js';
import { haloImage } from '../look/halo.js';
import { addContainer, animate, View, type Setting } from '../ui/view.js';

const SIZE = 620;
/** Where the lesser pictures hang round the hero: x, y, size and tilt. */
const SATELLITES = [
  [-232, 110, 170, -0.16],
  [232, 110, 170, 0.16],
  [-228, -120, 140, -0.24],
  [228, -120, 140, 0.24],
  [-92, 218, 120, -0.1],
  [92, 218, 120, 0.1],
] as const;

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
      const halo = haloImage(scene, SIZE * 1.2);
      this.object.add(halo);
      animate(halo, (ms) => void halo.setRotation(ms / 9000));
    }
    this.art.slice(0, SATELLITES.length + 1).forEach((name, at) => {
      const [x, y, size, tilt] = SATELLITES[at - 1] ?? [0, -10, 380, 0];
      const image = artImage(scene, name, size, { sticker: true }).setPosition(x, y).setRotation(tilt);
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
