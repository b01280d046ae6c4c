import { app } from '../app/app.js';
import { isLight, mix } from '../look/color.js';
import type { Ink } from '../look/lettering.js';
import type { Tone } from '../look/themes.js';
import { Box } from './box.js';
import { isEnabled, type Tappable } from './control.js';
import { Each } from './each.js';
import { Picture } from './picture.js';
import { inkOn, Plate } from './plate.js';
import { Text, type Content } from './text.js';
import { now, type Child, type Live, type Part, type Setting, type Sizing } from './view.js';

const SIZES = {
  small: { height: 68, text: 'body', art: 38, pad: 16 },
  normal: { height: 84, text: 'large', art: 48, pad: 24 },
  big: { height: 112, text: 'title', art: 64, pad: 64 },
} as const;

export interface ButtonOptions extends Tappable, Pick<Sizing, 'grow' | 'width'> {
  label?: Content;
  art?: Live<string>;
  tone?: Live<Tone>;
  size?: keyof typeof SIZES;
  /** `false` hides the action's price. */
  price?: boolean;
  /** A red dot, while there is something to do behind it. */
  alert?: Live<boolean>;
}

/** What an action costs, as each resource's picture and amount. */
export function price(action: Tappable['action'], size: keyof typeof SIZES = 'small'): Part {
  const { game } = app;
  const cost = () => {
    const intent = now(action);
    return intent ? game.costOf(intent) : {};
  };
  // A finished upgrade may be priced at Infinity, which is no price to show.
  const paths = () => Object.entries(cost()).flatMap(([path, amount]) => (amount > 0 && amount < Infinity ? path : []));
  return new Each(paths, (path) => {
    const art = game.rules.resources?.[path]?.art;
    const amount = new Text(() => cost()[path] ?? 0, { size: SIZES[size].text, bold: true, wrap: false });
    return new Box('row', [!!art && new Picture(art, { size: SIZES[size].art }), amount], { gap: 2 });
  });
}

export function button(options: ButtonOptions): Plate {
  const { theme } = app;
  const { label, art, action, size = 'normal', tone = 'primary', grow } = options;
  const { height, text, art: artSize, pad } = SIZES[size];
  const iconOnly = label === undefined && !!art && !action;
  const dull = isLight(theme.well) ? mix(theme.well, '#b5b2b6', 0.7) : mix(theme.well, '#8a8490', 0.3);
  const color = () => (isEnabled(options) ? theme[now(tone)] : dull);
  const content = () => [
    !!art && new Picture(art, { size: artSize }),
    label !== undefined && new Text(label, { size: text, bold: true, wrap: false }),
    options.price !== false && action && price(action, size),
  ];
  const plate = new Plate('row', new Inked(() => inkOn(color()), content), {
    grow,
    width: options.width ?? (iconOnly && !grow ? height : undefined),
    height,
    gap: 8,
    look: () => ({ kind: 'button', color: color() }),
    ink: inkOn(theme.primary),
    padding: [iconOnly ? 0 : pad, 0],
    control: options,
    alert: options.alert,
  });
  plate.mostWidth = 832;
  return plate;
}

/** Contents that are made again when their ink changes, as a button's does with its colour. */
class Inked extends Each<Ink> {
  constructor(ink: () => Ink, content: () => Child[]) {
    super(() => [ink()], content);
  }

  protected override settingFor(ink: Ink, setting: Setting): Setting {
    return { ...setting, ink };
  }

  override routes(): void {}
}
