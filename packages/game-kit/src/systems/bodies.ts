import { requireAmount } from './checks.js';
import type { Point } from './routes.js';
import { mapSize, tileAt, type TileMap } from './tiles.js';

/** A box on a tile map, by its centre. Lengths are in tiles, and speeds in tiles a second. */
export interface Body extends Point {
  vx: number;
  vy: number;
  /** Whether it stands on something. */
  ground: boolean;
  /** The side on which it has just run into a wall: -1, 1 or 0. */
  wall: number;
}

/** A moving ledge, by the left end of its top, as it is after this tick's move. */
export interface Platform extends Point {
  width: number;
  vx: number;
  vy: number;
}

export interface Terrain {
  map: TileMap;
  /** The tiles that stop a body from every side. */
  solid: string;
  /** Those that it can stand on, and pass from below. */
  ledge?: string;
  platforms?: readonly Platform[];
}

const SLACK = 1e-6;
const widths = new WeakMap<TileMap, number>();

/** At rest in the middle of a tile. */
export const createBody = ({ x, y }: Point): Body => ({ x: x + 0.5, y: y + 0.5, vx: 0, vy: 0, ground: false, wall: 0 });

/** Moves a body along one axis, line of tiles by line, so that no speed takes it through a wall. True if it was stopped. */
function sweep(body: Body, size: Point, axis: 'x' | 'y', length: number, map: TileMap, stops: string): boolean {
  const [other, sign] = [axis === 'x' ? 'y' : 'x', Math.sign(length)] as const;
  const edge = body[axis] + (sign * size[axis]) / 2;
  const [from, to] = [body[other] - size[other] / 2 + SLACK, body[other] + size[other] / 2 - SLACK];
  const tile = { x: 0, y: 0 };
  for (let line = sign * Math.ceil(sign * edge - SLACK); sign * (edge + length - line) > 0; line += sign) {
    tile[axis] = line + sign / 2;
    for (tile[other] = Math.floor(from); tile[other] < to; tile[other]++) {
      if (!stops.includes(tileAt(map, tile))) continue;
      body[axis] += line - edge;
      return true;
    }
  }
  body[axis] += length;
  return false;
}

/** Moves a body by its velocity, and stops it at floors, ceilings, walls and the map's sides. Gravity is the caller's. */
export function moveBody(body: Body, size: Point, ms: number, terrain: Terrain): void {
  requireAmount('The speed for moveBody', Math.abs(body.vx + body.vy));
  const { map, solid, ledge = '', platforms = [] } = terrain;
  const [seconds, feet, falls] = [ms / 1000, body.y + size.y / 2, body.vy > 0];
  const stopped = sweep(body, size, 'y', body.vy * seconds, map, falls ? solid + ledge : solid);
  const ride = platforms.find(({ x, y, width, vy }) => {
    const drift = Math.abs(vy) * seconds + SLACK;
    const isOver = Math.abs(body.x - x - width / 2) < (width + size.x) / 2;
    return falls && isOver && feet <= y + drift * 2 && body.y + size.y / 2 >= y - drift;
  });
  if (ride) sweep(body, size, 'y', ride.y - size.y / 2 - body.y, map, solid);
  if (stopped || ride) body.vy = 0;
  body.ground = falls && (stopped || !!ride);

  const across = (body.vx + (ride?.vx ?? 0)) * seconds;
  body.wall = sweep(body, size, 'x', across, map, solid) ? Math.sign(across) : 0;
  if (body.wall) body.vx = 0;
  if (!widths.has(map)) widths.set(map, mapSize(map).x);
  body.x = Math.min(Math.max(body.x, size.x / 2), widths.get(map)! - size.x / 2);
}
