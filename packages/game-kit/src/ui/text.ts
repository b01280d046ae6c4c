import { app } from '../app/app.js';
import { language, tr, type Words } from '../core/words.js';
import { darken, isLight, lighten } from '../look/color.js';
import {
  Lettering,
  lineHeight,
  measure,
  outlineWidth,
  steadyShape,
  TEXT_SIZES,
  type Ink,
  type TextSize,
  type Type,
} from '../look/lettering.js';
import type { Tone } from '../look/themes.js';
import { unbreakablePieces, wrap, wrapEvenly } from '../look/wrap.js';
import { formatNumber } from '../systems/numbers.js';
import { now, View, type Live, type Setting, type Sizing } from './view.js';

export type Content = Live<Words | number>;

export interface TextOptions extends Sizing {
  size?: TextSize;
  tone?: Live<Tone | 'soft' | undefined>;
  align?: 'left' | 'center' | 'right';
  /** In the display font. Large text is unless told otherwise. */
  bold?: boolean;
  /** `false` keeps it on one line. */
  wrap?: boolean;
}

export const spell = (content: Words | number) =>
  typeof content === 'number' ? formatNumber(content, language()) : tr(content);

function colorOf(tone: Tone | 'soft' | undefined, ink: Ink): string {
  if (!tone || tone === 'soft') return tone ? ink.soft : ink.color;
  // An outline has a colour of its own, and only a pale fill stands out inside it.
  if (ink.outline && isLight(ink.color)) return lighten(app.theme[tone], 0.72);
  // Tones are chosen for fills; as text they move towards the ink, to stay readable.
  return isLight(ink.color) ? lighten(app.theme[tone], 0.25) : darken(app.theme[tone], 0.22);
}

export class Text extends View {
  protected object!: Lettering;
  private type!: Type;
  private ink!: Ink;
  private text = '';
  private color = '';
  private room = Infinity;
  private natural?: [least: number, wanted: number];
  private wrapped?: { room: number; lines: string[] };

  constructor(
    private readonly content: Content,
    private readonly options: TextOptions = {},
  ) {
    super(options);
  }

  mount({ parent, ink }: Setting): void {
    const { size: name = 'body', bold = TEXT_SIZES[name] > TEXT_SIZES.body, align, tone } = this.options;
    this.ink = ink;
    this.type = { size: TEXT_SIZES[name], display: bold, outline: ink.outline };
    this.text = spell(now(this.content));
    this.color = colorOf(now(tone), ink);
    this.object = Lettering.take(parent.scene, this.text, this.type, this.color, align);

    parent.add(this.object);
  }

  override refresh(): void {
    const color = colorOf(now(this.options.tone), this.ink);
    if (color !== this.color) this.object.setColor((this.color = color));
    const text = spell(now(this.content));
    if (text === this.text) return;
    if (steadyShape(text) !== steadyShape(this.text)) {
      this.natural = undefined;
      app.screen.needsLayout = true;
    }
    this.wrapped = undefined;
    this.object.setText((this.text = text)).breakInto(this.lines(this.room));
  }

  /** Its object goes on to other uses, so it must start no animation on it. */
  override fadeIn(): void {}

  override destroy(): void {
    this.object.release();
  }

  private readonly measure = (piece: string) => measure(piece, this.type);

  private get margin(): number {
    return outlineWidth(this.type) + 4;
  }

  protected contentWidths(): [number, number] {
    if (!this.natural) {
      const paragraphs = this.text.split('\n').map(unbreakablePieces);
      const wanted = Math.max(
        ...paragraphs.map((pieces) => pieces.reduce((total, piece) => total + this.measure(piece), 0)),
      );
      const longest = Math.max(this.type.size * 4, ...paragraphs.flat().map((piece) => this.measure(piece.trimEnd())));
      const least = this.options.wrap === false ? wanted : Math.min(wanted, longest);
      this.natural = [least + this.margin, wanted + this.margin];
    }
    return this.natural;
  }

  private lines(width: number): string[] {
    const [least, wanted] = this.contentWidths();
    if (width >= wanted - 0.5 || least === wanted) return this.text.split('\n');
    const room = Math.max(width, least) - this.margin + 0.5;
    if (this.wrapped?.room !== room) {
      this.wrapped = {
        room,
        lines: (this.options.align === 'left' ? wrap : wrapEvenly)(this.text, room, this.measure),
      };
    }
    return this.wrapped.lines;
  }

  protected contentHeight(width: number): number {
    return this.lines(width).length * lineHeight(this.type) + outlineWidth(this.type);
  }

  place(x: number, y: number, width: number, height: number): void {
    this.room = width;
    this.object.breakInto(this.lines(width));
    const side = { left: 0, center: 0.5, right: 1 }[this.options.align ?? 'center'];
    this.object
      .setOrigin(side, 0.5)
      .setPosition(x + (side - 0.5) * width, y)
      .setScale(Math.min(1, width / this.contentWidths()[0], height / this.contentHeight(width)));
  }
}
