import type { Point } from './routes.js';

/** A level as rows of characters, from the top. Places in it are counted in tiles. */
export type TileMap = readonly string[];

export type Direction = 'up' | 'down' | 'left' | 'right';
export const DIRECTIONS: readonly Direction[] = ['up', 'down', 'left', 'right'];

const STEPS = { up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, right: { x: 1, y: 0 } };

export const stepFrom = ({ x, y }: Point, direction: Direction): Point => ({
  x: x + STEPS[direction].x,
  y: y + STEPS[direction].y,
});

export const samePlace = (one: Point, other: Point): boolean => one.x === other.x && one.y === other.y;

export const mapSize = (map: TileMap): Point => ({ x: Math.max(0, ...map.map((row) => row.length)), y: map.length });

/** The character under a point. Outside the map, and past the end of a short row, it is a space. */
export const tileAt = (map: TileMap, { x, y }: Point): string => map[Math.floor(y)]?.[Math.floor(x)] ?? ' ';

/** The places of any of these characters, in reading order. */
export const findTiles = (map: TileMap, tiles: string): Point[] =>
  map.flatMap((row, y) => row.split('').flatMap((tile, x) => (tiles.includes(tile) ? { x, y } : [])));

/** A copy of the map with one tile changed. */
export const withTile = (map: TileMap, { x, y }: Point, tile: string): string[] =>
  map.map((row, at) => (at === y ? row.padEnd(x).slice(0, x) + tile + row.slice(x + 1) : row));

/** Maps side by side, with their bottom rows level and `.` wherever one falls short. */
export function joinMaps(...pieces: TileMap[]): string[] {
  const height = Math.max(0, ...pieces.map((piece) => piece.length));
  const rowOf = (piece: TileMap, y: number) => (piece[y - height + piece.length] ?? '').padEnd(mapSize(piece).x, '.');
  return Array.from({ length: height }, (_, y) => pieces.map((piece) => rowOf(piece, y)).join(''));
}
