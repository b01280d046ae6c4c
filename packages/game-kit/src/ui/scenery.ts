import Phaser from 'phaser';
import { app } from '../app/app.js';
import { paintCover } from '../look/art.js';
import { downward, paintedTexture, type Brush } from '../look/canvas.js';
import { darken, fade, lighten, mix } from '../look/color.js';
import { paintScenery } from '../look/sceneries.js';
import { Surface } from '../look/surface.js';
import { themes } from '../look/themes.js';
import { Box, Grid } from './box.js';
import { Picture } from './picture.js';
import { backdropInk } from './plate.js';
import type { Child, Setting, Sizing, View } from './view.js';

const RIM = 7;
const PAD = 14;
const LEAST_HEIGHT = 150;
const WIDEST_FIGURE = 260;

export interface SceneryOptions extends Sizing {
  /** `room` is a wall and floor, `outdoors` the theme's landscape; any other name is art. */
  backdrop?: string;
}

function paintRoom(brush: Brush, width: number, height: number): void {
  const { theme } = app;
  const floor = height * 0.58;
  const wall = mix(theme.card, theme.secondary, 0.28);
  brush.fillStyle = downward(brush, 0, floor, darken(wall, 0.06), lighten(wall, 0.1));
  brush.fillRect(0, 0, width, floor);
  brush.fillStyle = fade('#fff', 0.16);
  for (let x = 12; x < width; x += 56) brush.fillRect(x, 0, 28, floor);
  const boards = mix(theme.well, '#c98a4b', 0.5);
  brush.fillStyle = downward(brush, floor, height, darken(boards, 0.12), lighten(boards, 0.08));
  brush.fillRect(0, floor, width, height);
  brush.fillStyle = fade(darken(boards, 0.5), 0.16);
  for (const share of [0.28, 0.62]) brush.fillRect(0, floor + (height - floor) * share, width, 2);
  brush.fillStyle = theme.card;
  brush.fillRect(0, floor - 8, width, 9);
}

function paintOutdoors(brush: Brush, width: number, height: number): void {
  const { theme } = app;
  const scale = Math.max(0.45, height / 700);
  brush.scale(scale, scale);
  // Candy clouds have no ground to stand on.
  paintScenery(brush, theme.scenery === 'clouds' ? themes.meadow : theme, width / scale, height / scale);
}

/** Whether it lays out things of its own side by side, and so needs width that one figure does not. */
const isRank = (view: View) => view instanceof Grid || (view instanceof Box && view.isPlainRow);

/** A framed picture of the game's place, with its contents standing in it: the shop that the player builds up. */
export class Scenery extends Box {
  private frame!: Surface;
  private painting!: Phaser.GameObjects.Image;

  constructor(
    children: readonly Child[],
    private readonly scenery: SceneryOptions = {},
  ) {
    super('row', children, { grow: scenery.height === undefined ? 0.7 : 0, ...scenery, pad: PAD });
  }

  /** Whether it holds only figures, which it spreads out itself. Otherwise it is a row, or a column of ranks. */
  private arrange(): boolean {
    const { children } = this;
    const ranks = children.filter(isRank).length;
    const areFewAndWide = children.length <= 2 && children.some((child) => child.widths()[1] > WIDEST_FIGURE);
    this.axis = ranks > 1 || children.length === 1 ? 'column' : 'row';
    return ranks === 0 && !areFewAndWide;
  }

  override widths(): [number, number] {
    const { width } = this.sizing;
    return [width ?? 200, width ?? 600];
  }

  protected override contentHeight(width: number): number {
    if (!this.arrange()) return Math.max(LEAST_HEIGHT, super.contentHeight(width));
    const { children } = this;
    const room = Math.min((width - PAD * 2) / children.length, WIDEST_FIGURE);
    // A picture can be any size, but words must stay readable.
    const heights = children.map((child) => (child instanceof Picture ? 0 : child.heightAt(room) + PAD * 2));
    return Math.max(LEAST_HEIGHT, ...heights);
  }

  override place(x: number, y: number, width: number, height: number): void {
    if (!this.arrange()) return super.place(x, y, width, height);
    this.object.setPosition(x, y).setScale(1);
    this.resized(width, height);
    const { children } = this;
    const [across, down] = [width - PAD * 2, height - PAD * 2];
    const step = across / children.length;
    // With height to spare they stand in two ranks, and each can be wider than its share of the row.
    const staggered = children.length > 3 && down > step * 1.45;
    const room = Math.min(staggered ? Math.min(step * 1.45, down * 0.62) : step, down, WIDEST_FIGURE);
    const span = Math.min(across - room, (children.length - 1) * room * 1.25);
    children.forEach((child, at) => {
      const tall = Math.min(down, Math.max(room, child.heightAt(room)));
      const lift = staggered && at % 2 === 0 ? Math.min(down - tall, room * 0.62) : 0;
      const along = children.length > 1 ? at / (children.length - 1) - 0.5 : 0;
      child.place(along * span, down / 2 - tall / 2 - lift - (staggered ? 0 : (down - tall) * 0.15), room, tall);
    });
  }

  protected override furnish(setting: Setting): Setting {
    this.frame = new Surface(setting.parent, { kind: 'panel', color: app.theme.panel });
    this.painting = new Phaser.GameObjects.Image(setting.parent.scene, 0, 0, '__DEFAULT');
    setting.parent.add(this.painting);
    return { ...setting, ink: { ...backdropInk(), scenic: true } };
  }

  protected override resized(outerWidth: number, outerHeight: number): void {
    const { theme } = app;
    const { backdrop = 'room' } = this.scenery;
    const lip = theme.finish === 'glossy' ? 5 : 0;
    const [fullWidth, fullHeight] = [outerWidth - RIM * 2, outerHeight - RIM * 2 - lip];
    // Painted in steps of size, so that a layout that shifts a little does not paint it again.
    const [width, height] = [Math.ceil(fullWidth / 24) * 24, Math.ceil(fullHeight / 24) * 24];
    const paint = (brush: Brush) => {
      brush.roundRect(0, 0, width, height, Math.max(4, theme.radius * 0.7));
      brush.clip();
      if (backdrop === 'room') paintRoom(brush, width, height);
      else if (backdrop === 'outdoors') paintOutdoors(brush, width, height);
      else paintCover(brush, backdrop, width, height);
    };
    this.frame.resize(outerWidth, outerHeight);
    this.painting.setTexture(paintedTexture(`scenery:${backdrop}`, width, height, paint));
    this.painting.setDisplaySize(fullWidth, fullHeight).setY(-lip / 2);
  }
}
