import { EXIT } from './failure.js';

const controller = new AbortController();
let isListening = false;

/** A prompt reads Ctrl-C as a key, and passes it on through this. */
export function interrupt(): void {
  if (controller.signal.aborted) process.exit(EXIT.interrupted);
  controller.abort();
}

/** From the first call on, one Ctrl-C aborts this signal and a second ends the process. */
export function interruption(): AbortSignal {
  if (!isListening) for (const name of ['SIGINT', 'SIGTERM']) process.on(name, interrupt);
  isListening = true;
  return controller.signal;
}

export function interrupted(): Promise<void> {
  const signal = interruption();
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve())));
}

export async function unlessInterrupted<T>(work: Promise<T>): Promise<T> {
  await Promise.race([work, interrupted()]);
  controller.signal.throwIfAborted();
  return work;
}
