import { requireAmount } from './checks.js';

/** The best that the player has done on one level. A list of them has one for each level finished. */
export interface LevelRecord {
  stars: number;
  /** The fewest moves or milliseconds. */
  best: number;
}

export const isLevelOpen = (records: readonly LevelRecord[], level: number): boolean => level <= records.length;

export const totalStars = (records: readonly LevelRecord[]): number =>
  records.reduce((sum, { stars }) => sum + stars, 0);

/** Keeps the most stars and the lowest `best`. Returns whether either is new. */
export function recordLevel(records: LevelRecord[], level: number, { stars, best }: LevelRecord): boolean {
  requireAmount('The stars for recordLevel', stars);
  requireAmount('The best for recordLevel', best);
  // A list with holes would be saved with nulls in them.
  while (records.length < level) records.push({ stars: 0, best: 0 });
  const old = records[level];
  const record = { stars: Math.max(stars, old?.stars ?? 0), best: Math.min(best, old?.best || best) };
  records[level] = record;
  return record.stars !== old?.stars || record.best !== old.best;
}
