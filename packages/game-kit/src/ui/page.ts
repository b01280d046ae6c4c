import { app } from '../app/app.js';
import { menuButton } from '../app/menu.js';
import { Box } from './box.js';
import { Yielding } from './tight-boxes.js';
import { partsOf, View, type Child } from './view.js';

export interface PageOptions {
  /** A row along the top. The menu button is added at its end. */
  header?: readonly Child[];
  /** Over `main` on a phone; beside it in a wide window. */
  above?: readonly Child[];
  main: Child;
  /** Under `main` on a phone; beside it in a wide window. */
  below?: readonly Child[];
  /** The width of that side column. */
  sideWidth?: number;
}

const PAD = 14;
const HEADER = 76;

export function page({ header = [], above = [], main, below = [], sideWidth }: PageOptions): View {
  const top = new Box(
    'row',
    [new Yielding('row', header, { asks: 300, grow: true, justify: 'start', gap: 10 }), menuButton()],
    {
      gap: 10,
    },
  );
  const side = partsOf([...above, ...below]);
  const aspect = main instanceof View ? main.aspect : undefined;
  if (!app.wide) {
    // A board or stage is the game itself, and gets most of the spare height.
    const middle = new Yielding('column', main, { asks: app.height * 0.5, grow: aspect ? 2.8 : 1 });
    return new Box('column', [top, ...above, middle, ...below], {
      grow: true,
      pad: PAD,
      width: Math.min(app.width, 860),
    });
  }

  const shaped = aspect && (app.height - HEADER - PAD * 3) * aspect;
  const free = Math.min(app.width, 1560) - PAD * 2;
  const aside =
    side.length === 0 ? 0 : (sideWidth ?? Math.min(660, Math.max(shaped ? free - shaped - PAD : free * 0.46, 340)));
  const middle = new Yielding('column', main, { asks: 0, grow: true });
  const body = new Box('row', [aside > 0 && new Yielding('column', side, { asks: 0, width: aside }), middle], {
    grow: true,
    gap: PAD,
  });
  const width = shaped && aside > 0 ? Math.min(free, shaped * (aspect < 1.2 ? 1.1 : 1) + aside + PAD) : free;
  return new Box('column', [top, body], { grow: true, pad: PAD, width: width + PAD * 2 });
}
