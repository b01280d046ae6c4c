import Phaser from 'phaser';
import { paintCover } from '../look/art.js';
import { paintedTexture, type Brush } from '../look/canvas.js';
import { paintScenery } from '../look/sceneries.js';
import { app } from './app.js';

/** The scene behind all the others: one picture, the size of the window. */
export class Backdrop extends Phaser.Scene {
  private image?: Phaser.GameObjects.Image;
  private shown = '';

  constructor() {
    super('backdrop');
  }

  show(art: string | undefined): void {
    const [width, height] = [Math.round(app.width), Math.round(app.height)];
    const wanted = [art, width, height, app.zoom].join();
    if (wanted === this.shown) return;
    this.shown = wanted;

    const old = this.image?.texture;
    this.image?.destroy();
    if (old) this.textures.remove(old);
    const paint = (brush: Brush) =>
      art ? paintCover(brush, art, width, height) : paintScenery(brush, app.theme, width, height);
    const texture = paintedTexture(`backdrop:${art}`, width, height, paint, Math.min(app.zoom, 1.5));
    this.image = this.add.image(0, 0, texture).setOrigin(0).setDisplaySize(this.scale.width, this.scale.height);
  }
}
