import { findTiles, samePlace, stepFrom, tileAt, type Direction, type Point } from './kit/index.js';

/** All that a move can change. A board is never altered, so undo and the solver can keep old ones. */
export interface Board {
  map: string[];
  hero: Point;
  boxes: Point[];
}

export const boardFrom = (level: string[]): Board => ({
  map: level.map((row) => row.replace(/[@$]/g, '.').replaceAll('*', 'o')),
  hero: findTiles(level, '@')[0]!,
  boxes: findTiles(level, '$*'),
});

const isOpen = ({ map, boxes }: Board, place: Point) =>
  !'# '.includes(tileAt(map, place)) && !boxes.some((box) => samePlace(box, place));

/** The whole rule of the puzzle: the board after a move, or undefined if it cannot be made. */
export function afterMove(board: Board, direction: Direction): Board | undefined {
  const hero = stepFrom(board.hero, direction);
  if (isOpen(board, hero)) return { ...board, hero };
  const pushed = board.boxes.findIndex((box) => samePlace(box, hero));
  const beyond = stepFrom(hero, direction);
  if (pushed < 0 || !isOpen(board, beyond)) return undefined;
  return { ...board, hero, boxes: board.boxes.with(pushed, beyond) };
}

export const isHome = ({ map }: Board, box: Point): boolean => tileAt(map, box) === 'o';
export const isSolved = (board: Board): boolean => board.boxes.every((box) => isHome(board, box));

const codeOf = ({ x, y }: Point) => String.fromCharCode(y * 64 + x);

/** The same for boards that differ only in which box is which. */
export const keyOf = ({ map, hero, boxes }: Board): string =>
  [codeOf(hero), ...boxes.map(codeOf).sort(), ...map].join('');
