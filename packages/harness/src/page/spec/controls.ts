import type { ProbeControl } from '@ninegate/contracts';
import type Phaser from 'phaser';
import { wheel } from '../driver.js';
import { describeElement } from '../explorer/controls.js';
import {
  type AnyObject,
  boundsOf,
  canvasRect,
  contains,
  describeObject,
  hitBoundsOf,
  intersection,
  isElementShown,
  middleOf,
  type Point,
  type Rect,
  runningScenes,
  shownObjects,
  topAt,
  visibleTexts,
} from '../observe.js';
import { findProbe } from './state.js';
import { plain } from './wording.js';

/** A cover up to this many times a control's area is taken to belong to it, as an item does to its cell. */
const OWN_COVER_RATIO = 4;
const MAX_SCROLLS = 12;
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
] as const;

export const areaOf = (rect?: Rect) => (rect ? rect.width * rect.height : 0);

export const describe = (object: object) =>
  object instanceof Element ? describeElement(object) : describeObject(object as AnyObject);

export function placeOf(object: object): Rect | undefined {
  if (!(object instanceof Element)) return hitBoundsOf(object);
  const { x, y, width, height } = object.getBoundingClientRect();
  return { x, y, width, height };
}

function screenFor(object: object): Rect {
  const page = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  return object instanceof Element ? page : (intersection(page, canvasRect()) ?? page);
}

export function* lineage(object: object): Generator<AnyObject> {
  for (let link = object as AnyObject | undefined; link; link = link.parentContainer) yield link;
}

/** The viewport of the scrolling list that an object lies in. */
export const clipOf = (object: object): object | undefined =>
  [...lineage(object)].map((link) => link.data?.get('clip') as object | undefined).find(Boolean);

export const probeControls = (): ProbeControl[] => findProbe()?.controls?.() ?? [];

/** The probe's controls, then what the game has named by itself. */
export function namedControls(): ProbeControl[] {
  const listed = probeControls();
  const known = new Set(listed.map(({ object }) => object));
  const objects = shownObjects().flatMap(({ object }) =>
    object.name && object.input && !known.has(object)
      ? [{ name: object.name, object, enabled: object.input.enabled, scroller: clipOf(object) }]
      : [],
  );
  const elements = [...document.querySelectorAll('button[id], input[id], a[id], [role=button][id]')]
    .filter(isElementShown)
    .map((element) => ({ name: element.id, object: element, enabled: !element.matches(':disabled') }));
  return [...listed, ...objects, ...elements];
}

/** By name, or else by the text that a player reads. */
export function findControl(name: string): ProbeControl | undefined {
  const isNamed = (control: ProbeControl) => control.name === name;
  const named = probeControls().findLast(isNamed) ?? namedControls().findLast(isNamed);
  if (named) return named;
  const texts = visibleTexts();
  const isTappable = ({ object, bounds }: (typeof texts)[number]) =>
    object instanceof Element || topAt(middleOf(bounds));
  const labelled =
    texts.findLast(({ text }) => plain(text) === plain(name)) ??
    // In a game that names its controls, a sentence that happens to hold the word is no button.
    (probeControls().length === 0 ? texts.filter(({ text }) => plain(text).includes(plain(name))) : [])
      .sort((a, b) => Number(!isTappable(a)) - Number(!isTappable(b)))
      .at(0);
  return labelled && { name, object: labelled.object, enabled: true };
}

export type Aim =
  | { kind: 'clear'; point: Point }
  /** The tap would not reach the control, but may still be what a player does there. */
  | { kind: 'doubtful'; point: Point; top?: object }
  | { kind: 'covered'; point: Point; top: object }
  | { kind: 'off-screen'; point?: Point };

function isSameThing(top: object, object: object): boolean {
  if (top instanceof Element) return object instanceof Element && (top.contains(object) || object.contains(top));
  return [...lineage(top)].includes(object as AnyObject) || [...lineage(object)].includes(top as AnyObject);
}

/** Where a player would put a finger, and what it would land on. */
export function aimAt({ object, scroller }: ProbeControl): Aim {
  const whole = placeOf(object);
  const window = (scroller && boundsOf(scroller)) ?? screenFor(object);
  const visible = whole && intersection(whole, window);
  if (!whole || !visible || !contains(screenFor(object), middleOf(visible)) || areaOf(visible) < areaOf(whole) / 4) {
    const fillsScreen = areaOf(visible) > areaOf(window) / 4;
    if (!visible || !fillsScreen) return { kind: 'off-screen', point: whole && middleOf(whole) };
  }
  for (const [across, down] of SPOTS) {
    const point = { x: visible.x + visible.width * across, y: visible.y + visible.height * down };
    const top = topAt(point);
    if (top && isSameThing(top, object)) return { kind: 'clear', point };
  }
  const point = middleOf(visible);
  const top = topAt(point);
  const takesInput = object instanceof Element || (object as AnyObject).input?.enabled;
  const isLarge = top && areaOf(placeOf(top)) > areaOf(whole) * OWN_COVER_RATIO;
  return top && takesInput && isLarge ? { kind: 'covered', point, top } : { kind: 'doubtful', point, top };
}

export async function scrollIntoView({ name, object, scroller }: ProbeControl): Promise<void> {
  const window = scroller && boundsOf(scroller);
  if (!window) return;
  const middle = middleOf(window);
  for (let turn = 0; turn < MAX_SCROLLS; turn++) {
    const place = placeOf(object);
    if (!place || contains(window, middleOf(place))) return;
    const { x, y } = middleOf(place);
    const isAbreast = y >= window.y && y < window.y + window.height;
    await wheel(middle, isAbreast ? x - middle.x : y - middle.y, `the list that holds ${name}`);
  }
}

/** A solid rectangle that is drawn over the whole of this object. Taps go through one, but eyes do not. */
export function opaqueCoverOf(object: object, bounds: Rect): AnyObject | undefined {
  const shown = shownObjects().map((each) => each.object);
  const index = shown.indexOf(object as AnyObject);
  // A zone draws nothing, so whatever lies over it is its face.
  if (index < 0 || shown[index]?.type === 'Zone') return undefined;
  return shown.slice(index + 1).find((later) => {
    const { isFilled, fillAlpha, blendMode } = later as Phaser.GameObjects.Rectangle;
    if (later.type !== 'Rectangle' || !isFilled || blendMode || fillAlpha * opacityOf(later) < 0.95) return false;
    const cover = boundsOf(later);
    if (!cover || isSameThing(later, object) || areaOf(cover) < areaOf(bounds) * 1.05) return false;
    return areaOf(intersection(cover, bounds)) > areaOf(bounds) * 0.99;
  });
}

export const opacityOf = (object: object) => [...lineage(object)].reduce((alpha, link) => alpha * (link.alpha ?? 1), 1);

const used = new Set<string>();

export const noteUse = (name: string) => void used.add(name);

export function takeUsedControls(): string[] {
  const names = [...used];
  used.clear();
  return names;
}

export const sceneKeys = () => runningScenes().map(({ sys }) => sys.settings.key);
