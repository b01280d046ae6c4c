import Phaser from 'phaser';
import type { Point } from '../systems/routes.js';
import { Figure } from './figure.js';

/** Rules move things a tick at a time; figures close on them at this pace, which hides the steps. */
const GLIDE_MS = 45;
const SHOT_MS = 150;

export function eachFrame(scene: Phaser.Scene, run: (deltaMs: number) => void): void {
  const listener = (_time: number, deltaMs: number) => run(deltaMs);
  scene.events.on(Phaser.Scenes.Events.UPDATE, listener);
  scene.events.once(Phaser.Scenes.Events.SHUTDOWN, () => scene.events.off(Phaser.Scenes.Events.UPDATE, listener));
}

export interface MirrorOptions<Thing> {
  /** The list in the state. */
  of: () => readonly Thing[];
  art: (thing: Thing) => string;
  size: number | ((thing: Thing) => number);
  /** Its place in the scene. */
  at: (thing: Thing) => Point;
  /** From 0 to 1, for a bar. */
  health?: (thing: Thing) => number;
  depth?: number;
  /** What tells one thing from another, where the rules replace the objects. Unless set, it is the object itself. */
  id?: (thing: Thing, index: number) => unknown;
  /** How far a figure trails its thing. */
  glideMs?: number;
  /** Runs each frame, for turning, tinting and the like. */
  update?: (figure: Figure, thing: Thing) => void;
}

/**
 * Keeps one figure for each object in a list of the state: it pops in, follows its object and vanishes with it.
 * Returns the way to find an object's figure.
 */
export function mirror<Thing extends object>(
  scene: Phaser.Scene,
  { of, art, size, at, health, depth = 0, update, id = (thing) => thing, glideMs = GLIDE_MS }: MirrorOptions<Thing>,
): (thing: Thing) => Figure | undefined {
  const figures = new Map<unknown, Figure>();
  const create = (thing: Thing) =>
    new Figure(scene, art(thing), typeof size === 'number' ? size : size(thing), at(thing)).setDepth(depth).pop();

  const follow = (deltaMs: number) => {
    const things = new Map(of().map((thing, index) => [id(thing, index), thing]));
    for (const [key, figure] of figures) {
      if (things.has(key)) continue;
      figures.delete(key);
      figure.vanish();
    }
    const share = deltaMs && 1 - Math.exp(-deltaMs / glideMs);
    for (const [key, thing] of things) {
      const figure = figures.get(key) ?? create(thing);
      const { x, y } = at(thing);
      figures.set(key, figure);
      figure.setArt(art(thing)).setPosition(figure.x + (x - figure.x) * share, figure.y + (y - figure.y) * share);
      if (health) figure.setHealth(health(thing));
      update?.(figure, thing);
    }
  };
  follow(0);
  eachFrame(scene, follow);
  return (thing) => figures.get(id(thing, of().indexOf(thing)));
}

/** Shows a shot whose damage the rules have already dealt. The art should point right. */
export function shoot(scene: Phaser.Scene, art: string, from: Point, to: Point, size = 36): void {
  const shot = new Figure(scene, art, size, from).setDepth(10).setRotation(Math.atan2(to.y - from.y, to.x - from.x));
  scene.tweens.add({ targets: shot, x: to.x, y: to.y, duration: SHOT_MS, onComplete: () => shot.destroy() });
}
