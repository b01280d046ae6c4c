import { PlayOver } from '../driver.js';
import { Problem } from './state.js';

/** A finding as the page knows it: its place in the source is still a stack. */
export interface Fault {
  code: string;
  message: string;
  hint?: string;
  stack?: string;
  replay?: string[];
  /** Visible text that it is about, to be looked for in the source. */
  subject?: string;
}

export function toFault(error: unknown): Fault {
  if (error instanceof PlayOver) throw error;
  if (error instanceof Problem) {
    return { code: error.code, message: error.message, hint: error.hint, stack: error.gameStack };
  }
  const stack = error instanceof Error ? error.stack : undefined;
  return { code: 'rules-threw', message: `The game's rules threw ${String(error).slice(0, 400)}`, stack };
}

/** A task calls into the game's own code, so whatever is thrown is the game's fault and not the verifier's. */
export const guarded =
  <Argument extends unknown[], Value extends object>(task: (...argument: Argument) => Value | Promise<Value>) =>
  async (...argument: Argument): Promise<({ fault?: undefined } & Value) | { fault: Fault }> => {
    try {
      return await task(...argument);
    } catch (error) {
      return { fault: toFault(error) };
    }
  };
