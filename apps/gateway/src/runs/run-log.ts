import type { RunEvent } from '@ninegate/contracts';
import { readEvents, type Run, type Sql } from '@ninegate/runs';

const PAGE = 500;

/** A run's events up to the moment that `run` was read, a page in memory at a time. */
export async function* eventsOf(sql: Sql, run: Run): AsyncGenerator<RunEvent> {
  for (let seq = 0; seq < run.lastEvent; seq += PAGE) {
    for (const { event } of await readEvents(sql, run.id, seq, Math.min(PAGE, run.lastEvent - seq))) yield event;
  }
}

export async function findLastEvent<Found>(
  sql: Sql,
  run: Run,
  pick: (event: RunEvent) => Found | false | undefined,
): Promise<Found | undefined> {
  const step = 100;
  for (let end = run.lastEvent; end > 0; end -= step) {
    const page = await readEvents(sql, run.id, Math.max(0, end - step), Math.min(step, end));
    for (const { event } of page.toReversed()) {
      const found = pick(event);
      if (found) return found;
    }
  }
  return undefined;
}
