import type { Grid } from './grid.js';

/** Item ids from the lowest tier to the highest, by chain. An item in no chain, such as a generator, never merges. */
export type Chains = Readonly<Record<string, readonly string[]>>;

/** A drag between two cells. */
export interface Drop {
  from: number;
  to: number;
}

export type DropKind = 'merge' | 'move' | 'swap';

export function chainOf(chains: Chains, item: string): string | undefined {
  for (const name in chains) if (chains[name]!.includes(item)) return name;
  return undefined;
}

const itemsAlike = (chains: Chains, item: string) => chains[chainOf(chains, item) ?? ''] ?? [];

/** From 1; 0 for an item in no chain. */
export const tierOf = (chains: Chains, item: string): number => itemsAlike(chains, item).indexOf(item) + 1;

export const nextTier = (chains: Chains, item: string): string | undefined =>
  itemsAlike(chains, item)[tierOf(chains, item)];

/** What a drag would do, or undefined if nothing. */
export function dropKind({ cells }: Grid, { from, to }: Drop, chains: Chains): DropKind | undefined {
  const [item, target] = [cells[from], cells[to]];
  if (!item || target === undefined || from === to) return undefined;
  if (target === null) return 'move';
  if (target !== item) return 'swap';
  return nextTier(chains, item) === undefined ? undefined : 'merge';
}

/** Does a drag. `item` is what now lies in `to`. */
export function dropItem(grid: Grid, drop: Drop, chains: Chains): { kind: DropKind; item: string } | undefined {
  const kind = dropKind(grid, drop, chains);
  if (!kind) return undefined;
  const dragged = grid.cells[drop.from]!;
  const item = kind === 'merge' ? nextTier(chains, dragged)! : dragged;
  grid.cells[drop.from] = kind === 'swap' ? grid.cells[drop.to]! : null;
  grid.cells[drop.to] = item;
  return { kind, item };
}

/** One drag for each kind of item that can merge now: the `options` of a merge action. */
export function mergePairs({ cells }: Grid, chains: Chains): Drop[] {
  const pairs: Drop[] = [];
  cells.forEach((item, from) => {
    if (item === null || cells.indexOf(item) < from) return;
    const to = cells.indexOf(item, from + 1);
    if (to >= 0 && nextTier(chains, item) !== undefined) pairs.push({ from, to });
  });
  return pairs;
}
