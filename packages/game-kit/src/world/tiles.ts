import type Phaser from 'phaser';
import { app } from '../app/app.js';
import { artImage } from '../look/art.js';
import { disc, downward, fill, paintedTexture, stroke, type Brush } from '../look/canvas.js';
import { darken, fade, lighten } from '../look/color.js';
import { DIRECTIONS, stepFrom, tileAt, type Direction, type TileMap } from '../systems/tiles.js';
import { eachFrame } from './motion.js';

/** Tiles are painted this large, whatever size they are shown at. */
const SIDE = 64;

export interface Paint {
  /** `ground` joins its like into one mass, `block` stands alone, `floor` is a chequer and `ledge` a plank. */
  style: 'ground' | 'block' | 'floor' | 'ledge';
  color: string;
  /** Grass, moss or snow, where its top is bare. */
  top?: string;
}

export type TileLook = Paint | { art: string; scale?: number };

interface Tile extends Paint {
  /** The sides with no such tile beyond them. */
  bare: Direction[];
  odd: boolean;
}

function rounded(x: number, y: number, width: number, height: number, radii: number | number[]): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radii);
  return path;
}

/** The tile's outline, which runs off the picture on each side where it has a neighbour. */
function joined({ bare }: Tile, height: number, radius: number): Path2D {
  const [up, down, left, right] = DIRECTIONS.map((side) => (bare.includes(side) ? 0 : SIDE)) as [
    number,
    number,
    number,
    number,
  ];
  return rounded(-left, -up, SIDE + left + right, height + up + down, radius);
}

function paintCap(brush: Brush, color: string): void {
  for (const [drop, shade] of [
    [4, fade(darken(color, 0.7), 0.3)],
    [0, color],
  ] as const) {
    const cap = rounded(0, 0, SIDE, 13 + drop, 0);
    for (let x = 8; x < SIDE; x += 16) {
      cap.moveTo(x + 8, 12 + drop);
      cap.ellipse(x, 12 + drop, 8, x % 32 < 16 ? 9 : 6, 0, 0, Math.PI);
    }
    fill(brush, cap, shade);
  }
  fill(brush, rounded(0, 0, SIDE, 5, 0), lighten(color, 0.35));
}

const PAINTERS: Record<Paint['style'], (brush: Brush, tile: Tile) => void> = {
  ground(brush, tile) {
    const { color, top, bare, odd } = tile;
    const outline = joined(tile, SIDE, 14);
    brush.clip(outline);
    fill(brush, outline, color);
    disc(brush, odd ? 17 : 45, odd ? 46 : 34, odd ? 5 : 4, darken(color, 0.12));
    disc(brush, odd ? 48 : 22, odd ? 27 : 54, 3, lighten(color, 0.12));
    stroke(brush, outline, darken(color, 0.25), 7);
    if (top && bare.includes('up')) paintCap(brush, top);
  },
  block(brush, { color, top }) {
    const outline = rounded(1, 1, SIDE - 2, SIDE - 2, 11);
    fill(brush, outline, darken(color, 0.28));
    const face = rounded(2.5, 2.5, SIDE - 5, SIDE - 13, 10);
    fill(brush, face, downward(brush, 0, SIDE, lighten(color, 0.22), color));
    brush.clip(face);
    if (top) paintCap(brush, top);
    else fill(brush, rounded(10, 8, 20, 5, 3), fade('#fff', 0.4));
  },
  floor(brush, { color, odd }) {
    fill(brush, rounded(0, 0, SIDE, SIDE, 0), darken(color, 0.07));
    fill(brush, rounded(1.5, 1.5, SIDE - 3, SIDE - 3, 7), odd ? color : lighten(color, 0.22));
  },
  ledge(brush, tile) {
    const outline = joined({ ...tile, bare: [...tile.bare, 'up', 'down'] }, 22, 9);
    brush.clip(outline);
    fill(brush, outline, tile.color);
    fill(brush, rounded(0, 0, SIDE, 9, 0), tile.top ?? lighten(tile.color, 0.3));
    stroke(brush, outline, darken(tile.color, 0.3), 5);
  },
};

function imageOf(scene: Phaser.Scene, tile: Tile, size: number): Phaser.GameObjects.Image {
  // Never a power of two across: Phaser would wrap such a texture, and each edge would bleed into the other.
  const density = Math.ceil((app.density * size) / SIDE) + 1 / 8;
  const paint = (brush: Brush) => PAINTERS[tile.style](brush, tile);
  const texture = paintedTexture(`tile:${JSON.stringify(tile)}`, SIDE, SIDE, paint, density);
  // A hair larger than its place, or the backdrop would show through the joints.
  return scene.add.image(0, 0, texture).setDisplaySize(size + 0.6, size + 0.6);
}

/**
 * Draws a map from 0,0, and again whenever it changes. Each character has a look, or several from the bottom up;
 * one with none is left empty.
 */
export function tiles(
  scene: Phaser.Scene,
  map: TileMap | (() => TileMap),
  size: number,
  legend: Record<string, TileLook | readonly TileLook[]>,
): Phaser.GameObjects.Container {
  const layer = scene.add.container().setDepth(-1);
  let drawn: TileMap = [];

  const draw = (rows: TileMap, x: number, y: number) => {
    const own = tileAt(rows, { x, y });
    // Ground goes on below the map.
    const isBare = (side: Direction) =>
      tileAt(rows, stepFrom({ x, y }, side)) !== own && !(side === 'down' && y === rows.length - 1);
    for (const look of [legend[own] ?? []].flat()) {
      const bare =
        'style' in look && (look.style === 'ground' || look.style === 'ledge') ? DIRECTIONS.filter(isBare) : [];
      const image =
        'art' in look
          ? artImage(scene, look.art, size * (look.scale ?? 1))
          : imageOf(scene, { ...look, bare, odd: (x + y) % 2 === 1 }, size);
      layer.add(image.setPosition((x + 0.5) * size, (y + 0.5) * size));
    }
  };
  const follow = () => {
    const rows = typeof map === 'function' ? map() : map;
    if (rows.length === drawn.length && rows.every((row, y) => row === drawn[y])) return;
    drawn = [...rows];
    layer.removeAll(true);
    rows.forEach((row, y) => row.split('').forEach((_, x) => draw(rows, x, y)));
  };
  follow();
  eachFrame(scene, follow);
  return layer;
}
