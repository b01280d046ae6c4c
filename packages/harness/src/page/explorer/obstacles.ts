import { type AnyObject, describeObject, runningScenes } from '../observe.js';
import { originOf } from '../watch/scenes.js';
import { describeElement } from './controls.js';
import type { MoveFinder, View } from './moves.js';

/** A likely reason why input does nothing. It is only told when input has been shown to do nothing. */
export interface Obstacle {
  text: string;
  stack?: string;
}

const POINTER_EVENTS = /^(pointer(down|up)|drag)$/;
const NOT_PHASER_EVENTS = /^(click|tap|mouse(down|up)|touch(start|end)|pointer[-_A-Z].*)$/;

const eventsOf = (object: AnyObject) => object.eventNames().map(String);

export function findObstacles({ shown }: View, { covered, offScreen }: MoveFinder): Obstacle[] {
  const about = (object: AnyObject, text: string) => ({
    text: `The ${describeObject(object)} ${text}.`,
    stack: originOf(object),
  });
  const obstacles: Obstacle[] = [];
  for (const { object } of shown) {
    const wrongEvent = eventsOf(object).find((event) => NOT_PHASER_EVENTS.test(event));
    if (wrongEvent)
      obstacles.push(about(object, `listens for "${wrongEvent}", which Phaser never emits; use "pointerdown"`));
    if (!object.input?.enabled && eventsOf(object).some((event) => POINTER_EVENTS.test(event))) {
      obstacles.push(about(object, 'has a pointer listener but is not interactive; call setInteractive() on it'));
    }
  }
  for (const { label, by } of covered.values()) {
    if (by instanceof Element)
      obstacles.push({ text: `A click on the ${label} lands on the page's ${describeElement(by)}, which covers it.` });
    else if (by) obstacles.push(about(by, `lies over the ${label} and takes its clicks`));
  }
  for (const object of offScreen) obstacles.push(about(object, `is off screen, at (${object.x}, ${object.y})`));
  for (const { sys } of runningScenes()) {
    if (sys.input?.enabled === false || !sys.game.input.enabled)
      obstacles.push({ text: `Input is disabled in scene "${sys.settings.key}".` });
    if (sys.input?.keyboard?.enabled === false)
      obstacles.push({ text: `The keyboard is disabled in scene "${sys.settings.key}".` });
  }
  return obstacles.slice(0, 3);
}
