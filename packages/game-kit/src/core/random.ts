export interface Random {
  /** From 0 up to, but never, 1. */
  next(): number;
  /** A whole number; both ends can come up. */
  int(min: number, max: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  weighted<T>(items: readonly T[], weight: (item: T) => number): T;
  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[];
}

/** A Weyl sequence through an integer hash. Its whole state is `holder.seed`, so a save continues the same sequence. */
export function createRandom(holder: { seed: number }): Random {
  const next = () => {
    let bits = (holder.seed = (holder.seed + 0x9e3779b9) >>> 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const int = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));

  return {
    next,
    int,
    chance: (probability) => next() < probability,
    pick(items) {
      if (items.length === 0) throw new Error('random.pick was given an empty list. Check its length first.');
      return items[int(0, items.length - 1)]!;
    },
    weighted(items, weight) {
      const possible = items.filter((item) => weight(item) > 0);
      if (possible.length === 0) throw new Error('random.weighted needs an item whose weight is above 0.');
      let left = next() * possible.reduce((sum, item) => sum + weight(item), 0);
      return possible.find((item) => (left -= weight(item)) < 0) ?? possible.at(-1)!;
    },
    shuffle<T>(items: readonly T[]) {
      const copy = [...items];
      for (let last = copy.length - 1; last > 0; last--) {
        const other = int(0, last);
        [copy[last], copy[other]] = [copy[other]!, copy[last]!];
      }
      return copy;
    },
  };
}
