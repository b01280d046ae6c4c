const DAY_MS = 86_400_000;

/** The last `count` calendar days where the reader is, the oldest first. */
export function lastDays(count: number, now = new Date()): string[] {
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return Array.from({ length: count }, (_, index) =>
    new Date(today - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
}
