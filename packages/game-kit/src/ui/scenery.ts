import Phaser from 'phaser';
import { app } from '../app/app.js';
import { paintCover } from '../look/art.js';
import { downward, paintedTexture, type Brush } from '../look/canvas.js';
import { darken, fade, lighten, mix } from '../look/color.js';
import { paintScenery } from '../look/sceneries.js';
import { Surface } from '../look/surface.js';
import { Box, type BoxOptions } from './box.js';
import { backdropInk } from './plate.js';
import type { Child, Setting } from './view.js';

const RIM = 8;

export interface SceneryOptions extends BoxOptions {
  /** `room` is a wall and floor, `outdoors` the theme's landscape; any other name is art. */
  backdrop?: string;
}

function paintRoom(brush: Brush, width: number, height: number): void {
  const { theme } = app;
  const floor = height * 0.7;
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

/** A framed picture of the game's place, with its contents standing in a row: the shop that the player builds up. */
export class Scenery extends Box {
  private frame!: Surface;
  private painting!: Phaser.GameObjects.Image;

  constructor(
    children: readonly Child[],
    private readonly scenery: SceneryOptions = {},
  ) {
    super('row', children, { gap: 4, pad: 16, ...scenery });
  }

  protected override furnish(setting: Setting): Setting {
    this.frame = new Surface(setting.parent, { kind: 'panel', color: app.theme.panel });
    this.painting = new Phaser.GameObjects.Image(setting.parent.scene, 0, 0, '__DEFAULT');
    setting.parent.add(this.painting);
    return { ...setting, ink: backdropInk() };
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
      else if (backdrop !== 'outdoors') paintCover(brush, backdrop, width, height);
      else {
        brush.scale(0.55, 0.55);
        paintScenery(brush, theme, width / 0.55, height / 0.55);
      }
    };
    this.frame.resize(outerWidth, outerHeight);
    this.painting.setTexture(paintedTexture(`scenery:${backdrop}`, width, height, paint));
    this.painting.setDisplaySize(fullWidth, fullHeight).setY(-lip / 2);
  }
}
