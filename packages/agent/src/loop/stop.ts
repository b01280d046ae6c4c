import type { StopReason } from '../journal/entries.js';
import { ModelError } from '../model/model.js';

/** Thrown by a middleware or a tool, or given as an abort reason, it makes the reply's outcome `stopped`. */
export class Stop extends Error {
  override readonly name = 'Stop';

  constructor(
    readonly reason: StopReason,
    detail: string,
  ) {
    super(detail);
  }
}

/** The stop that an exception stands for. Any other exception is thrown again. */
export function asStop(error: unknown, signal: AbortSignal): Stop {
  // Libraries wrap an abort in errors of their own, so the signal's reason speaks for them.
  const cause: unknown = signal.aborted ? signal.reason : error;
  if (cause instanceof Stop) return cause;
  if (cause instanceof ModelError) return new Stop('provider', cause.message);
  if (signal.aborted && cause instanceof DOMException) {
    return new Stop(cause.name === 'TimeoutError' ? 'timeout' : 'cancelled', cause.message);
  }
  throw cause;
}

/** Gives up on work that ignores its signal. */
export function untilAborted<Value>(signal: AbortSignal, work: () => Value | Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onAbort = () => reject(signal.reason);
    signal.addEventListener('abort', onAbort, { once: true });
    void (async () => work())()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', onAbort));
  });
}
