import { afterMove, boardFrom, isSolved, keyOf, type Board } from './board.js';
import { DIRECTIONS, solve, type AuditReport, type Direction } from './kit/index.js';
import { LEVELS } from './levels.js';

function search(level: number) {
  let board = boardFrom(LEVELS[level]!);
  const solution = solve({ start: board, moves: DIRECTIONS, next: afterMove, key: keyOf, until: isSolved });
  const hints = new Map<string, Direction>();
  for (const move of solution.moves ?? []) {
    hints.set(keyOf(board), move);
    board = afterMove(board, move)!;
  }
  return { ...solution, hints };
}

const searched: ReturnType<typeof search>[] = [];
const solutionOf = (level: number) => (searched[level] ??= search(level));

/** The fewest moves that solve a level. */
export const parOf = (level: number): number => solutionOf(level).moves?.length ?? 0;

/** The next move, while the board is on the shortest way. */
export const hintFor = (level: number, board: Board) => solutionOf(level).hints.get(keyOf(board));

export function audit(report: AuditReport): void {
  LEVELS.forEach((_, level) => {
    const { moves, gaveUp } = solutionOf(level);
    if (!moves)
      report.fault(
        `Level ${level + 1} ${gaveUp ? 'has too many positions to search: give it less floor or fewer pieces' : 'has no solution'}.`,
      );
  });
  report.note(`Fewest moves for each level: ${LEVELS.map((_, level) => parOf(level) || 'none').join(', ')}.`);
}
