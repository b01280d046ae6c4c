import { noteGesture } from './audio.js';
import { askHost } from './host.js';
import type { Key } from './keys.js';
import { after } from './patch.js';
import type { Point } from './protocol.js';
import { settings } from './settings.js';

const COMMON = { bubbles: true, cancelable: true, composed: true, view: window };

const listenedTypes = new Map<string, Set<unknown>>();
/** Elements that the page's own scripts made clickable. */
export const clickables = new Set<Element>();

export const listenerCount = (type: string) => listenedTypes.get(type)?.size ?? 0;

let position: Point = { x: 0, y: 0 };
let hovered: Element | undefined;
let pressed: Element | undefined;
let expectsRealInput = false;
let isRightButton = false;

export async function withRightButton(gesture: () => Promise<void>): Promise<void> {
  isRightButton = true;
  await gesture().finally(() => (isRightButton = false));
}

/** How far down a player can get, by scrolling if the page allows it. */
export function reachableHeight(): number {
  const { documentElement: root, body } = document;
  if (root.scrollHeight <= innerHeight) return innerHeight;
  return [root, body].some((part) => /hidden|clip/.test(getComputedStyle(part).overflowY))
    ? innerHeight
    : root.scrollHeight;
}

/** A point below the window is scrolled to and back from within one task, so the game never sees the page move. */
export function elementAt({ x, y }: Point): Element {
  if (y < innerHeight || y >= reachableHeight()) return document.elementFromPoint(x, y) ?? document.documentElement;
  const top = scrollY;
  scrollTo({ top: top + y - innerHeight / 2, behavior: 'instant' });
  const element = document.elementFromPoint(x, y + top - scrollY);
  scrollTo({ top, behavior: 'instant' });
  return element ?? document.documentElement;
}

/** Browsers send each mouse event twice, as a pointer event first. Phaser listens only to the second. */
function fire(target: Element, action: string, extra: MouseEventInit = {}): void {
  const [button, held] = isRightButton ? [2, 2] : [0, 1];
  const init = { ...COMMON, clientX: position.x, clientY: position.y, button, buttons: pressed ? held : 0, ...extra };
  target.dispatchEvent(
    new PointerEvent(`pointer${action}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  if (!target.matches(':disabled')) target.dispatchEvent(new MouseEvent(`mouse${action}`, init));
}

/** A finger's events go to the element on which it came down. False if the page has claimed the touch. */
function touch(target: Element, action: 'down' | 'move' | 'up'): boolean {
  const { x, y } = position;
  const init = { ...COMMON, clientX: x, clientY: y, buttons: action === 'up' ? 0 : 1 };
  target.dispatchEvent(
    new PointerEvent(`pointer${action}`, { ...init, pointerId: 2, pointerType: 'touch', isPrimary: true }),
  );
  const finger = [new Touch({ identifier: 0, target, clientX: x, clientY: y, pageX: x + scrollX, pageY: y + scrollY })];
  const touches = action === 'up' ? [] : finger;
  const type = { down: 'touchstart', move: 'touchmove', up: 'touchend' }[action];
  return target.dispatchEvent(
    new TouchEvent(type, { ...COMMON, changedTouches: finger, touches, targetTouches: touches }),
  );
}

/** A touch that nothing has claimed or moved is repeated as a click. */
let touchMayClick = false;

export function moveMouse(to: Point): void {
  const movement = { movementX: to.x - position.x, movementY: to.y - position.y };
  position = to;
  if (settings.isTouch) {
    if (pressed) touch(pressed, 'move');
    touchMayClick = false;
    return;
  }
  const target = elementAt(to);
  if (target !== hovered) {
    if (hovered) fire(hovered, 'out');
    fire(target, 'over');
    fire(target, 'enter', { bubbles: false });
    hovered = target;
  }
  fire(target, 'move', movement);
}

export function pressMouse(): void {
  noteGesture();
  pressed = elementAt(position);
  if (settings.isTouch) touchMayClick = touch(pressed, 'down');
  else fire(pressed, 'down');
  const focusable = pressed.closest<HTMLElement>('input, textarea, [tabindex]');
  if (focusable) focusable.focus({ preventScroll: true });
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** What the browser does to a slider or a list of options, for real input only. */
function adjust(target: Element): void {
  if (target instanceof HTMLSelectElement) {
    target.selectedIndex = (target.selectedIndex + 1) % target.length;
  } else if (target instanceof HTMLInputElement && target.type === 'range') {
    const { x, width } = target.getBoundingClientRect();
    const [least, most] = [Number(target.min), Number(target.max || 100)];
    target.valueAsNumber = least + ((most - least) * (position.x - x)) / width;
  } else return;
  for (const type of ['input', 'change']) target.dispatchEvent(new Event(type, { bubbles: true }));
}

export function releaseMouse(): void {
  const [from, target] = [pressed, elementAt(position)];
  pressed = undefined;
  if (!settings.isTouch) fire(target, 'up');
  else if (!from || !touch(from, 'up') || !touchMayClick) return;
  if (from === target && !target.closest(':disabled')) {
    const init = { ...COMMON, clientX: position.x, clientY: position.y, detail: 1 };
    target.dispatchEvent(new PointerEvent(isRightButton ? 'contextmenu' : 'click', init));
    if (!isRightButton) adjust(target);
  }
}

/** The browser's own input, with its hit testing and user activation. It costs a round trip, so it is used sparingly. */
export async function realMouse(type: 'mousePressed' | 'mouseReleased'): Promise<void> {
  noteGesture();
  expectsRealInput = true;
  await askHost({ kind: 'mouse', type, at: position });
  expectsRealInput = false;
}

export function turnWheel(deltaY: number): void {
  elementAt(position).dispatchEvent(
    new WheelEvent('wheel', { ...COMMON, clientX: position.x, clientY: position.y, deltaY }),
  );
}

export function sendKey(type: 'keydown' | 'keyup', { key, code, keyCode }: Key): void {
  noteGesture();
  const target = document.activeElement ?? document.body;
  const init = { ...COMMON, key, code, keyCode, which: keyCode };
  const proceeds = target.dispatchEvent(new KeyboardEvent(type, init));
  if (type !== 'keydown' || !proceeds) return;
  if (key.length === 1 || key === 'Enter') target.dispatchEvent(new KeyboardEvent('keypress', init));
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
  if (key === 'Enter') target.form?.requestSubmit();
  else if (key.length === 1 && /^(text|search|number)/.test(target.type)) {
    target.value += key;
    target.dispatchEvent(new InputEvent('input', { ...COMMON, data: key }));
  }
}

export function installDomEvents(): void {
  // After real input, the browser repeats hover events at moments of its own choosing.
  for (const type of ['move', 'over', 'out', 'enter', 'leave'].flatMap((action) => [
    `mouse${action}`,
    `pointer${action}`,
  ])) {
    addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }
  for (const type of ['resize', 'blur', 'focus']) {
    addEventListener(
      type,
      (event) => event.isTrusted && event.target === window && !expectsRealInput && event.stopImmediatePropagation(),
      true,
    );
  }
  // Capture needs a pointer that the browser knows to be down.
  Element.prototype.setPointerCapture = Element.prototype.releasePointerCapture = () => {};

  after(EventTarget.prototype, 'addEventListener', (target, [type, listener]) => {
    listenedTypes.set(type, (listenedTypes.get(type) ?? new Set()).add(listener));
    const isPress = /^(click|(mouse|pointer)(down|up))$/.test(type);
    if (isPress && target instanceof Element && !target.matches('canvas, body, html')) clickables.add(target);
  });
  after(EventTarget.prototype, 'removeEventListener', (_target, [type, listener]) =>
    listenedTypes.get(type)?.delete(listener),
  );
}
