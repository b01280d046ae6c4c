import Phaser from 'phaser';
import { app } from '../app/app.js';
import { paintedTexture } from './canvas.js';
import { paintSurface, type SurfaceLook } from './finishes.js';

/** Room round a surface's texture for its shadow or glow. */
export const SURFACE_MARGIN = 14;
const LARGEST_PAINTED = 96;

export function surfaceTexture(look: SurfaceLook, width: number, height: number): string {
  const name = `${look.kind}:${look.color}:${look.round ?? false}`;
  return paintedTexture(name, width + SURFACE_MARGIN * 2, height + SURFACE_MARGIN * 2, (brush) => {
    brush.translate(SURFACE_MARGIN, SURFACE_MARGIN);
    paintSurface(brush, app.theme, look, width, height);
  });
}

/** A themed rectangle of any size. A few small textures, stretched in the middle, serve them all. */
export class Surface {
  readonly object: Phaser.GameObjects.NineSlice;
  private width = 0;
  private height = 0;

  constructor(
    parent: Phaser.GameObjects.Container,
    private look: SurfaceLook,
  ) {
    this.object = new Phaser.GameObjects.NineSlice(parent.scene, 0, 0, '__DEFAULT', undefined, 4, 4, 1, 1, 1, 1);
    parent.add(this.object);
  }

  restyle(look: SurfaceLook): void {
    if (look.kind === this.look.kind && look.color === this.look.color) return;
    this.look = look;
    if (this.width > 0) this.draw();
  }

  resize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.draw();
  }

  private draw(): void {
    const step = (size: number) => Math.max(8, Math.min(LARGEST_PAINTED, Math.floor(size / 4) * 4));
    const paintedHeight = step(this.height);
    const paintedWidth = Math.min(step(this.width), paintedHeight + 8);
    const { density } = app;
    const cap = (painted: number) => (painted / 2 + SURFACE_MARGIN - 2) * density;
    const full = (size: number) => (Math.max(size, 8) + SURFACE_MARGIN * 2) * density;
    const [across, down] = [cap(paintedWidth), cap(Math.min(paintedHeight, 76))];
    this.object
      .setTexture(surfaceTexture(this.look, paintedWidth, paintedHeight))
      .setSlices(full(this.width), full(this.height), across, across, down, down)
      .setScale(1 / density)
      .updateDisplayOrigin();
  }
}
