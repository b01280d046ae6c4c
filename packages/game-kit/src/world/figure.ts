import Phaser from 'phaser';
import { app } from '../app/app.js';
import { artImage, showArt } from '../look/art.js';
import { toTint } from '../look/color.js';
import type { Point } from '../systems/routes.js';

const BAR_HEIGHT = 8;
const FLASH_MS = 70;

/** A sharp picture in a stage. Its own scale is 1 at the size asked for, so tweens on it need no arithmetic. */
export class Figure extends Phaser.GameObjects.Container {
  readonly image: Phaser.GameObjects.Image;
  private bar?: Phaser.GameObjects.Rectangle;

  constructor(
    scene: Phaser.Scene,
    private art: string,
    private readonly side: number,
    at?: Point,
  ) {
    super(scene, at?.x, at?.y);
    this.image = artImage(scene, art, side);
    this.add(this.image);
    scene.add.existing(this);
  }

  setArt(art: string): this {
    if (art !== this.art) showArt(this.image, (this.art = art), this.side);
    return this;
  }

  /** From 0 to 1. The bar appears with the first wound. */
  setHealth(share: number): this {
    if (!this.bar && share >= 1) return this;
    const [width, y] = [this.side * 0.7, -this.side * 0.56];
    if (!this.bar) {
      this.bar = this.scene.add.rectangle(-width / 2, y, width, BAR_HEIGHT).setOrigin(0, 0.5);
      this.add([this.scene.add.rectangle(0, y, width + 4, BAR_HEIGHT + 4, 0x1c0a24, 0.75), this.bar]);
    }
    this.bar.setScale(Phaser.Math.Clamp(share, 0, 1), 1);
    this.bar.setFillStyle(toTint(share > 0.35 ? app.theme.good : app.theme.bad));
    return this;
  }

  flash(): this {
    this.image.setTint(0xffffff).setTintMode(Phaser.TintModes.FILL);
    this.scene.time.delayedCall(FLASH_MS, () => this.image.setTintMode(Phaser.TintModes.MULTIPLY));
    return this;
  }

  pop(): this {
    this.scene.tweens.add({ targets: this, scale: { from: 0.6, to: 1 }, duration: 240, ease: 'Back.Out' });
    return this;
  }

  /** Shrinks away, and is then destroyed. */
  vanish(): void {
    this.scene.tweens.killTweensOf(this);
    this.scene.tweens.add({ targets: this, scale: 0, alpha: 0, duration: 180, onComplete: () => this.destroy() });
  }
}
