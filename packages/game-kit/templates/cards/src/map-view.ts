import Phaser from 'phaser';
import { JOURNEY } from './content.js';
import { nextStops, ui, world, type Point } from './kit/index.js';
import { game } from './rules.js';

const { state } = game;
const SIZE = { x: 1100, y: 600 };
const STOP_SIZE = Math.min(150, (SIZE.x / JOURNEY.length) * 0.9);

const placeOf = (row: number, place: number): Point => ({
  x: ((row + 0.5) * SIZE.x) / JOURNEY.length,
  y: ((place + 0.5) * SIZE.y) / JOURNEY[row].length,
});

class MapScene extends Phaser.Scene {
  create(): void {
    const { rows, path } = state.map;
    const ways = this.add.graphics();
    rows.forEach((stops, row) =>
      stops.forEach(({ kind, next }, place) => {
        const at = world.turned(placeOf(row, place));
        const isVisited = path[row] === place;
        const isOpen = row === path.length && nextStops(state.map).includes(place);
        for (const other of next) {
          const to = world.turned(placeOf(row + 1, other));
          const isTaken = isVisited && (path[row + 1] ?? other) === other;
          ways.lineStyle(6, isTaken ? 0xf2cf6b : 0x7d9c9f, isTaken ? 0.9 : 0.4).lineBetween(at.x, at.y, to.x, to.y);
        }
        const node = world.figure(this, isOpen ? 'node-open' : 'node', STOP_SIZE, at);
        const art = isVisited && row === path.length - 1 ? 'hero' : kind;
        node.add(world.figure(this, art, STOP_SIZE * 0.6).setAlpha(row < path.length && !isVisited ? 0.25 : 1));
        if (isOpen)
          this.tweens.add({ targets: node, scale: 1.08, duration: 600, yoyo: true, repeat: -1, ease: 'Sine.InOut' });
      }),
    );
  }
}

function mapStage(row: number) {
  const spots = nextStops(state.map).map((place) => ({
    ...placeOf(row, place),
    size: STOP_SIZE,
    name: `stop-${place}`,
    action: game.action('travel', place),
  }));
  return world.turningStage({ scene: MapScene, width: SIZE.x, height: SIZE.y, spots });
}

/** Made again after each move, since other stops are then open. */
export const mapView = () => ui.each(() => [state.map.path.length], mapStage);
