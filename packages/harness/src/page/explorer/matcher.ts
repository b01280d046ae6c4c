import { type AnyObject, centreOf, childrenOf, textOf } from '../observe.js';
import { pick, type Random } from '../random.js';
import type { Move, View } from './moves.js';
import type { Step } from './step.js';
import { type Cell, findSwaps } from './swaps.js';

const LEAST_PIECES = 25;
/** A game that has shown no such board this many times running has none. */
const MAX_FAILURES = 12;
const SETTLE_MS = 700;

type Piece = AnyObject & { fillColor?: number };

function lookOf(piece: Piece): string {
  const own = textOf(piece) ?? [piece.texture?.key, piece.frame?.name, piece.fillColor, piece.tintTopLeft].join();
  return [own, ...(childrenOf(piece)?.map(lookOf) ?? [])].join();
}

/** The largest set of like objects that are not all alike, by their cells. */
function findBoard({ shown }: View): Map<string, Piece> | undefined {
  const sets = new Map<string, Piece[]>();
  for (const { object } of shown) {
    const kind = `${object.type} ${!!object.input}`;
    if (!sets.get(kind)?.push(object)) sets.set(kind, [object]);
  }
  const [pieces] = [...sets.values()]
    .filter((set) => set.length >= LEAST_PIECES && new Set(set.map(lookOf)).size > 2)
    .sort((a, b) => b.length - a.length);
  if (!pieces) return undefined;
  const [columns = [], rows = []] = (['x', 'y'] as const).map((axis) =>
    [...new Set(pieces.map((piece) => Math.round(piece[axis] ?? 0)))].sort((a, b) => a - b),
  );
  if (columns.length * rows.length > pieces.length * 2) return undefined;
  const cellOf = ({ x = 0, y = 0 }: Piece): Cell => [columns.indexOf(Math.round(x)), rows.indexOf(Math.round(y))];
  return new Map(pieces.map((piece) => [cellOf(piece).join(), piece]));
}

/** Plays a board of swapped pieces, where chance seldom makes a move that counts. */
export class Matcher {
  private failures = 0;

  constructor(private readonly random: Random) {}

  moves(view: View): Move[] {
    if (view.shown.length < LEAST_PIECES || this.failures >= MAX_FAILURES) return [];
    return [{ id: 'line up three', weight: 4, make: () => this.swap(view) }];
  }

  private swap(view: View): Step | undefined {
    const board = findBoard(view) ?? new Map<string, Piece>();
    const cells = pick(this.random, findSwaps(new Map([...board].map(([cell, piece]) => [cell, lookOf(piece)]))));
    const [at, to] = cells?.map((cell) => centreOf(board.get(cell) ?? {})) ?? [];
    this.failures = at && to ? 0 : this.failures + 1;
    return at && to && { kind: this.random() < 0.5 ? 'drag' : 'tap both', at, to, restMs: SETTLE_MS };
  }
}
