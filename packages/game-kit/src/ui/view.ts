import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Intent } from '../core/game.js';
import type { Gesture } from '../core/rules.js';
import type { Ink } from '../look/lettering.js';

/** A value, or a function that gives it afresh whenever the game changes. */
export type Live<T> = T | (() => T);

export const now = <T>(live: Live<T>): T => (typeof live === 'function' ? (live as () => T)() : live);

/** What a part takes from its surroundings. */
export interface Setting {
  parent: Phaser.GameObjects.Container;
  ink: Ink;
  /** The screen or dialog that it belongs to. */
  layer: object;
  /** The viewport of the list that clips it. */
  scroller?: Phaser.GameObjects.Zone;
}

/** Hears, for each control, the gestures that reach it and the action that they then perform. */
export type RouteSink = (via: Gesture[], intent?: Intent) => void;

/** Anything in a view tree. Making one is cheap and draws nothing until it is mounted. */
export interface Part {
  mount(setting: Setting): void;
  refresh(): void;
  /** The views that it puts into its parent's layout. */
  views(): View[];
  /** Works unmounted too, which is how the contents of closed dialogs and tabs are found. */
  routes(sink: RouteSink): void;
  destroy(): void;
}

/** A part, a list of them, or what `condition && view` leaves when the condition fails. */
export type Child = Part | false | null | undefined | 0 | '' | readonly Child[];

export const partsOf = (child: Child): Part[] =>
  Array.isArray(child) ? child.flatMap(partsOf) : child ? [child as Part] : [];

export interface Sizing {
  /** Takes a share of its row's or column's spare room. */
  grow?: number | boolean;
  width?: number;
  height?: number;
}

/** A part with a rectangle of its own. Positions are centres, relative to the parent's centre. */
export abstract class View implements Part {
  /** Whether it has no height of its own and wants all there is, as a board or list does. */
  fills = false;
  /** Width over height, for a view that keeps its shape. */
  aspect?: number;
  protected abstract object: Phaser.GameObjects.GameObject & { alpha: number };

  constructor(readonly sizing: Sizing = {}) {}

  abstract mount(setting: Setting): void;
  abstract place(x: number, y: number, width: number, height: number): void;
  /** The least width that it can take, and the width that it would like. */
  protected abstract contentWidths(): [least: number, wanted: number];
  protected abstract contentHeight(width: number): number;

  get grow(): number {
    return Number(this.sizing.grow ?? this.fills);
  }

  widths(): [least: number, wanted: number] {
    const { width } = this.sizing;
    return width === undefined ? this.contentWidths() : [width, width];
  }

  heightAt(width: number): number {
    return this.sizing.height ?? this.contentHeight(this.sizing.width ?? width);
  }

  fadeIn(): void {
    const { alpha } = this.object;
    ease(this.object, 200, (share) => (this.object.alpha = alpha * (0.2 + 0.8 * share)));
  }

  refresh(): void {}

  routes(_sink: RouteSink): void {}

  views(): View[] {
    return [this];
  }

  destroy(): void {
    this.object.destroy();
  }
}

export function addContainer(parent: Phaser.GameObjects.Container): Phaser.GameObjects.Container {
  const container = new Phaser.GameObjects.Container(parent.scene);
  parent.add(container);
  return container;
}

/** Runs every frame until `owner` is destroyed or `step` returns false. */
export function animate(owner: Phaser.GameObjects.GameObject, step: (elapsedMs: number) => boolean | void): void {
  app.screen.animations.add({ owner, step, elapsedMs: 0 });
}

/** Runs `step` from 0 to 1. Lighter than a tween, and it ends with its owner. */
export function ease(
  owner: Phaser.GameObjects.GameObject,
  ms: number,
  step: (share: number) => void,
  done?: () => void,
): void {
  step(0);
  animate(owner, (elapsedMs) => {
    step(Math.min(1, elapsedMs / ms));
    if (elapsedMs >= ms) done?.();
    return elapsedMs < ms;
  });
}

export const overshoot = Phaser.Math.Easing.Back.Out;
