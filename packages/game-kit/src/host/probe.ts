import { Game, type PossibleAction } from '../core/game.js';
import type { Untyped } from '../core/rules.js';

/** What the probe needs from whatever shows the game. */
export interface ProbedScreen {
  controls(): { name: string; object: object; enabled: boolean; scroller?: object }[];
  withRoutes(actions: PossibleAction[]): PossibleAction[];
  redraw(): void;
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
    fork: (state: unknown) => rulesOf(new Game(game.rules, state)),
  };
}
