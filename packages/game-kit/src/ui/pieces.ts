import { app } from '../app/app.js';
import { tinted, type Tone } from '../look/themes.js';
import { Box, Grid } from './box.js';
import { button, type ButtonOptions } from './button.js';
import { Arrivals, Each, subjectOf } from './each.js';
import { Picture, pixelsOf, type PictureOptions } from './picture.js';
import { card, panelInk, Plate } from './plate.js';
import { Text, type Content } from './text.js';
import { Folding } from './tight-boxes.js';
import { now, type Child, type Live, type Part, type View } from './view.js';

type Maker = () => Child;

export function when(condition: () => unknown, make: Maker, otherwise?: Maker): Part {
  return new Each(
    () => [subjectOf(condition())],
    (holds) => (holds ? make() : otherwise?.()),
  );
}

export function choose<Key extends string>(key: () => Key, makers: Record<Key, Maker>): Part {
  return new Each(
    () => [key()],
    (chosen) => makers[chosen](),
  );
}

/** A row of equal places, filled from a list. An empty place is a sunken tile, so the layout holds still. */
export function slots<Item>(
  count: number,
  items: () => readonly Item[],
  make: (item: Item, index: number) => View,
  { height = 200, columns = count }: { height?: number; columns?: number } = {},
): View {
  const look = () => ({ kind: 'hollow', color: app.theme.panel }) as const;
  const places = () => {
    const list = items();
    return Array.from({ length: count }, (_, at) => list[at] ?? null);
  };
  const fill = (item: Item | null, at: number) =>
    item === null ? new Plate('row', [], { look, ink: panelInk(), padding: [0, 0] }) : make(item, at);
  return new Grid(new Arrivals(places, fill), { columns, height, gap: 10 });
}

export interface ChipOptions {
  art?: Live<string>;
  text?: Content;
  tone?: Live<Tone | undefined>;
  size?: PictureOptions['size'];
}

/** A picture and a few characters in a sunken tile: a wanted item, a stock count, a status. */
export function chip({ art, text, tone, size = 'icon' }: ChipOptions): View {
  const { theme } = app;
  const content = [
    !!art && new Picture(art, { size }),
    text !== undefined && new Text(text, { size: 'small', bold: true, wrap: false }),
  ];
  return new Plate('row', content, {
    height: pixelsOf(size) + 10,
    gap: 2,
    look() {
      const tint = now(tone);
      return { kind: 'well', color: tint ? tinted(theme, tint) : theme.well };
    },
    ink: panelInk(),
    padding: [text === undefined ? 5 : 10, 5],
  });
}

export function amount(art: string, value: Content): View {
  return new Box('row', [new Picture(art, { size: 36 }), new Text(value, { bold: true, wrap: false })], { gap: 2 });
}

export function stat(label: Content, value: Content, art?: string): View {
  return new Box('row', [
    !!art && new Picture(art, { size: 'icon' }),
    new Text(label, { align: 'left', grow: true, tone: 'soft' }),
    new Text(value, { size: 'large', align: 'right', wrap: false }),
  ]);
}

export function stars(
  count: Live<number>,
  of = 3,
  options: Pick<PictureOptions, 'size'> & { art?: string } = {},
): View {
  const { art = 'kit:star', size = 'icon' } = options;
  const star = (_: unknown, at: number) => new Picture(art, { size, ghost: () => at >= Math.round(now(count)) });
  return new Box('row', Array.from({ length: of }, star), { gap: 2 });
}

export interface OfferOptions extends Omit<ButtonOptions, 'art' | 'grow' | 'width'> {
  art: Live<string>;
  title: Content;
  detail?: Content;
  /** Under the detail: a bar, or a row of chips. */
  extra?: Child;
  /** Swaps the button for a tick. */
  done?: Live<boolean>;
}

/** A shop row: picture, name, description and a priced button. */
export function offer({ art, title, detail, extra, done = false, ...rest }: OfferOptions): View {
  const lines = [
    new Text(title, { bold: true, align: 'left' }),
    detail !== undefined && new Text(detail, { size: 'small', tone: 'soft', align: 'left' }),
    extra,
  ];
  const end = when(
    () => now(done),
    () => new Box('column', chip({ art: 'kit:check', tone: 'good' }), { pad: 10 }),
    () => button({ size: 'small', tone: 'good', ...rest }),
  );
  return card([new Picture(art, { size: 80 }), new Folding(new Box('column', lines, { gap: 2, grow: true }), end)], {
    row: true,
  });
}
