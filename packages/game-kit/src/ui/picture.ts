import Phaser from 'phaser';
import { app } from '../app/app.js';
import { showArt } from '../look/art.js';
import type { Ink } from '../look/lettering.js';

import { animate, ease, now, overshoot, View, type Live, type Setting, type Sizing } from './view.js';

export const ART_SIZES = { icon: 44, small: 64, medium: 92, large: 140, huge: 260 } as const;

export interface PictureOptions extends Pick<Sizing, 'grow'> {
  size?: keyof typeof ART_SIZES | number;
  /** Faint and grey, for what is not yet owned. */
  ghost?: Live<boolean>;
  /** Sways gently, as something alive. */
  bob?: boolean;
  /** Lets effects aim at it, as they do at a control. */
  name?: string;
}

export const pixelsOf = (size: PictureOptions['size'] = 'medium') =>
  typeof size === 'number' ? size : ART_SIZES[size];

export class Picture extends View {
  protected object!: Phaser.GameObjects.Image;
  private readonly size: number;
  private shown = { name: '', ghost: false, size: 0 };
  private ink!: Ink;

  constructor(
    private readonly name: Live<string>,
    private readonly options: PictureOptions = {},
  ) {
    super(options);
    this.size = pixelsOf(options.size);
  }

  mount({ parent, ink }: Setting): void {
    this.ink = ink;
    this.shown = { name: now(this.name), ghost: now(this.options.ghost) ?? false, size: 0 };
    this.object = new Phaser.GameObjects.Image(parent.scene, 0, 0, '__DEFAULT');
    parent.add(this.object.setName(this.options.name ?? ''));
    if (!this.options.bob) return;
    const phase = app.screen.animations.size * 1.7;
    animate(this.object, (ms) => {
      this.object.rotation = Math.sin(ms / 620 + phase) * 0.06;
    });
  }

  override refresh(): void {
    const [name, ghost] = [now(this.name), now(this.options.ghost) ?? false];
    if (name === this.shown.name && ghost === this.shown.ghost) return;
    this.shown = { ...this.shown, name, ghost };
    this.draw();
    this.pop();
  }

  pop(): void {
    ease(this.object, 280, (share) => {
      const size = this.shown.size * (0.5 + overshoot(share, 3) / 2);
      this.object.setDisplaySize(size, size);
    });
  }

  private draw(): void {
    const { name, size, ghost } = this.shown;
    if (size === 0) return;
    showArt(this.object, name, size, { ink: this.ink.color, ghost, sticker: !ghost && !!this.ink.scenic });
    this.object.setAlpha(ghost ? (this.ink.scenic ? 0.35 : 0.5) : 1);
  }

  protected contentWidths(): [number, number] {
    return [this.size * (this.size > ART_SIZES.small ? 0.7 : 1), this.size];
  }

  protected contentHeight(width: number): number {
    return Math.min(width, this.size);
  }

  place(x: number, y: number, width: number, height: number): void {
    this.object.setPosition(x, y);
    const size = Math.min(width, height, this.grow || this.ink.scenic ? this.size * 1.5 : this.size);
    if (size === this.shown.size) return;
    this.shown.size = size;
    this.draw();
  }

  get image(): Phaser.GameObjects.Image {
    return this.object;
  }
}
