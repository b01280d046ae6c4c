import Phaser from 'phaser';
import { app } from '../app/app.js';
import { artImage, showArt } from '../look/art.js';
import { disc, paintedTexture } from '../look/canvas.js';
import { darken, isLight, mix } from '../look/color.js';
import { ICONS, paintIcon } from '../look/icons.js';
import { fontOf } from '../look/lettering.js';
import { SURFACE_MARGIN, surfaceTexture } from '../look/surface.js';
import { tinted, type Tone } from '../look/themes.js';
import { sound } from '../sound/audio.js';
import { ease, overshoot } from './view.js';

const BADGE = 34;

export interface ItemLook {
  art?: string;
  /** A tier or count in the corner. */
  badge?: number;
  /** A small picture in the corner instead, such as the energy that a generator takes. */
  badgeArt?: string;
  /** Tints its cell. */
  tone?: Tone;
  /** A tick, for an item that something wants. */
  marked?: boolean;
}

type Layers = Record<'tiles' | 'items' | 'marks', Phaser.GameObjects.Container>;

function badgeTexture(label: number | 'check'): string {
  const { theme } = app;
  const color = label === 'check' ? theme.good : theme.secondary;
  return paintedTexture(`badge:${label}`, BADGE, BADGE, (brush) => {
    disc(brush, BADGE / 2, BADGE / 2, BADGE / 2 - 1, theme.card);
    disc(brush, BADGE / 2, BADGE / 2, BADGE / 2 - 3.5, darken(color, 0.1));
    if (label === 'check') {
      brush.translate(6, 6);
      paintIcon(brush, ICONS.check!, BADGE - 12, '#ffffff');
    } else {
      Object.assign(brush, { font: fontOf({ size: 21, display: true }), fillStyle: '#ffffff', textAlign: 'center' });
      brush.fillText(String(label), BADGE / 2, BADGE / 2 + 7.5, BADGE - 10);
    }
  });
}

/** One cell of a board: its tile, item and corner marks, each in the board's layer for that kind. */
export class BoardCell {
  x = 0;
  y = 0;
  private width = 0;
  private height = 0;
  private readonly tile: Phaser.GameObjects.Image;
  private readonly item: Phaser.GameObjects.Image;
  private readonly badge: Phaser.GameObjects.Image;
  private readonly mark: Phaser.GameObjects.Image;
  private look?: ItemLook;
  private lifted = false;
  private matches = false;
  private drawn = '';

  constructor(
    layers: Layers,
    private readonly odd: boolean,
  ) {
    const add = (layer: Phaser.GameObjects.Container) => {
      const image = new Phaser.GameObjects.Image(layer.scene, 0, 0, '__DEFAULT').setVisible(false);
      layer.add(image);
      return image;
    };
    [this.tile, this.item, this.badge, this.mark] = [
      add(layers.tiles),
      add(layers.items),
      add(layers.marks),
      add(layers.marks),
    ];
  }

  private get artSize(): number {
    return Math.min(this.width, this.height) * 0.86;
  }

  show(look: ItemLook | undefined, lifted: boolean, matches: boolean): void {
    const before = this.look;
    const wasMatch = this.matches;
    const wasLifted = this.lifted;
    this.look = look;
    this.lifted = lifted;
    this.matches = matches;
    if (this.width === 0) return;
    if (before?.art && !look && !wasLifted) app.screen.effects.carryOff(before.art, this.item);
    this.draw();
    if (!look || look.art === before?.art) return;
    const tappedHere = this.tile.getBounds().contains(app.screen.origin?.x ?? -1, app.screen.origin?.y ?? -1);
    if (wasMatch || (before && tappedHere && (look.badge ?? 0) > (before.badge ?? 0))) {
      app.screen.effects.burst(this.item);
      sound('merge', (look.badge ?? 1) * 2 - 4);
    } else if (!before) sound('pop');
    this.arrive(before ? undefined : app.screen.origin);
  }

  /** Pops into place, from the point that was tapped if it is new. */
  private arrive(origin?: { x: number; y: number }): void {
    const from = origin ? this.item.parentContainer.getLocalPoint(origin.x, origin.y) : this;
    const [fromX, fromY] = [from.x, from.y];
    ease(this.item, 300, (share) => {
      const [along, size] = [1 - (1 - share) ** 3, this.artSize * (0.4 + 0.6 * overshoot(share, 4))];
      this.item
        .setPosition(fromX + (this.x - fromX) * along, fromY + (this.y - fromY) * along)
        .setDisplaySize(size, size);
    });
  }

  /** A copy of the item, above everything, for a finger to carry. */
  lift(): Phaser.GameObjects.Image | undefined {
    if (!this.look?.art) return undefined;
    const held = artImage(this.item.scene, this.look.art, this.artSize * 1.25);
    app.screen.effects.layer.add(held);
    return held;
  }

  place(x: number, y: number, width: number, height: number): void {
    Object.assign(this, { x, y, width, height });
    this.draw();
  }

  private draw(): void {
    const { x, y, width, height, look, lifted, matches } = this;
    const key = [
      x,
      y,
      width,
      height,
      lifted,
      matches,
      look?.art,
      look?.badge,
      look?.badgeArt,
      look?.tone,
      look?.marked,
    ].join();
    if (key === this.drawn) return;
    this.drawn = key;

    const { theme } = app;
    const tone = matches ? 'gold' : look?.tone;
    const plain = mix(theme.well, isLight(theme.well) ? theme.panel : theme.card, this.odd ? 0.45 : 0);
    const color = tone ? tinted(theme, tone) : plain;
    this.tile
      .setTexture(surfaceTexture({ kind: 'well', color }, width - 6, height - 6))
      .setDisplaySize(width - 6 + SURFACE_MARGIN * 2, height - 6 + SURFACE_MARGIN * 2)
      .setPosition(x, y)
      .setVisible(true);

    this.item
      .setVisible(!!look)
      .setAlpha(lifted ? 0.25 : 1)
      .setPosition(x, y);
    if (look?.art) showArt(this.item, look.art, this.artSize);
    const [cornerX, cornerY] = [x + width / 2 - BADGE / 2 - 1, height / 2 - BADGE / 2 - 1];
    this.badge.setVisible(!lifted && (look?.badgeArt ?? look?.badge) !== undefined).setPosition(cornerX, y + cornerY);
    if (look?.badgeArt) showArt(this.badge, look.badgeArt, BADGE + 6);
    else if (look?.badge !== undefined) this.badge.setTexture(badgeTexture(look.badge)).setDisplaySize(BADGE, BADGE);
    this.mark.setVisible(!lifted && !!look?.marked).setPosition(cornerX, y - cornerY);
    if (look?.marked) this.mark.setTexture(badgeTexture('check')).setDisplaySize(BADGE, BADGE);
  }
}
