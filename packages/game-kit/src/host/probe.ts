import { Game, type PossibleAction } from '../core/game.js';
import type { Untyped } from '../core/rules.js';
import { searching } from '../systems/checks.js';

/** What the probe needs from whatever shows the game. */
export interface ProbedScreen {
  controls(): { name: string; object: object; enabled: boolean; scroller?: object }[];
  withRoutes(actions: PossibleAction[]): PossibleAction[];
  redraw(): void;
}

let rehearsing = false;

/** Whether the rules now running are a fork's. */
export const isRehearsing = () => rehearsing;

function rehearsed<Args extends unknown[], Result>(run: (...args: Args) => Result) {
  return (...args: Args): Result => {
    rehearsing = true;
    try {
      return run(...args);
    } finally {
      rehearsing = false;
    }
  };
}

function rulesOf(game: Game) {
  return {
    state: (): Untyped => game.state,
    actions: () => game.possibleActions(),
    act: (name: string, argument?: unknown) =>
      Object.hasOwn(game.rules.actions, name) && game.perform({ name, argument }),
    step: (ms: number) => game.step(ms),
  };
}

/** The window through which tools read and drive a game. Every game has it, so play under test is ordinary play. */
export function createProbe(game: Game, screen: ProbedScreen) {
  return {
    ...rulesOf(game),
    version: 1 as const,
    actions: () => screen.withRoutes(game.possibleActions()),
    load(state: unknown): void {
      game.load(state);
      screen.redraw();
    },
    controls: () => screen.controls(),
    audit(onProgress?: () => void) {
      searching.onProgress = onProgress;
      const [faults, notes]: [string[], string[]] = [[], []];
      game.rules.audit?.({ fault: (text) => faults.push(text), note: (text) => notes.push(text) });
      searching.onProgress = undefined;
      return { faults, notes };
    },
    fork(state: unknown) {
      const copy = rulesOf(new Game(game.rules, state));
      return { ...copy, act: rehearsed(copy.act), step: rehearsed(copy.step) };
    },
  };
}
