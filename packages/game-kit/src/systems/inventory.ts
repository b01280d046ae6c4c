import type { Cost } from '../core/rules.js';
import { requireAmount, zeroFor } from './checks.js';

/** Counts by item id. An item that runs out stays, at 0, so that its state path can always be read. */
export type Inventory = Record<string, number>;

/** Either `['egg', 'egg']` or `{ egg: 2 }`. */
export type Items = readonly string[] | Readonly<Record<string, number>>;

export const countOf = (inventory: Readonly<Inventory>, id: string): number =>
  Object.hasOwn(inventory, id) ? inventory[id]! : 0;

export function countItems(items: Items | readonly (string | null)[]): Inventory {
  const counts: Inventory = {};
  const pairs = Array.isArray(items) ? items.map((id) => [id, 1]) : Object.entries(items);
  for (const [id, count] of pairs as [string | null, number][]) {
    requireAmount(`The count of "${id}"`, count);
    if (id !== null) counts[id] = countOf(counts, id) + count;
  }
  return counts;
}

export const createInventory = (ids: readonly string[], start: Items = []): Inventory => ({
  ...zeroFor(ids),
  ...countItems(start),
});

export const totalItems = (inventory: Readonly<Inventory>): number =>
  Object.values(inventory).reduce((sum, count) => sum + count, 0);

export const hasItems = (inventory: Readonly<Inventory>, items: Items): boolean =>
  Object.entries(countItems(items)).every(([id, count]) => countOf(inventory, id) >= count);

/** Adds as many as fit in `capacity`, which counts all items together. Returns how many did. */
export function addItems(inventory: Inventory, items: Items, capacity = Infinity): number {
  const room = Math.max(0, capacity - totalItems(inventory));
  let added = 0;
  for (const [id, count] of Object.entries(countItems(items))) {
    const fitting = Math.min(count, room - added);
    inventory[id] = countOf(inventory, id) + fitting;
    added += fitting;
  }
  return added;
}

/** Takes all of them or none. */
export function takeItems(inventory: Inventory, items: Items): boolean {
  if (!hasItems(inventory, items)) return false;
  for (const [id, count] of Object.entries(countItems(items))) inventory[id] = countOf(inventory, id) - count;
  return true;
}

/** Items as amounts by state path, for a cost or a recipe: `itemsAt('stock', ['egg'])` is `{ 'stock.egg': 1 }`. */
export const itemsAt = (path: string, items: Items): Cost =>
  Object.fromEntries(Object.entries(countItems(items)).map(([id, count]) => [`${path}.${id}`, count]));
