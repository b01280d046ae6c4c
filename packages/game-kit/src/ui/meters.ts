import type Phaser from 'phaser';
import { app } from '../app/app.js';
import { amountAt } from '../core/paths.js';
import { mix } from '../look/color.js';
import { Surface } from '../look/surface.js';
import type { Tone } from '../look/themes.js';
import { Box } from './box.js';
import { Picture } from './picture.js';
import { panelInk, Plate, type PlateOptions } from './plate.js';
import { spell, Text, type Content } from './text.js';
import { ease, now, type Live, type Setting, type Sizing } from './view.js';

const COUNT_MS = 450;

const pill = (grow: Sizing['grow'] = false): PlateOptions => ({
  grow,
  height: 72,
  gap: 6,
  look: () => ({ kind: 'card', color: app.theme.card, round: true }),
  ink: panelInk(),
  padding: [16, 0],
});

export interface CounterOptions extends Pick<Sizing, 'grow'> {
  /** The resource's own picture unless set. */
  art?: string;
  /** Shown as `value/max`. */
  max?: Live<number>;
  /** A small second line, such as a rate or a countdown. */
  note?: Content;
  /** `false` for a number that is no reward, such as moves made: nothing flies into it. */
  reward?: boolean;
}

/** A number in a pill. It counts to each new value, and what a tap earns flies into it. */
export class Counter extends Plate {
  private readonly count: { shown: number; target: number };
  private readonly read: () => number;

  constructor(source: string | (() => number), options: CounterOptions = {}) {
    const { game } = app;
    const read = typeof source === 'string' ? () => amountAt(game.state, source) : source;
    const art = options.art ?? (typeof source === 'string' ? game.rules.resources?.[source]?.art : undefined);
    const count = { shown: read(), target: read() };
    const picture = art ? new Picture(art, { size: 52 }) : undefined;
    const { max, note } = options;
    const figure = () => spell(Math.floor(count.shown)) + (max === undefined ? '' : `/${spell(now(max))}`);
    const lines = [
      new Text(figure, { size: note === undefined ? 'large' : 'body', bold: true, wrap: false }),
      note !== undefined && new Text(note, { size: 'small', tone: 'soft', wrap: false }),
    ];
    super('row', [picture, new Box('column', lines, { gap: -7, grow: true })], pill(options.grow));
    this.count = count;
    this.read = read;
    this.earned =
      picture && art && options.reward !== false
        ? (amount) => app.screen.effects.reward(art, amount, picture)
        : undefined;
  }

  private readonly earned?: (amount: number) => void;

  override refresh(): void {
    const { count } = this;
    const target = this.read();
    const change = target - count.target;
    if (change !== 0) {
      const from = count.shown;
      count.target = target;
      // Steady income would restart the count on every tick, and the figure would always trail the truth.
      if (!app.screen.origin || Math.abs(change) <= 1) count.shown = target;
      else {
        ease(this.object, COUNT_MS, (share) => {
          if (count.target !== target) return;
          count.shown = share < 1 ? from + (target - from) * share : target;
          super.refresh();
        });
      }
      if (change >= 1 && app.screen.origin) this.earned?.(change);
    }
    super.refresh();
  }
}

export interface BarOptions extends Sizing {
  value: Live<number>;
  /** 1 unless set. */
  max?: Live<number>;
  tone?: Live<Tone>;
  label?: Content;
}

export class Bar extends Box {
  private track!: Surface;
  private level!: Surface;
  private size = { width: 0, height: 0 };

  constructor(private readonly bar: BarOptions) {
    const label = bar.label !== undefined && new Text(bar.label, { size: 'small', bold: true, wrap: false });
    super('row', label, { height: label ? 40 : 18, ...bar });
  }

  protected override contentWidths(): [number, number] {
    const least = Math.max(70, super.contentWidths()[0] + 20);
    return [least, Math.max(least, 130)];
  }

  protected override furnish(setting: Setting): Setting {
    const { theme } = app;
    const color = mix(theme.well, theme.edge, 0.12);
    const onBackdrop = setting.ink.outline !== undefined;
    this.track = new Surface(setting.parent, { kind: 'well', color: onBackdrop ? theme.card : color, round: true });
    this.level = new Surface(setting.parent, this.levelLook());
    return { ...setting, ink: { ...panelInk(), outline: theme.card } };
  }

  private levelLook() {
    return { kind: 'fill', color: app.theme[now(this.bar.tone) ?? 'good'], round: true } as const;
  }

  protected override resized(width: number, height: number): void {
    this.size = { width, height };
    this.track.resize(width, height);
    this.draw();
  }

  override refresh(): void {
    this.draw();
    super.refresh();
  }

  private draw(): void {
    const { width, height } = this.size;
    if (width === 0) return;
    const share = Math.min(1, now(this.bar.value) / now(this.bar.max ?? 1));
    const image: Phaser.GameObjects.NineSlice = this.level.object.setVisible(share > 0);
    if (!(share > 0)) return;
    const thickness = height - 6;
    const length = Math.round(thickness + (width - 6 - thickness) * share);
    this.level.restyle(this.levelLook());
    this.level.resize(length, thickness);
    image.setX((length - width) / 2 + 3);
  }
}

export interface GaugeOptions extends BarOptions {
  art: string;
  label: Content;
}

/** A header pill with a picture, a few words and a bar under them: a level, health, the time of day. */
export function gauge({ art, label, value, max, tone = 'gold', grow }: GaugeOptions): Plate {
  const lines = [new Text(label, { bold: true, wrap: false }), new Bar({ value, max, tone, height: 16 })];
  return new Plate(
    'row',
    [new Picture(art, { size: 48 }), new Box('column', lines, { gap: -2, grow: true })],
    pill(grow),
  );
}
