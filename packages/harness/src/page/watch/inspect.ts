import type Phaser from 'phaser';
import { now } from '../clock.js';
import { hasBeenRendered } from '../drawing.js';
import { onGame } from '../engine.js';
import { report, stackHere } from '../journal.js';
import { findKey } from '../keys.js';
import {
  type AnyObject,
  boundsOf,
  canvasRect,
  describeObject,
  domTexts,
  intersection,
  runningScenes,
  type ShownObject,
  shownObjects,
  textOf,
} from '../observe.js';
import { after } from '../patch.js';
import { checkLeaks } from './leaks.js';
import { originOf } from './scenes.js';

const BROKEN_TEXT = /(?<![a-z])(NaN|undefined)|\[object \w+\]|\{[a-z][a-zA-Z]{2,}\}/;
const MISSING = '__MISSING';

/** The last lookup that gave the missing texture. The object that shows it no longer knows the key. */
let lastMiss: { key: unknown; origin: Error } | undefined;
/** Where the last broken text was painted. */
let brokenTextStack: string | undefined;

const isOnScreen = (object: AnyObject) => {
  const bounds = boundsOf(object);
  return !bounds || !!intersection(bounds, canvasRect());
};

const firstSeenMs = new WeakMap<object, number>();

/** A state that lasts a moment, such as before an object's first update, is not what a player sees. */
function hasLasted(subject: object, ms: number): boolean {
  if (!firstSeenMs.has(subject)) firstSeenMs.set(subject, now());
  return now() - (firstSeenMs.get(subject) ?? 0) >= ms;
}

function reportBrokenText(text: string, where: string, stack?: string): void {
  const line = text.split('\n').find((part) => BROKEN_TEXT.test(part)) ?? text;
  report('broken-text', `${where} shows the text "${line.trim().slice(0, 120)}".`, { stack, subject: line.trim() });
}

function inspectObject({ object, scene }: ShownObject): void {
  const texture = (Reflect.get(object, 'displayTexture') as Phaser.Textures.Texture | undefined) ?? object.texture;
  const where = () => `Scene "${scene.sys.settings.key}"`;
  if (texture?.key === MISSING) {
    const named = typeof lastMiss?.key === 'string' && lastMiss.key !== '';
    // Games park a body with no texture off screen on purpose.
    if (named || isOnScreen(object)) {
      const cause = named ? `no texture has the key "${String(lastMiss?.key)}"` : 'it was given no texture key';
      report('missing-texture', `${where()} shows a ${object.type} as a green-outlined box: ${cause}.`, {
        stack: lastMiss?.origin.stack,
      });
    }
  }
  if (object.x !== undefined && !Number.isFinite(Number(object.x) + Number(object.y)) && hasLasted(object, 1)) {
    report(
      'nan-position',
      `${where()}: the ${describeObject(object)} is at (${object.x}, ${object.y}), so it cannot be drawn.`,
      {
        stack: originOf(object),
      },
    );
  }
  const text = textOf(object);
  if (text && BROKEN_TEXT.test(text) && isOnScreen(object)) {
    reportBrokenText(text, where(), brokenTextStack ?? originOf(object));
  }
  const commands = (texture as Partial<Phaser.Textures.DynamicTexture> | undefined)?.commandBuffer;
  if (texture && commands && commands.length > 0 && !hasBeenRendered(texture) && hasLasted(texture, 2000)) {
    report('unrendered-texture', `${where()}: a ${object.type} was drawn into but never rendered, so it stays blank.`, {
      stack: originOf(object),
    });
  }
}

const KEY_EVENT = /^key(?:down|up)([-_])(.+)$/i;

function inspectKeyEvents(scene: Phaser.Scene): void {
  for (const event of scene.sys.input?.keyboard?.eventNames() ?? []) {
    const [, , spelling] = KEY_EVENT.exec(String(event)) ?? [];
    const key = spelling && findKey(spelling);
    const meant = key && `key${/^keyup/i.test(String(event)) ? 'up' : 'down'}-${key.name}`;
    if (meant && meant !== event && !scene.sys.input?.keyboard?.listenerCount(meant)) {
      const message = `Scene "${scene.sys.settings.key}" listens for "${String(event)}", which Phaser never emits. The event is called "${meant}".`;
      report('dead-key-event', message, { subject: String(event) });
    }
  }
}

/** Looks over what is on show. It runs in every kind of play, so a scenario or a bot finds these faults too. */
export function inspect(): void {
  for (const shown of shownObjects()) inspectObject(shown);
  if (BROKEN_TEXT.test(document.body?.textContent ?? '')) {
    for (const { text } of domTexts()) if (BROKEN_TEXT.test(text)) reportBrokenText(text, 'The page');
  }
  for (const scene of runningScenes()) inspectKeyEvents(scene);
  checkLeaks();
}

export function installInspection(): void {
  after(CanvasRenderingContext2D.prototype, 'fillText', (_self, [text]) => {
    if (BROKEN_TEXT.test(text)) brokenTextStack = stackHere();
  });
  onGame(({ textures }) =>
    after(textures, 'get', (_self, [key], texture) => {
      if (texture?.key === MISSING && key !== MISSING && typeof key !== 'object')
        lastMiss = { key, origin: new Error() };
    }),
  );
}
