export const EXIT = {
  ok: 0,
  /** The game failed its gates, the run failed, or a check of `doctor` did. */
  failed: 1,
  /** The command could not do its job: bad input, a missing program, no gateway. */
  unable: 2,
  stopped: 3,
  waiting: 4,
  interrupted: 130,
} as const;

/** A fault that the user can mend. Its message says how, and is shown with no stack trace. */
export class Failure extends Error {}

/** A connection that was refused on several addresses at once has no message of its own. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** By name, because importing their classes would load every package at start-up. */
const EXPECTED = ['GatewayError', 'GatewayUnreachableError', 'CannotJudgeError', 'AuthoringError'];

/** Whether its message is enough. Anything else is a bug, and is shown with its stack. */
export const isExpected = (error: unknown): boolean =>
  error instanceof Failure ||
  (error instanceof Error && ('syscall' in error || EXPECTED.includes(error.constructor.name)));
