import { countItems, countOf, hasItems, type Items } from './inventory.js';

export interface Grid {
  cols: number;
  rows: number;
  /** Item ids, row by row. */
  cells: (string | null)[];
}

/** `start` gives items by cell index. */
export function createGrid(cols: number, rows: number, start: Readonly<Record<number, string | null>> = {}): Grid {
  const cells = Array.from({ length: cols * rows }, (_, index) => start[index] ?? null);
  const outside = Object.keys(start).find((index) => !(index in cells));
  if (outside) throw new Error(`Cell ${outside} is outside a grid of ${cols} by ${rows}.`);
  return { cols, rows, cells };
}

export const cellPosition = ({ cols }: Grid, index: number) => ({ col: index % cols, row: Math.floor(index / cols) });

/** The indexes that hold an item, or with `null` the empty ones. */
export function cellsWith({ cells }: Grid, item: string | null): number[] {
  const found: number[] = [];
  for (let index = 0; index < cells.length; index++) if (cells[index] === item) found.push(index);
  return found;
}

export const emptyCells = (grid: Grid): number[] => cellsWith(grid, null);
export const isGridFull = ({ cells }: Grid): boolean => !cells.includes(null);

/** The cells above, left, right and below. */
export function neighbours(grid: Grid, index: number): number[] {
  const { col, row } = cellPosition(grid, index);
  return [
    row > 0 ? [index - grid.cols] : [],
    col > 0 ? [index - 1] : [],
    col < grid.cols - 1 ? [index + 1] : [],
    row < grid.rows - 1 ? [index + grid.cols] : [],
  ].flat();
}

/** Puts an item in the empty cell nearest to `near`, or else the first. Returns the cell, or undefined when full. */
export function placeItem(grid: Grid, item: string, near?: number): number | undefined {
  const origin = near === undefined ? undefined : cellPosition(grid, near);
  const farness = (index: number) => {
    const { col, row } = cellPosition(grid, index);
    return origin ? (col - origin.col) ** 2 + (row - origin.row) ** 2 : index;
  };
  let best: number | undefined;
  for (const index of emptyCells(grid)) if (best === undefined || farness(index) < farness(best)) best = index;
  if (best !== undefined) grid.cells[best] = item;
  return best;
}

/** Empties a cell, and returns what it held. */
export function clearCell({ cells }: Grid, index: number): string | null {
  const item = cells[index] ?? null;
  if (item !== null) cells[index] = null;
  return item;
}

export const gridHas = ({ cells }: Grid, items: Items): boolean => hasItems(countItems(cells), items);

/** Takes all of them or none. Returns the cells emptied, or undefined if something is missing. */
export function takeFromGrid(grid: Grid, items: Items): number[] | undefined {
  if (!gridHas(grid, items)) return undefined;
  const wanted = countItems(items);
  const taken = Object.keys(wanted).flatMap((item) => cellsWith(grid, item).slice(0, countOf(wanted, item)));
  for (const index of taken) clearCell(grid, index);
  return taken;
}

/** A shortest way between two cells, with both ends, or undefined. Only empty cells can be crossed, unless told otherwise. */
export function findPath(
  grid: Grid,
  from: number,
  to: number,
  isOpen = (index: number) => grid.cells[index] === null,
): number[] | undefined {
  const cameFrom = new Map<number, number | undefined>([[from, undefined]]);
  for (const [index] of cameFrom) {
    if (index === to) break;
    for (const next of neighbours(grid, index)) {
      if (!cameFrom.has(next) && (next === to || isOpen(next))) cameFrom.set(next, index);
    }
  }
  if (!cameFrom.has(to)) return undefined;
  const path: number[] = [];
  for (let index: number | undefined = to; index !== undefined; index = cameFrom.get(index)) path.push(index);
  return path.reverse();
}
