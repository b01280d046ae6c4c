import Phaser from 'phaser';
import { app } from '../app/app.js';
import { newBrush, type Brush } from './canvas.js';

export const TEXT_SIZES = { small: 24, body: 28, large: 34, title: 46, huge: 92 } as const;
export type TextSize = keyof typeof TEXT_SIZES;

export interface Ink {
  color: string;
  soft: string;
  outline?: string;
  /** Inside a painted scene, where pictures stand out as stickers. */
  scenic?: boolean;
}

export interface Type {
  size: number;
  display: boolean;
  outline?: string;
}

const familyOf = (display: boolean) =>
  `${display ? '"display", "display-zh", ' : ''}"body", "body-zh", "display", "display-zh", sans-serif`;

export const fontOf = (type: Type) => `${type.size}px ${familyOf(type.display)}`;
export const outlineWidth = (type: Type) => (type.outline ? Math.round(2 + type.size * 0.14) : 0);
export const lineHeight = (type: Type) => Math.round(type.size * 1.26);

let ruler: Brush | undefined;
const widths = new Map<string, number>();

/** Every digit counts as the widest, so a running number keeps its place and the layout holds still. */
export const steadyShape = (text: string) => text.replace(/\d/g, '0');

export function measure(text: string, type: Type): number {
  const shape = steadyShape(text);
  const key = `${type.size}${type.display ? 'd' : 'b'}${shape}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= newBrush(1, 1);
    ruler.font = fontOf(type);
    if (widths.size > 5000) widths.clear();
    widths.set(key, (width = ruler.measureText(shape).width));
  }
  return width;
}

const stale = new Set<Lettering>();

/** Paints the text that changed since the last drawn frame, once however often it changed. */
export function paintStaleLettering(): void {
  for (const lettering of stale) lettering.paint();
}

/** Phaser text in the theme's fonts, which puts off painting until a frame is drawn or its bounds are read. */
export class Lettering extends Phaser.GameObjects.Text {
  constructor(scene: Phaser.Scene, text: string, type: Type, color: string, align = 'center') {
    const height = lineHeight(type);
    const ascent = Math.round(height / 2 + type.size * 0.36);
    const outline = outlineWidth(type);
    super(scene, 0, 0, text, {
      fontFamily: familyOf(type.display),
      fontSize: type.size,
      color,
      align,
      resolution: app.density,
      metrics: { ascent, descent: height - ascent, fontSize: height },
      lineSpacing: -outline,
      padding: { x: 2 },
      ...(type.outline && { stroke: type.outline, strokeThickness: outline }),
    });
    if (type.outline) this.setShadow(0, type.size * 0.045 * app.density, type.outline, 0, true, false);
    this.setOrigin(0.5);
  }

  override updateText(): this {
    stale.add(this);
    return this;
  }

  override getBounds<Output extends Phaser.Geom.Rectangle>(output?: Output): Output {
    if (stale.has(this)) this.paint();
    return super.getBounds(output);
  }

  paint(): void {
    stale.delete(this);
    super.updateText();
  }

  override destroy(fromScene?: boolean): void {
    stale.delete(this);
    super.destroy(fromScene);
  }
}
