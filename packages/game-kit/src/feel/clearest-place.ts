import Phaser from 'phaser';
import { app } from '../app/app.js';
import { sum } from '../ui/flex.js';

const HEADER = 100;

interface Wishes {
  near: { x: number; y: number };
  /** The left edges to try. */
  lefts: number[];
  /** Areas that must stay in sight. */
  spared?: Phaser.Geom.Rectangle[];
  /** How much hiding a board's cell matters, where hiding any other control is 1. */
  cellWeight: number;
}

/** Where a message of this size hides the least, and otherwise lies close to where it is wanted. */
export function clearestPlace(width: number, height: number, wishes: Wishes): Phaser.Geom.Rectangle {
  const { near, lefts, spared = [], cellWeight } = wishes;
  const { Rectangle } = Phaser.Geom;
  const boundsOf = (ofBoard: boolean) =>
    app.screen.controls.onShow().flatMap(({ zone, isCell }) => (isCell === ofBoard ? zone.getBounds() : []));
  const [cells, controls] = [boundsOf(true), boundsOf(false)];
  const hidden = (place: Phaser.Geom.Rectangle, areas: Phaser.Geom.Rectangle[]) =>
    sum(areas.map((area) => Rectangle.Area(Rectangle.Intersection(place, area))));

  let best = { place: new Rectangle(0, 0, app.width, app.height), cost: Infinity };
  for (const wanted of lefts) {
    const left = Phaser.Math.Clamp(wanted, 24, app.width - width - 24);
    for (let top = HEADER; top + height < app.height; top += 16) {
      const place = new Rectangle(left, top, width, height);
      const distance = Math.hypot(place.centerX - near.x, place.centerY - near.y);
      const cost =
        hidden(place, spared) * 50 + hidden(place, controls) + hidden(place, cells) * cellWeight + distance * 20;
      if (cost < best.cost) best = { place, cost };
    }
  }
  return best.place;
}
