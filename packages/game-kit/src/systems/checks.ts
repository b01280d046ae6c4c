/** A NaN that gets into a state spreads silently, so the systems stop it where it enters and name the culprit. */
export function requireAmount(what: string, value: number): void {
  if (!(value >= 0)) throw new Error(`${what} is ${value}. It must be a number, 0 or more.`);
}

export function requirePositive(what: string, value: number): void {
  if (!(value > 0)) throw new Error(`${what} is ${value}. It must be a number above 0.`);
}

export function lookUp<T>(what: string, table: Readonly<Record<string, T>>, id: string): T {
  if (Object.hasOwn(table, id)) return table[id]!;
  throw new Error(`There is no ${what} "${id}". There are: ${Object.keys(table).join(', ')}.`);
}

/** JSON cannot hold Infinity, so amounts stop here. */
export const capped = (amount: number): number => Math.min(amount, 1e300);

export const zeroFor = (ids: readonly string[]): Record<string, number> => Object.fromEntries(ids.map((id) => [id, 0]));

/** Hears that a long search is still at work. The verifier sets it, and would otherwise take the page for hung. */
export const searching: { onProgress?: () => void } = {};
