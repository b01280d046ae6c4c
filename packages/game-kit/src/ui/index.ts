import { app } from '../app/app.js';
import type { Intent } from '../core/game.js';
import type { Direction } from '../systems/tiles.js';
import { Arrows } from './arrows.js';
import { Board, type BoardOptions } from './board.js';
import { Box, Grid, type BoxOptions, type GridOptions } from './box.js';
import { button, price } from './button.js';
import { Popup, type DialogOptions } from './dialog.js';
import { Arrivals } from './each.js';
import { levels } from './levels.js';
import { List } from './list.js';
import { Bar, Counter, gauge, type BarOptions, type CounterOptions } from './meters.js';
import { page } from './page.js';
import { Picture, type PictureOptions } from './picture.js';
import { amount, chip, choose, offer, slots, stars, stat, when } from './pieces.js';
import { card, panel } from './plate.js';
import { Scenery, type SceneryOptions } from './scenery.js';
import { Stage, type StageOptions } from './stage.js';
import { Tabs, type Tab } from './tabs.js';
import { Text, type Content, type TextOptions } from './text.js';
import type { Child, Live, Part, View } from './view.js';

type Children = readonly Child[];

const views = {
  page,
  row: (children: Children, options?: BoxOptions): View => new Box('row', children, options),
  column: (children: Children, options?: BoxOptions): View => new Box('column', children, options),
  grid: (children: Children, options?: GridOptions): View => new Grid(children, options),
  list: (children: Children, options?: BoxOptions): View => new List(children, options),
  tabs: (tabs: readonly Tab[]): View => new Tabs(tabs),
  spacer: (): View => new Box('row', [], { grow: true }),
  panel,
  card,
  scenery: (children: Children, options?: SceneryOptions): View => new Scenery(children, options),

  each: <Item>(items: () => readonly Item[], make: (item: Item, index: number) => Child): Part =>
    new Arrivals(items, make),
  slots,
  when,
  choose,
  popup: (isOpen: () => unknown, make: () => DialogOptions): Part => new Popup(isOpen, make),

  text: (content: Content, options?: TextOptions): View => new Text(content, options),
  art: (name: Live<string>, options?: PictureOptions): View => new Picture(name, options),
  counter: (source: string | (() => number), options?: CounterOptions): View => new Counter(source, options),
  bar: (options: BarOptions): View => new Bar(options),
  gauge,
  button,
  price,
  offer,
  chip,
  amount,
  stat,
  stars,
  levels,
  arrows: (intentFor: (direction: Direction) => Intent): View => new Arrows(intentFor),
  board: (options: BoardOptions): Board => new Board(options),
  stage: (options: StageOptions): View => new Stage(options),

  openDialog: (options: DialogOptions): void => app.screen.openDialog(options),
  closeDialog: (): void => app.screen.closeDialog(),
  /** Whether the window is landscape. Views are built again when that changes. */
  wide: (): boolean => app.wide,
  /** Whether the player points with a finger. It alone may be asked before the game starts. */
  touch: (): boolean => matchMedia('(pointer: coarse)').matches,
};

/** Every view. They need the running game, so they are called inside functions that the kit runs. */
export const ui = new Proxy(views, {
  get(target, name: keyof typeof views) {
    const make = target[name] as (...args: unknown[]) => unknown;
    if (app.screen || !make || name === 'touch') return make;
    return (...args: unknown[]) => {
      if (!app.screen)
        throw new Error(`ui.${name} ran before the game started. Call it inside a function: () => ui.${name}(...).`);
      return make(...args);
    };
  },
});
