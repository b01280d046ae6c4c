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

/** One gesture, on controls by name. Keys are named as `KeyboardEvent.code` names them, and joined by `+`. */
export type ProbeInput = { tap: string } | { drag: string; to: string } | { key: string; holdMs?: number };

export interface ProbeAction {
  /** The rule's name, such as `buy`. */
  name: string;
  /** Which one: an item, a pair of cells. */
  argument?: Json;
  /** What it takes, by the state path that pays. */
  cost: Record<string, number>;
  /**
   * How a player does it, from the main play screen: `[{ tap: 'shop' }, { tap: 'buy-oven' }]`.
   * A bot leaves out the gestures that only open what is open already. Without it, bots tap the control
   * named `name-argument` or `name`, and failing that find their way by trying controls.
   */
  via?: ProbeInput[];
}

export interface ProbeRules {
  /** The live state: plain JSON, to be copied and never changed by the reader. */
  state(): Json;
  /** Every action that the rules allow, and the player can afford, right now. Bots call it thousands of times. */
  actions(): ProbeAction[];
  /** Applies one action to the rules, with no input. False if the rules refuse it. */
  act(name: string, argument?: Json): boolean;
  /** Advances the rules by game time, with no frames. */
  step(ms: number): void;
}

export interface Probe extends ProbeRules {
  version: 1;
  /** Replaces the state by the path that a save takes, and redraws. */
  load(state: Json): void;
  /** The named controls now on show. */
  controls(): ProbeControl[];
  /** The same rules on a copy of `state`, with no view, sound or save attached. Bots plan on it. */
  fork(state: Json): ProbeRules;
  /** The game's own check of its content, such as that each level has a solution. It must return, or report progress, within 4 s. */
  audit?(onProgress: () => void): { faults: string[]; notes: string[] };
}
