import { searching } from './checks.js';

export interface Search<Position, Move> {
  start: Position;
  moves: readonly Move[];
  /** A new position, or undefined where the move is impossible. It must leave `position` as it is. */
  next(position: Position, move: Move): Position | undefined;
  /** The same for positions that are as good as each other. */
  key(position: Position): string;
  until(position: Position): boolean;
  /** The most positions to try. */
  limit?: number;
}

export interface Solution<Move> {
  /** A shortest way, if one was found. */
  moves?: Move[];
  /** Whether it stopped at the limit, so that there may be a way all the same. */
  gaveUp: boolean;
}

interface Trail<Move> {
  move: Move;
  before?: Trail<Move>;
}

/** A breadth-first search: for a level's par, a hint, or the proof that it can be finished. */
export function solve<Position, Move>(search: Search<Position, Move>): Solution<Move> {
  const { start, limit = 150_000 } = search;
  const found = new Map<string, { position: Position; trail?: Trail<Move> }>([
    [search.key(start), { position: start }],
  ]);
  let tried = 0;
  for (const { position, trail } of found.values()) {
    if (search.until(position)) {
      const moves: Move[] = [];
      for (let step = trail; step; step = step.before) moves.push(step.move);
      return { moves: moves.reverse(), gaveUp: false };
    }
    if (++tried > limit) return { gaveUp: true };
    if (tried % 1024 === 1) searching.onProgress?.();
    for (const move of search.moves) {
      const next = search.next(position, move);
      if (next === undefined) continue;
      const key = search.key(next);
      if (!found.has(key)) found.set(key, { position: next, trail: { move, before: trail } });
    }
  }
  return { gaveUp: false };
}
