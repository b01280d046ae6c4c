import type { Random } from './random.js';
import type { Words } from './words.js';

/** Event data and old saves have whatever shape their game gave them. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Untyped = any;

/** Amounts by the state path that holds them: `{ coins: 5, 'stock.flour': 2 }`. */
export type Cost = Record<string, number>;

export type Gesture = { tap: string } | { drag: string; to: string } | { key: string; holdMs?: number };

export type Outcome = 'playing' | 'won' | 'lost';

/** What the kit keeps in every state, under `kit`. */
export interface KitState {
  version: number;
  /** A hash of a new game's keys. A save with another one may lack fields. */
  shape: number;
  seed: number;
  playedMs: number;
  /** The player's calendar date, as days since 1970. It is 0 until play begins. */
  day: number;
  outcome: Outcome;
  /** How many tutorial steps are done. */
  tutorialStep: number;
}

export type FullState<State> = State & { kit: KitState };

export interface Context {
  random: Random;
  /** Tells the rules in `on`, and then the screen. */
  emit(event: string, data?: unknown): void;
  /** Shows the player a short message. */
  toast(text: Words): void;
}

export interface AuditReport {
  fault(text: string): void;
  note(text: string): void;
}

/** One thing that a player can do. `Argument` says which one, and is plain JSON. */
export type Action<State, Argument = void> = Rule<State, Argument> &
  ([Argument] extends [void] ? unknown : Required<Pick<Rule<State, Argument>, 'options'>>);

export interface Rule<State, Argument> {
  /** Every argument worth trying now. Bots choose among these. */
  options?(state: State): readonly Argument[];
  /** `true` allows it. Words refuse it, and tell the player why. */
  when?(state: State, argument: Argument): boolean | Words;
  /** The kit checks this and takes it from the state before `run`. */
  cost?(state: State, argument: Argument): Cost;
  run(state: State, argument: Argument, context: Context): void;
  /** The gestures that perform it. Needed only where no kit control holds the action. */
  via?(state: State, argument: Argument): Gesture[];
}

export type Actions<State> = Record<string, Rule<State, Untyped>>;

type ControlName<State> = string | ((state: State) => string | undefined);

export interface TutorialStep<State> {
  text: Words;
  /** The control that the hand taps, or drags from. */
  point?: ControlName<State>;
  /** The control that the hand drags to. */
  to?: ControlName<State>;
  /** The action or event that ends the step, or a test of the state. */
  until: string | ((state: State) => boolean);
}

/** How a number in the state is shown as a counter or a price. */
export interface Resource {
  art: string;
  name: Words;
}

export interface Rules<State, Named extends Actions<State> = Actions<State>> {
  /** A new game. Plain JSON only. */
  state(random: Random): State;
  actions: Named;
  /** By state path. */
  resources?: Record<string, Resource>;
  /** Runs once on a new game, to deal the first cards or orders. */
  begin?(state: State, context: Context): void;
  /** Runs every `tickMs` of play. */
  tick?(state: State, ms: number, context: Context): void;
  /** 100 unless set. */
  tickMs?: number;
  /** Runs once when the player comes back, with the time away. */
  offline?(state: State, ms: number, context: Context): void;
  /** Eight hours unless set. */
  maxOfflineMs?: number;
  /** Runs when play is on a later date than it last was, `days` later. A new game begins with one, of 0 days. */
  newDay?(state: FullState<State>, days: number, context: Context): void;
  /** Checks the content, such as that each level can be finished. Only the verifier runs it. */
  audit?(report: AuditReport): void;
  /** Reactions to events. Each action is also an event, with its argument as the data. */
  on?: Record<string, (state: State, data: Untyped, context: Context) => void>;
  won?(state: State): boolean;
  lost?(state: State): boolean;
  /** Copies what outlasts a run, such as a best score, into the next one. */
  keep?(previous: State, next: State): void;
  /** Reported to the host page when the game ends. */
  score?(state: State): number;
  tutorial?: readonly TutorialStep<State>[];
  /** The first turns a version 1 save into version 2, and so on. Added fields need none. */
  migrations?: readonly ((save: Untyped) => void)[];
}
