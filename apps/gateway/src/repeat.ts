import type { Log } from '@ninegate/platform';

/** Runs `task` at each interval, never twice at once. Returns the function that stops it and waits for its last run. */
export function repeat(intervalMs: number, task: () => Promise<unknown>, log: Log): () => Promise<void> {
  let running: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    running ??= task()
      .catch((err: unknown) => log.warn({ err }, 'A periodic task failed and will run again'))
      .finally(() => (running = undefined));
  }, intervalMs);
  return async () => {
    clearInterval(timer);
    await running;
  };
}
