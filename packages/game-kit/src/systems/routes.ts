import { requireAmount } from './checks.js';

export interface Point {
  x: number;
  y: number;
}

/** The corners of a way, from its start to its end. */
export type Route = readonly Point[];

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export function routeLength(route: Route): number {
  let length = 0;
  for (let corner = 1; corner < route.length; corner++) length += distance(route[corner - 1]!, route[corner]!);
  return length;
}

/** Moves a point by up to `step`, never past the target. Returns whether it is there. */
export function moveToward(point: Point, target: Point, step: number): boolean {
  requireAmount('The step for moveToward', step);
  const gap = distance(point, target);
  const arrives = gap <= step;
  point.x = arrives ? target.x : point.x + ((target.x - point.x) * step) / gap;
  point.y = arrives ? target.y : point.y + ((target.y - point.y) * step) / gap;
  return arrives;
}

/** The place that is `travelled` along a route. It stops at the ends. */
export function pointAlong(route: Route, travelled: number): Point {
  if (!route[0]) throw new Error('A route needs at least one point.');
  const point = { x: route[0].x, y: route[0].y };
  let left = Math.max(0, travelled);
  for (const corner of route) {
    const gap = distance(point, corner);
    if (!moveToward(point, corner, left)) break;
    left -= gap;
  }
  return point;
}

export const withinRange = <T extends Point>(things: readonly T[], centre: Point, range: number): T[] =>
  things.filter((thing) => distance(thing, centre) <= range);

export function nearest<T extends Point>(things: readonly T[], centre: Point, range = Infinity): T | undefined {
  let best: T | undefined;
  for (const thing of withinRange(things, centre, range)) {
    if (!best || distance(thing, centre) < distance(best, centre)) best = thing;
  }
  return best;
}

/** Takes out of a list, in place, the things that pass a test, and returns them. */
export function removeWhere<T>(things: T[], test: (thing: T) => boolean): T[] {
  const removed: T[] = [];
  let kept = 0;
  for (const thing of things) {
    if (test(thing)) removed.push(thing);
    else things[kept++] = thing;
  }
  things.length = kept;
  return removed;
}
