import type { Json } from './primitives.js';

/** The property of `window` that holds a game's probe. It is always there, so play under test is ordinary play. */
export const PROBE_GLOBAL = 'ninegate';

export interface ProbeControl {
  name: string;
  /** The interactive Phaser object. The verifier works out its place on screen for itself. */
  object: object;
  enabled: boolean;
  /** The list that clips this control. A wheel event over it scrolls the control into view. */
  scroller?: object;
}

export interface ProbeAction {
  /** The rule's name, such as `buy`. */
  name: string;
  /** Which one: an item, a pair of cells. */
  argument?: Json;
  /** What it takes, by the state path that pays. */
  cost: Record<string, number>;
}

export interface Probe {
  version: 1;
  /** The live state: plain JSON, to be copied and never changed by the reader. */
  state(): Json;
  /** Replaces the state by the path that a save takes, and redraws. */
  load(state: Json): void;
  /** The named controls now on show. */
  controls(): ProbeControl[];
  /** Every action that the rules allow, and the player can afford, right now. */
  actions(): ProbeAction[];
  /** Applies one action to the rules, with no input. False if the rules refuse it. */
  act(name: string, argument?: Json): boolean;
  /** Advances the rules by game time, with no frames. */
  step(ms: number): void;
}
