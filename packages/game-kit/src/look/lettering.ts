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

// Not a field: Phaser's constructor already asks for an update, before a subclass's fields exist.
const stale = new WeakSet<Lettering>();

const MOST_SPARE = 60;
const spare: Lettering[] = [];

/** Phaser text in the theme's fonts, which puts off painting until it is drawn or its bounds are read. */
export class Lettering extends Phaser.GameObjects.Text {
  /** All of its style but the colour. */
  kind = '';
  /** The lines as they are shown. `text` stays whole, so that a phrase can be searched for across a line break. */
  private lines = '';

  /** Making text costs a canvas and a texture, so used ones are kept, and one that already reads right is not painted again. */
  static take(scene: Phaser.Scene, text: string, type: Type, color: string, align = 'center'): Lettering {
    const kind = [type.size, type.display, type.outline, align, app.density].join();
    const same = spare.findIndex((old) => old.kind === kind && old.text === text && old.style.color === color);
    const at = same >= 0 || spare.length < MOST_SPARE / 2 ? same : spare.findIndex((old) => old.kind === kind);
    const lettering = at < 0 ? new Lettering(scene, type, align) : spare.splice(at, 1)[0]!;
    lettering.scene = scene;
    lettering.kind = kind;
    if (lettering.style.color !== color) lettering.setColor(color);
    return lettering.setText(text).setOrigin(0.5).setScale(1).setAlpha(1);
  }

  private constructor(scene: Phaser.Scene, type: Type, align: string) {
    const height = lineHeight(type);
    const ascent = Math.round(height / 2 + type.size * 0.36);
    const outline = outlineWidth(type);
    super(scene, 0, 0, '', {
      fontFamily: familyOf(type.display),
      fontSize: type.size,
      align,
      resolution: app.density,
      metrics: { ascent, descent: height - ascent, fontSize: height },
      lineSpacing: -outline,
      padding: { x: 2 },
      ...(type.outline && { stroke: type.outline, strokeThickness: outline }),
    });
    if (type.outline) this.setShadow(0, type.size * 0.045 * app.density, type.outline, 0, true, false);
    this.setWordWrapCallback(() => this.lines);
  }

  /** In place of `destroy`. */
  release(): void {
    // Out of its container, Phaser puts it on the scene's own list.
    this.parentContainer?.remove(this);
    this.removeFromDisplayList();
    spare.push(this);
    if (spare.length > MOST_SPARE) spare.shift()!.destroy();
  }

  breakInto(lines: readonly string[]): this {
    const joined = lines.join('\n');
    if (joined !== this.lines) this.updateText();
    this.lines = joined;
    return this;
  }

  override updateText(): this {
    stale.add(this);
    return this;
  }

  override willRender(camera: Phaser.Cameras.Scene2D.Camera): boolean {
    const renders = super.willRender(camera);
    if (renders) this.paintIfStale();
    return renders;
  }

  override getBounds<Output extends Phaser.Geom.Rectangle>(output?: Output): Output {
    this.paintIfStale();
    return super.getBounds(output);
  }

  private paintIfStale(): void {
    if (stale.delete(this)) super.updateText();
  }
}
