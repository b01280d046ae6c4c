import type Phaser from 'phaser';
import { isOutside } from '../confine.js';
import { clickables, listenerCount, reachableHeight } from '../dom-events.js';
import { findKey, KEYS } from '../keys.js';
import {
  type AnyObject,
  canvasRect,
  contains,
  describeObject,
  hitBoundsOf,
  intersection,
  isElementShown,
  middleOf,
  runningScenes,
  type ShownObject,
  type VisibleText,
} from '../observe.js';
import type { Rect } from '../protocol.js';

export interface Control {
  label: string;
  /** The part of it that is on screen. */
  bounds: Rect;
  target: AnyObject | Element;
}

/** Too large to be a button: where it is touched matters. */
export const isSurface = ({ width, height }: Rect) => width * height > 60_000;

/** A bare shape is a button by the text that lies on it. */
function labelOf(object: AnyObject, bounds: Rect, texts: VisibleText[]): string {
  const own = describeObject(object);
  if (object.name || object.text !== undefined || isSurface(bounds)) return own;
  const within = texts.filter((text) => contains(bounds, middleOf(text.bounds)));
  const caption = within.length <= 2 ? within[0]?.text.trim().split('\n')[0]?.slice(0, 40) : undefined;
  return caption ? `${object.type} "${caption}"` : own;
}

/** The interactive objects that take input now, and those that would if they were on screen. */
export function canvasControls(shown: ShownObject[], texts: VisibleText[]) {
  const canvas = canvasRect();
  const active = new Set(runningScenes().filter(({ sys }) => sys.input?.enabled));
  const reachable: Control[] = [];
  const offScreen: AnyObject[] = [];
  for (const { object, scene } of shown) {
    if (!object.input?.enabled || !active.has(scene)) continue;
    const whole = hitBoundsOf(object, canvas) ?? canvas;
    const bounds = intersection(whole, canvas);
    if (bounds) reachable.push({ label: labelOf(object, bounds, texts), bounds, target: object });
    else offScreen.push(object);
  }
  return { reachable, offScreen };
}

const DOM_CONTROLS = 'button, a[href], input, textarea, select, summary, [onclick], [role=button]';

export function describeElement(element: Element): string {
  const name = element.textContent?.trim().slice(0, 40) || element.getAttribute('value') || element.id;
  return `<${element.localName}>${name ? ` "${name}"` : ''}`;
}

export function domControls(): Control[] {
  const page = { x: 0, y: 0, width: innerWidth, height: reachableHeight() };
  const elements = new Set(document.querySelectorAll(DOM_CONTROLS));
  for (const element of clickables) {
    if (!element.isConnected) clickables.delete(element);
    // A listener on a parent often stands for its children.
    else for (const each of [element, ...element.children]) elements.add(each);
  }
  for (const element of document.querySelectorAll<HTMLElement>('body *')) {
    if (element.onclick ?? element.onpointerdown ?? element.onmousedown) elements.add(element);
  }
  return [...elements].flatMap((element) => {
    const leadsAway = element instanceof HTMLAnchorElement && isOutside(element.href);
    const isUsable = !leadsAway && !element.matches(':disabled, canvas, [type=file]') && isElementShown(element);
    const bounds = isUsable && intersection(element.getBoundingClientRect(), page);
    return bounds ? [{ label: describeElement(element), bounds, target: element }] : [];
  });
}

const USUAL_KEYS = ['SPACE', 'ENTER', 'LEFT', 'RIGHT', 'UP', 'DOWN', 'W', 'A', 'S', 'D'];
const OTHER_KEYS = KEYS.filter(({ code }) => /^(Key|Digit|Escape|Backspace|Tab|Shift)/.test(code)).map(
  ({ name }) => name,
);
/** The engine's keyboard manager has one of its own. */
const ENGINE_KEY_LISTENERS = 1;

export interface Keyboard {
  /** Keys that the game has asked for by name. */
  named: string[];
  /** Keys that it may want, because it listens for every key. */
  possible: string[];
  combos: string[][];
}

const nameOf = (spelling: string | number) => findKey(spelling)?.name ?? [];

export function readKeyboard(texts: VisibleText[]): Keyboard {
  const plugins = runningScenes().flatMap(({ sys }) => sys.input?.keyboard ?? []);
  const events = plugins.flatMap((plugin) => plugin.eventNames().map(String));
  const named = new Set([
    ...plugins.flatMap((plugin) => Object.keys(plugin.keys).flatMap((keyCode) => nameOf(Number(keyCode)))),
    ...events.flatMap((event) => nameOf(/^key(?:down|up)-(.+)/.exec(event)?.[1] ?? '')),
  ]);
  const hearsAll =
    events.some((event) => event === 'keydown' || event === 'keyup') ||
    Math.max(listenerCount('keydown'), listenerCount('keyup')) > ENGINE_KEY_LISTENERS ||
    listenerCount('keypress') > 0 ||
    !!(window.onkeydown ?? document.onkeydown ?? window.onkeyup ?? document.onkeyup);
  if (hearsAll) {
    for (const name of USUAL_KEYS) named.add(name);
    const mentioned = texts.flatMap(({ text }) => text.match(/\b([A-Z\d]|esc|tab|shift)\b/gi) ?? []);
    for (const name of mentioned.slice(0, 12).flatMap(nameOf)) named.add(name);
  }
  const combos = plugins.flatMap((plugin) =>
    plugin.combos.map((combo: Phaser.Input.Keyboard.KeyCombo) => (combo.keyCodes as number[]).flatMap(nameOf)),
  );
  return { named: [...named], possible: hearsAll ? OTHER_KEYS.filter((name) => !named.has(name)) : [], combos };
}

/** Whether a running scene listens for any of these on its whole surface. */
export const sceneListens = (...events: string[]) =>
  runningScenes().some(({ sys }) => events.some((event) => sys.input?.listenerCount(event)));
