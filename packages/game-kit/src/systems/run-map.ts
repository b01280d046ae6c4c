import type { Random } from '../core/random.js';

export interface Stop {
  kind: string;
  /** The places in the next row that this stop leads to. */
  next: number[];
}

/** A branching journey, crossed one row at a time. */
export interface RunMap {
  rows: Stop[][];
  /** The place chosen in each row so far. */
  path: number[];
}

/**
 * `kinds` lists the stops of each row; their order within it is shuffled. Every stop can be reached
 * and leads on, and no two ways cross.
 */
export function createRunMap(kinds: readonly (readonly string[])[], random: Random): RunMap {
  if (kinds.some((row) => row.length === 0)) throw new Error('Each row of a run map needs a stop.');
  const rows = kinds.map((row) => random.shuffle(row).map((kind): Stop => ({ kind, next: [] })));
  rows.slice(1).forEach((below, index) => {
    const above = rows[index]!;
    // Walks along both rows at once, linking as it goes.
    for (let [from, to] = [0, 0]; ;) {
      above[from]!.next.push(to);
      const [fromLeft, toLeft] = [above.length - 1 - from, below.length - 1 - to];
      if (fromLeft + toLeft === 0) break;
      const lead = (from + 1) / above.length - (to + 1) / below.length;
      if (toLeft === 0 || (fromLeft > 0 && (lead === 0 ? random.chance(0.5) : lead < 0))) from++;
      else to++;
    }
  });
  return { rows, path: [] };
}

export const currentStop = ({ rows, path }: RunMap): Stop | undefined => rows[path.length - 1]?.[path.at(-1) ?? 0];

/** The places in row `path.length` that can be chosen. There are none at the end. */
export const nextStops = (map: RunMap): number[] =>
  currentStop(map)?.next ?? (map.rows[0] ?? []).map((_, place) => place);

export function travelTo(map: RunMap, place: number): Stop {
  if (!nextStops(map).includes(place))
    throw new Error(`No way leads to place ${place}. Check \`nextStops\` in \`when\`.`);
  map.path.push(place);
  return currentStop(map)!;
}
