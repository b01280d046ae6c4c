import type { ProbeControl } from '@ninegate/contracts';
import type Phaser from 'phaser';
import { advance } from '../driver.js';
import {
  type AnyObject,
  boundsOf,
  canvasRect,
  contains,
  describeObject,
  intersection,
  middleOf,
  type Rect,
  type ShownObject,
  shownObjects,
  textOf,
} from '../observe.js';
import { originOf } from '../watch/scenes.js';
import {
  aimAt,
  areaOf,
  clipOf,
  describe,
  lineage,
  namedControls,
  opacityOf,
  placeOf,
  probeControls,
  sceneKeys,
} from './controls.js';
import type { Fault } from './fault.js';
import { missingGlyphs } from './glyphs.js';

/** A fault must still be there, unmoved, after this long: things overlap in passing. */
const SECOND_LOOK_MS = 900;
/** 24 CSS pixels, the least that WCAG allows. A portrait page of 720 is shown on a phone about 400 wide. */
const LEAST_TAP = { landscape: 24, portrait: 40 };
const SLACK = 6;
const PANELS = ['Rectangle', 'NineSlice'];
const POINTER_EVENTS = ['pointerdown', 'pointerup'];

interface Sighting extends Fault {
  /** Equal for the same fault at the same place. */
  place: string;
}

interface Label {
  object: AnyObject;
  text: string;
  bounds: Rect;
  order: number;
  isFixed: boolean;
}

const sighting = (code: string, object: object, bounds: Rect | undefined, message: string, hint: string): Sighting => ({
  code,
  message,
  hint,
  stack: object instanceof Element ? undefined : originOf(object as AnyObject),
  place: `${code} ${bounds && Object.values(bounds).map(Math.round).join()}`,
});

const overlayOf = (object: object) => [...lineage(object)].find((link) => link.data?.get('overlay'));
const isMasked = (object: object) =>
  [...lineage(object)].some((link) => Reflect.get(link, 'mask') ?? link.filterCamera);
const quote = (text: string) => JSON.stringify(text.trim().slice(0, 40));

/** What lies in a world that the camera moves over is out of sight on purpose. */
function isFixed({ object, camera }: ShownObject): boolean {
  const roams = camera.useBounds || Reflect.get(camera, '_follow') || camera.scrollX !== 0 || camera.scrollY !== 0;
  return !roams || [...lineage(object)].some((link) => link.scrollFactorX === 0);
}

function inspectControl(
  control: ProbeControl,
  shown: ShownObject | undefined,
  anyIsClear: boolean,
): Sighting | undefined {
  const { name, object, scroller } = control;
  const bounds = placeOf(object);
  const aim = aimAt(control);
  const report = (code: string, problem: string, hint: string) =>
    sighting(code, object, bounds, `The control "${name}" ${problem}.`, hint);

  if (aim.kind === 'off-screen') {
    if (scroller || (shown && !isFixed(shown)) || isMasked(object) || !aim.point) return undefined;
    const place = `(${Math.round(aim.point.x)}, ${Math.round(aim.point.y)})`;
    return report(
      'control-off-screen',
      `is at ${place}, off the screen`,
      'Make room for it, or put it in a scrolling list.',
    );
  }
  if (
    aim.kind !== 'clear' &&
    !(object instanceof Element) &&
    shown?.scene.sys.isActive() &&
    shown.scene.input.enabled
  ) {
    const top = aim.top as AnyObject | Element | undefined;
    if (!top && shown.object.input?.enabled && !scroller && shown.object.parentContainer?.scrollFactorX === 0) {
      return report(
        'hit-area-displaced',
        'takes no tap where it is drawn',
        'A child of a container that is fixed to the camera needs setScrollFactor(0) itself.',
      );
    }
    const isInert =
      top &&
      !(top instanceof Element) &&
      !overlayOf(top) &&
      !top.input?.draggable &&
      !POINTER_EVENTS.some((event) => top.listenerCount(event));
    if (isInert && (aim.kind === 'doubtful' ? !top.name : !anyIsClear)) {
      return report(
        'control-covered',
        `lies under a ${describe(top)}, which takes its taps and does nothing`,
        'Remove what covers it, or make that not interactive.',
      );
    }
  }
  const canvas = canvasRect();
  const least = canvas.height > canvas.width ? LEAST_TAP.portrait : LEAST_TAP.landscape;
  if (!bounds || aim.kind !== 'clear' || Math.min(bounds.width, bounds.height) >= least - 0.5) return undefined;
  const size = `${Math.round(bounds.width)} by ${Math.round(bounds.height)}`;
  return report(
    'control-too-small',
    `is ${size} pixels, too small to tap`,
    `Make its hit area at least ${least} pixels each way.`,
  );
}

function inspectControls(shown: ShownObject[]): Sighting[] {
  const byObject = new Map<object, ShownObject>(shown.map((each) => [each.object, each]));
  // What lies beneath a dialog is judged when it is closed.
  const dialogs = probeControls().map(({ object }) => overlayOf(object));
  const isBeneathDialog = (object: object) =>
    dialogs.length > 0 && dialogs.every(Boolean) && !dialogs.includes(overlayOf(object));
  const controls = namedControls().filter(
    ({ object, enabled }) =>
      enabled && (object instanceof Element || (byObject.has(object) && !isBeneathDialog(object))),
  );
  const anyIsClear = controls.some((control) => aimAt(control).kind === 'clear');
  return controls.flatMap((control) => inspectControl(control, byObject.get(control.object), anyIsClear) ?? []);
}

/** Without the padding, which holds no ink. */
function inkOf(object: AnyObject, bounds: Rect): Rect {
  const { left = 0, right = 0, top = 0, bottom = 0 } = (object as Partial<Phaser.GameObjects.Text>).padding ?? {};
  const scale = bounds.width / (object.width || 1);
  const [width, height] = [bounds.width - (left + right) * scale, bounds.height - (top + bottom) * scale];
  return { x: bounds.x + left * scale, y: bounds.y + top * scale, width, height };
}

const overhang = (inner: Rect, outer: Rect) =>
  Math.max(outer.x - inner.x, inner.x + inner.width - outer.x - outer.width);
const turned = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });

/** The panel on which a label was placed, unless it is a bar whose fill is shorter than its caption. */
function panelOf({ object, bounds, order }: Label, shown: ShownObject[]): Rect | undefined {
  const originX = (Reflect.get(object, 'originX') as number | undefined) ?? 0;
  const anchor = { x: bounds.x + 2 + (bounds.width - 4) * originX, y: middleOf(bounds).y };
  const under = shown
    .slice(0, order)
    .filter(
      (each) =>
        PANELS.includes(each.object.type) &&
        each.object.scene === object.scene &&
        overlayOf(each.object) === overlayOf(object),
    )
    .flatMap((each) => boundsOf(each.object) ?? [])
    .filter(
      (panel) => contains(panel, anchor) && panel.height >= bounds.height * 0.8 && panel.width >= panel.height * 0.6,
    );
  const panel = under.at(-1);
  const isBar = panel && under.some((other) => other.height < panel.height * 1.6 && overhang(bounds, other) <= SLACK);
  return isBar ? undefined : panel;
}

function inspectLabel(label: Label, shown: ShownObject[]): Sighting | undefined {
  const { object, text, bounds } = label;
  const report = (code: string, problem: string, hint: string) => ({
    ...sighting(code, object, bounds, `The text ${quote(text)} ${problem}.`, hint),
    subject: text.trim().split('\n')[0],
  });
  const missing = missingGlyphs(object, text);
  if (missing.length > 0) {
    return report(
      'missing-glyph',
      `has characters that its font cannot draw: ${missing.slice(0, 10).join(' ')}`,
      'Use a font that covers them, or other characters.',
    );
  }
  const wrapHint =
    'Shorten it, make it smaller or wrap it. Chinese has no spaces, so it wraps only with wordWrap.useAdvancedWrap.';
  const canvas = canvasRect();
  const beyond = Math.max(overhang(bounds, canvas), overhang(turned(bounds), turned(canvas)) - bounds.height * 0.1);
  if (beyond > SLACK && label.isFixed && !clipOf(object) && !isMasked(object)) {
    return report('text-clipped', `runs ${Math.round(beyond)} pixels off the screen`, wrapHint);
  }
  const panel = panelOf(label, shown);
  const spill = panel ? overhang(bounds, panel) : 0;
  if (panel && spill > SLACK * 2 && bounds.width > panel.width) {
    return report('text-overflow', `runs ${Math.round(spill)} pixels out of its panel`, wrapHint);
  }
  return undefined;
}

function inspectOverlap(lower: Label, upper: Label, shown: ShownObject[]): Sighting | undefined {
  const shared = intersection(lower.bounds, upper.bounds);
  if (!shared || lower.text === upper.text || overlayOf(lower.object) !== overlayOf(upper.object)) return undefined;
  const [a, b] = [lower.bounds, upper.bounds];
  if (shared.height < Math.min(a.height, b.height) * 0.5 || areaOf(shared) < Math.min(areaOf(a), areaOf(b)) * 0.3)
    return undefined;
  const isClipped = ({ object }: Label) => {
    const clip = clipOf(object);
    const window = clip && boundsOf(clip);
    return window ? !contains(window, middleOf(shared)) : isMasked(object);
  };
  // Whatever is drawn between the two may hide the lower one; a Graphics has no bounds to say that it does not.
  const isParted = shown.slice(lower.order + 1, upper.order).some(({ object }) => {
    if (textOf(object) !== undefined || object.type === 'Zone' || object.list) return false;
    const bounds = boundsOf(object);
    return !bounds || contains(bounds, middleOf(shared));
  });
  if (isParted || isClipped(lower) || isClipped(upper)) return undefined;
  const message = `The text ${quote(upper.text)} is drawn over the ${describeObject(lower.object)}.`;
  return sighting(
    'text-overlap',
    upper.object,
    shared,
    message,
    'Move one of them, or remove the old one before adding the new.',
  );
}

function inspectScreen(): Sighting[] {
  const shown = shownObjects();
  const canvas = canvasRect();
  const labels = shown.flatMap((each, order): Label[] => {
    const { object } = each;
    const text = textOf(object);
    // A label that paints itself only when it must has its old size until it is asked.
    if (text) (object as Partial<Phaser.GameObjects.Text>).getBounds?.();
    const bounds = text?.trim() && opacityOf(object) > 0.5 && boundsOf(object, canvas);
    if (!text || !bounds || !intersection(bounds, canvas)) return [];
    return [{ object, text, bounds: inkOf(object, bounds), order, isFixed: isFixed(each) }];
  });
  const overlaps = labels.flatMap((lower, index) =>
    labels.slice(index + 1).flatMap((upper) => inspectOverlap(lower, upper, shown) ?? []),
  );
  return [...inspectControls(shown), ...labels.flatMap((label) => inspectLabel(label, shown) ?? []), ...overlaps];
}

export async function inspectLayout() {
  const first = new Set(inspectScreen().map(({ place }) => place));
  if (first.size > 0) await advance(SECOND_LOOK_MS);
  const faults: Fault[] = first.size > 0 ? inspectScreen().filter(({ place }) => first.has(place)) : [];
  return { faults, scenes: sceneKeys() };
}
