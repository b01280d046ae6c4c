import Phaser from 'phaser';
import { app } from '../app/app.js';
import { disc, paintedTexture } from '../look/canvas.js';
import { darken, isLight, mix } from '../look/color.js';
import type { SurfaceLook } from '../look/finishes.js';
import type { Ink } from '../look/lettering.js';
import { Surface } from '../look/surface.js';
import type { Tone } from '../look/themes.js';
import { Box, type BoxOptions } from './box.js';
import { Control, routesOf, type Tappable } from './control.js';
import { addContainer, ease, now, overshoot, type Child, type Live, type RouteSink, type Setting } from './view.js';

export const panelInk = (): Ink => ({ color: app.theme.text, soft: app.theme.softText });

export const backdropInk = (): Ink => ({
  color: app.theme.banner,
  soft: app.theme.banner,
  outline: app.theme.bannerOutline,
});

/** For text on a button of this colour. */
export function inkOn(color: string): Ink {
  const { finish } = app.theme;
  if (finish === 'glossy') return { color: '#ffffff', soft: '#ffffff', outline: darken(color, 0.42) };
  const ink = finish !== 'neon' && isLight(color) ? darken(color, 0.82) : '#fffaf0';
  return { color: ink, soft: ink };
}

function addAlertDot(parent: Phaser.GameObjects.Container): Phaser.GameObjects.Image {
  const texture = paintedTexture('alert', 32, 32, (brush) => {
    disc(brush, 16, 16, 15, '#ffffff');
    disc(brush, 16, 16, 11.5, '#f5323c');
  });
  const dot = new Phaser.GameObjects.Image(parent.scene, 0, 0, texture).setDisplaySize(32, 32);
  parent.add(dot);
  return dot;
}

export interface PlateOptions extends BoxOptions {
  look: () => SurfaceLook;
  ink: Ink;
  padding: [across: number, down: number];
  control?: Tappable;
  /** Its outline, while there is to be one. */
  ring?: () => SurfaceLook | undefined;
  /** A dot on the corner, which says that there is something to do here. */
  alert?: Live<boolean>;
}

/** A row or column on a themed surface, tappable or not: what panels, cards and buttons are made of. */
export class Plate extends Box {
  private body!: Phaser.GameObjects.Container;
  private surface!: Surface;
  private ring?: Surface;
  private control?: Control;
  private dot?: Phaser.GameObjects.Image;

  constructor(
    axis: 'row' | 'column',
    children: Child,
    private readonly plate: PlateOptions,
  ) {
    super(axis, children, plate);
  }

  protected override get padding(): [number, number] {
    return this.plate.pad === undefined ? this.plate.padding : [this.plate.pad, this.plate.pad];
  }

  protected override furnish(setting: Setting): Setting {
    const { control, look, ink, ring } = this.plate;
    // The control lies outside the body, so a press or a shake never moves its edge from under the finger.
    this.control =
      control && new Control(setting, control, { press: (down) => this.press(down), refuse: () => this.wobble() });
    this.body = control ? addContainer(setting.parent) : setting.parent;
    this.surface = new Surface(this.body, look());
    this.ring = ring && new Surface(this.body, { kind: 'ring', color: app.theme.good });
    this.dot = this.plate.alert === undefined ? undefined : addAlertDot(this.body);
    this.restyle();
    return { ...setting, parent: this.body, ink };
  }

  override refresh(): void {
    this.restyle();
    super.refresh();
  }

  private restyle(): void {
    this.surface.restyle(this.plate.look());
    this.dot?.setVisible(!!now(this.plate.alert));
    const outline = this.plate.ring?.();
    this.ring?.object.setVisible(outline !== undefined);
    if (outline) this.ring?.restyle(outline);
  }

  protected override resized(width: number, height: number): void {
    this.surface.resize(width, height);
    this.ring?.resize(width, height);
    this.control?.resize(width, height);
    this.dot?.setPosition(width / 2 - 8, 6 - height / 2);
  }

  override routes(sink: RouteSink): void {
    if (this.plate.control) routesOf(this.plate.control, sink);
    super.routes(sink);
  }

  private press(down: boolean): void {
    if (down) this.body.setScale(0.94);
    else ease(this.body, 160, (share) => this.body.setScale(0.94 + 0.06 * overshoot(share, 5)));
  }

  private wobble(): void {
    ease(this.body, 260, (share) => this.body.setX(Math.sin(share * Math.PI * 4) * 8 * (1 - share)));
  }
}

export interface PanelOptions extends BoxOptions {
  /** Lays the contents side by side. */
  row?: boolean;
}

export function panel(children: readonly Child[], options: PanelOptions = {}): Plate {
  const look = () => ({ kind: 'panel', color: app.theme.panel }) as const;
  return new Plate(options.row ? 'row' : 'column', children, { ...options, look, ink: panelInk(), padding: [24, 22] });
}

export type CardOptions = PanelOptions &
  (Tappable | { [Key in keyof Tappable]?: undefined }) & {
    /** Tints it. */
    tone?: Live<Tone | undefined>;
    /** Rings it. Unless set, a card with an action has a thin rim while the action is allowed. */
    highlight?: Live<boolean>;
  };

export function card(children: readonly Child[], options: CardOptions = {}): Plate {
  const { theme, game } = app;
  const { action, highlight } = options;
  const ready = (): SurfaceLook | undefined => {
    const intent = now(action);
    return intent && game.allows(intent) ? { kind: 'rim', color: theme.good } : undefined;
  };
  return new Plate(options.row ? 'row' : 'column', children, {
    gap: options.row ? 14 : 6,
    ...options,
    look() {
      const tone = now(options.tone);
      return { kind: 'card', color: tone ? mix(theme.card, theme[tone], 0.25) : theme.card };
    },
    ink: panelInk(),
    padding: [14, 14],
    control: options.name === undefined ? undefined : options,
    ring:
      highlight === undefined
        ? action && ready
        : () => (now(highlight) ? { kind: 'ring', color: theme.gold } : undefined),
  });
}
