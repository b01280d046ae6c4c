import { listenerCount } from '../dom-events.js';
import { findKey } from '../keys.js';
import {
  type AnyObject,
  canvasRect,
  contains,
  middleOf,
  type ShownObject,
  topAt,
  type VisibleText,
  boundsOf,
  intersection,
} from '../observe.js';
import type { Point, Rect } from '../protocol.js';
import { between, pick, pickWeighted, type Random } from '../random.js';
import { HEADINGS } from './chaser.js';
import { canvasControls, type Control, domControls, isSurface, readKeyboard, sceneListens } from './controls.js';
import type { Step } from './step.js';
import { ASKS_TO_HOLD, isBesidePlay } from './wording.js';

/** A kind of thing to try. Sixty cells of a board are one move, so that they do not drown the one button beside it. */
export interface Move {
  id: string;
  /** What a player would call it, if it has a name. */
  label?: string;
  weight: number;
  /** Undefined when it turns out that something covers it. */
  make(): Step | undefined;
}

export interface View {
  shown: ShownObject[];
  texts: VisibleText[];
}

const DIRECTIONS = Object.keys(HEADINGS);
const LONGEST_HOLD_MS = 5200;

export class MoveFinder {
  /** Controls that a click at their centre does not reach, with what it reaches instead. */
  readonly covered = new Map<Control['target'], { label: string; by: AnyObject | Element | undefined }>();
  readonly offScreen = new Set<AnyObject>();
  private readonly taps = new WeakMap<object, number>();
  private lastTapped: Control | undefined;

  constructor(private readonly random: Random) {}

  find(view: View): Move[] {
    const { reachable, offScreen } = canvasControls(view.shown, view.texts);
    for (const object of offScreen) if (this.offScreen.size < 20) this.offScreen.add(object);
    const controls = [...reachable, ...domControls()];
    const keys = this.keyMoves(view.texts);
    return [...this.controlMoves(controls), ...keys, ...this.surfaceMoves(view, controls, keys.length > 0)];
  }

  forgetObstacles(): void {
    this.covered.clear();
    this.offScreen.clear();
  }

  private rest = () => between(this.random, 8, 20) * 17;

  private longHold = () => between(this.random, 400, this.random() < 0.2 ? 3300 : 1300);

  private within({ x, y, width, height }: Rect): Point {
    return {
      x: Math.round(x + width * (0.04 + this.random() * 0.92)),
      y: Math.round(y + height * (0.04 + this.random() * 0.92)),
    };
  }

  private controlMoves(controls: Control[]): Move[] {
    const families = new Map<string, Control[]>();
    for (const control of controls) {
      const family = control.label.replaceAll(/[\d.,]+/g, '#');
      families.set(family, families.get(family) ?? []);
      families.get(family)?.push(control);
    }
    const swipes = sceneListens('pointermove', 'pointerup');
    return [...families].flatMap(([id, members]) => {
      const weight = Math.min(4, Math.sqrt(members.length));
      const label = members[0]?.label;
      const draggable = members.filter(({ target }) => !(target instanceof Element) && target.input?.draggable);
      const moves: Move[] = [
        { id, label, weight: draggable.length ? weight / 3 : weight, make: () => this.tapOne(members) },
      ];
      if (draggable.length > 0) {
        moves.push({ id: `drag ${id}`, label, weight: weight * 2, make: () => this.dragOne(draggable, controls) });
      } else if (members.length > 3 || members.some(({ bounds }) => isSurface(bounds))) {
        moves.push({
          id: `swipe ${id}`,
          label,
          weight: weight * (swipes ? 1 : 0.2),
          make: () => this.dragOne(members, controls),
        });
      }
      return moves;
    });
  }

  /** A place where a click reaches the control, trying its centre first. */
  private reach(control: Control): Point | undefined {
    const { bounds, target, label } = control;
    const reaches = (top: ReturnType<typeof topAt>) =>
      top === target || (target instanceof Element && top instanceof Element && target.contains(top));
    const middle = middleOf(bounds);
    const centre = { x: Math.round(middle.x), y: Math.round(middle.y) };
    const isSlider = target instanceof Element && target.matches('[type=range]');
    const places = isSurface(bounds) || isSlider ? [this.within(bounds), centre] : [centre, this.within(bounds)];
    const found = places.find((place) => reaches(topAt(place)));
    if (found) this.covered.delete(target);
    else if (this.covered.size < 50) this.covered.set(target, { label, by: topAt(centre) });
    // With `topOnly` off, or a listener on the scene, a covered control can still work.
    return found ?? (this.random() < 0.1 ? centre : undefined);
  }

  private choose(members: Control[]): Control | undefined {
    const last = this.lastTapped;
    // Boards want a second tap beside the first.
    const nearby = last && members.length > 8 && this.random() < 0.4 ? this.neighbour(last, members) : undefined;
    const control =
      nearby ?? pickWeighted(this.random, members, ({ target }) => 1 / (1 + (this.taps.get(target) ?? 0)) ** 2);
    if (control) this.taps.set(control.target, (this.taps.get(control.target) ?? 0) + 1);
    return (this.lastTapped = control);
  }

  private neighbour(control: Control, among: Control[]): Control | undefined {
    const distance = ({ bounds }: Control) => Math.hypot(bounds.x - control.bounds.x, bounds.y - control.bounds.y);
    const nearest = among.filter(({ target }) => target !== control.target).sort((a, b) => distance(a) - distance(b));
    return pick(this.random, nearest.slice(0, 4));
  }

  private tapOne(members: Control[]): Step | undefined {
    const control = this.choose(members);
    const at = control && this.reach(control);
    if (!control || !at) return undefined;
    if (
      control.target instanceof Element &&
      control.target.matches('textarea, input:is(:not([type]), [type=text], [type=number])')
    ) {
      const word = control.target.matches('[type=number]') ? '42' : 'ada';
      return { kind: 'type', at, names: [...Array.from(word), 'ENTER'], restMs: this.rest() };
    }
    const holdMs = this.random() < 0.06 ? this.longHold() : undefined;
    const twice = !holdMs && !isBesidePlay(control.label) && this.random() < 0.05;
    return { kind: 'tap', at, label: control.label, holdMs, twice, restMs: this.rest() };
  }

  private dragOne(members: Control[], all: Control[]): Step | undefined {
    const control = this.choose(members);
    const at = control && this.reach(control);
    if (!control || !at) return undefined;
    const others = all.filter(({ target }) => target !== control.target);
    const goals = [
      pick(
        this.random,
        others.filter(({ target }) => !(target instanceof Element) && target.input?.dropZone),
      ),
      pick(
        this.random,
        others.filter(({ label }) => label === control.label),
      ),
      pick(this.random, others),
      this.neighbour(control, members),
    ].flatMap((goal) => (goal ? [middleOf(goal.bounds)] : []));
    const to = pick(this.random, [...goals, this.within(canvasRect())]) ?? at;
    return { kind: 'drag', at, to, label: control.label, restMs: this.rest() };
  }

  private keyMoves(texts: VisibleText[]): Move[] {
    const { named, possible, combos } = readKeyboard(texts);
    const directions = named.filter((name) => DIRECTIONS.includes(name));
    const press = (name: string): Step => {
      const steers = DIRECTIONS.includes(name);
      const mostMs = texts.some(({ text }) => ASKS_TO_HOLD.test(text)) && !steers ? LONGEST_HOLD_MS : 1200;
      const holdMs = this.random() < (steers ? 0.6 : 0.2) ? between(this.random, 200, mostMs) : 50;
      const partner = !isBesidePlay(name) && this.random() < 0.3 ? pick(this.random, directions) : undefined;
      const names = partner && partner !== name ? [partner, name] : [name];
      return { kind: 'keys', names, holdMs, restMs: between(this.random, 3, 14) * 17 };
    };
    // Crossing a level takes a held direction, and jumping or firing on the way.
    const run = (): Step => {
      const direction = pick(this.random, directions) ?? 'RIGHT';
      const actions = named.filter(
        (name) => name !== direction && !isBesidePlay(name) && !/^(LEFT|RIGHT|DOWN|A|D|S)$/.test(name),
      );
      const holdMs = between(this.random, 600, 2600);
      return { kind: 'keys', names: [direction], holdMs, drumming: pick(this.random, actions), restMs: 50 };
    };
    const type = (names: string[]): Step => ({ kind: 'type', names, restMs: this.rest() });
    const words = texts.flatMap(({ text }) => (/^[a-z\d]{1,14}$/i.test(text) ? [text] : []));
    return [
      ...named.map((name) => ({
        id: `key ${name}`,
        label: name,
        weight: name === 'SPACE' ? 2 : 1,
        make: () => press(name),
      })),
      ...possible.map((name) => ({ id: `key ${name}`, label: name, weight: 0.1, make: () => press(name) })),
      ...(directions.length > 0 ? [{ id: 'run', weight: 1, make: run }] : []),
      ...combos.map((names) => ({ id: `combo ${names.join()}`, weight: 0.3, make: () => type(names) })),
      ...(possible.length && words.length
        ? [
            {
              id: 'type a word',
              weight: 1,
              make: () =>
                type([...Array.from(pick(this.random, words) ?? '').filter((letter) => findKey(letter)), 'ENTER']),
            },
          ]
        : []),
    ];
  }

  /** A game may read the pointer without listening for it, so the bare canvas is always worth a little. */
  private surfaceMoves({ shown }: View, controls: Control[], hasKeys: boolean): Move[] {
    const isAllThereIs = !hasKeys && controls.every(({ label }) => isBesidePlay(label));
    const canvas = canvasRect();
    const weigh = (...events: string[]) => (isAllThereIs || sceneListens(...events) ? 1.5 : 0.15);
    const anySpot = (): Point => {
      const object = this.random() < 0.5 ? pick(this.random, shown)?.object : undefined;
      const whole = object && boundsOf(object, canvas);
      const bounds = whole && intersection(whole, canvas);
      return bounds && !isSurface(bounds) ? middleOf(bounds) : this.within(canvas);
    };
    // Pausing by accident would look like an effect on play.
    const isClear = (at: Point) => !controls.some(({ label, bounds }) => isBesidePlay(label) && contains(bounds, at));
    const spot = () => [anySpot(), anySpot(), anySpot()].find(isClear) ?? middleOf(canvas);
    const swipe = (): Step => {
      const at = spot();
      const [angle, length] = [(between(this.random, 0, 7) * Math.PI) / 4, between(this.random, 50, 220)];
      const flick = { x: at.x + Math.cos(angle) * length, y: at.y + Math.sin(angle) * length };
      const isInside = intersection({ ...flick, width: 1, height: 1 }, canvas);
      return { kind: 'drag', at, to: isInside && this.random() < 0.6 ? flick : spot(), restMs: this.rest() };
    };
    const tap = (holdMs?: number): Step => ({ kind: 'tap', at: spot(), holdMs, restMs: this.rest() });
    const wheel = (): Step => ({
      kind: 'wheel',
      at: spot(),
      deltaY: between(this.random, -2, 4) * 120 + 60,
      restMs: this.rest(),
    });
    return [
      { id: 'tap the canvas', weight: weigh('pointerdown', 'pointerup') * 1.5, make: () => tap() },
      { id: 'hold the canvas', weight: weigh('pointerup') / 3, make: () => tap(this.longHold()) },
      { id: 'swipe the canvas', weight: weigh('pointermove', 'pointerup'), make: swipe },
      {
        id: 'move the pointer',
        weight: weigh('pointermove') / 2,
        make: () => ({ kind: 'hover', at: spot(), restMs: this.rest() }),
      },
      // A game that uses the right button keeps the browser's menu away.
      ...(listenerCount('contextmenu') > 0
        ? [
            {
              id: 'right-click',
              weight: 0.5,
              make: (): Step => ({ kind: 'right-click', at: spot(), restMs: this.rest() }),
            },
          ]
        : []),
      ...(sceneListens('wheel') ? [{ id: 'turn the wheel', weight: 0.5, make: wheel }] : []),
    ];
  }
}
