import { type AnyObject, boundsOf, canvasRect, describeObject, intersection, textOf } from '../observe.js';
import { pick, type Random } from '../random.js';
import { isSurface } from './controls.js';
import type { Move, View } from './moves.js';
import type { Step } from './step.js';

type Axis = 'x' | 'y';

export const HEADINGS: Record<string, [axis: Axis, sign: number]> = {
  LEFT: ['x', -1],
  RIGHT: ['x', 1],
  UP: ['y', -1],
  DOWN: ['y', 1],
  A: ['x', -1],
  D: ['x', 1],
  W: ['y', -1],
  S: ['y', 1],
};

/** A game in which nothing has followed the keys by then has no hero to steer. */
const MAX_LESSONS = 40;
const LEAST_FOLLOWS = 4;
const PURSUIT_STEPS = 5;
const NEAREST = 3;

interface Candidate {
  /** Presses that it moved with, less those that it moved against. */
  follows: number;
  /** In pixels a millisecond, by the key that moved it. */
  speeds: Map<string, number>;
}

const kindOf = (object: AnyObject) => describeObject(object).replaceAll(/\d+/g, '');

/** Finds the object that the direction keys move, and steers it into others: most of a game's code runs on a touch. */
export class Chaser {
  private readonly candidates = new Map<string, Candidate>();
  private lessons = 0;
  private hero: { kind: string; object?: AnyObject; speeds: Candidate['speeds'] } | undefined;
  private pursuit: { target: AnyObject; stepsLeft: number } | undefined;

  constructor(private readonly random: Random) {}

  /** Call it before a step, and its result after. */
  study(step: Step, { shown }: View): (() => void) | undefined {
    const [key = '', ...others] = step.kind === 'keys' ? step.names : [];
    const heading = HEADINGS[key];
    if (step.kind !== 'keys' || !heading || others.length > 0 || this.lessons++ >= MAX_LESSONS) return undefined;
    const [axis, sign] = heading;
    const places = shown.map(({ object }) => ({ object, from: object[axis] ?? 0 }));
    return () => {
      const moved = places.filter(({ object, from }) => object.scene && Math.abs((object[axis] ?? 0) - from) > 1);
      const kinds = moved.map(({ object }) => kindOf(object));
      for (const [index, { object, from }] of moved.entries()) {
        const kind = kinds[index] ?? '';
        const isAlone = kinds.indexOf(kind) === kinds.lastIndexOf(kind);
        if (isAlone) this.credit(kind, object, key, (((object[axis] ?? 0) - from) * sign) / step.holdMs);
      }
    };
  }

  private credit(kind: string, object: AnyObject, key: string, speed: number): void {
    const candidate = this.candidates.get(kind) ?? { follows: 0, speeds: new Map() };
    this.candidates.set(kind, candidate);
    candidate.follows += speed > 0 ? 1 : -2;
    if (speed > 0) candidate.speeds.set(key, speed);
    const isBest = [...this.candidates.values()].every(({ follows }) => follows <= candidate.follows);
    if (isBest && candidate.follows >= LEAST_FOLLOWS && candidate.speeds.size > 1) {
      this.hero = { kind, object, speeds: candidate.speeds };
    }
  }

  moves(view: View): Move[] {
    if (!this.hero) return [];
    return [{ id: 'chase', weight: this.pursuit ? 30 : 1, make: () => this.steer(view) }];
  }

  private findTarget(hero: AnyObject, { shown }: View): AnyObject | undefined {
    const canvas = canvasRect();
    const distance = ({ x = 0, y = 0 }: AnyObject) => Math.hypot(x - (hero.x ?? 0), y - (hero.y ?? 0));
    const nearestOfKind = new Map<string, AnyObject>();
    for (const { object, scene } of shown) {
      const isInWorld = scene === hero.scene && !object.parentContainer && object.scrollFactorX !== 0;
      if (object === hero || !isInWorld || textOf(object) !== undefined) continue;
      const rival = nearestOfKind.get(kindOf(object));
      if (!rival || distance(object) < distance(rival)) nearestOfKind.set(kindOf(object), object);
    }
    const things = [...nearestOfKind.values()].filter((object) => {
      const bounds = boundsOf(object, canvas);
      return bounds && !isSurface(bounds) && intersection(bounds, canvas);
    });
    return pick(this.random, things.sort((a, b) => distance(a) - distance(b)).slice(0, NEAREST));
  }

  private steer(view: View): Step | undefined {
    const { hero } = this;
    if (hero && !hero.object?.scene)
      hero.object = view.shown.find(({ object }) => kindOf(object) === hero.kind)?.object;
    const from = hero?.object;
    const { target = from && this.findTarget(from, view), stepsLeft = PURSUIT_STEPS } = this.pursuit ?? {};
    this.pursuit = undefined;
    if (!from || !target?.scene) return undefined;

    const presses = [...hero.speeds].map(([key, speed]) => {
      const [axis, sign] = HEADINGS[key] ?? ['x', 0];
      return { key, ms: (((target[axis] ?? 0) - (from[axis] ?? 0)) * sign) / speed };
    });
    const [longest] = presses.filter(({ ms }) => ms >= 30).sort((a, b) => b.ms - a.ms);
    if (!longest) return undefined;
    if (stepsLeft > 1) this.pursuit = { target, stepsLeft: stepsLeft - 1 };
    return { kind: 'keys', names: [longest.key], holdMs: Math.round(Math.min(1200, longest.ms)), restMs: 34 };
  }
}
