import Phaser from 'phaser';
import { app } from '../app/app.js';
import { sum } from '../ui/flex.js';

const HEADER = 100;
/** How much hiding a board's cell matters, where hiding any other control is 1. */
const CELL_WEIGHT = 0.06;

/** The height at which a centred message of this size hides the least, and otherwise lies close to `wanted`. */
export function clearestHeight(width: number, height: number, wanted: number): number {
  const { Rectangle } = Phaser.Geom;
  const { controls, footer } = app.screen;
  const areas = controls.onShow().map(({ zone, isCell }) => ({ area: zone.getBounds(), isCell }));

  let best = { y: wanted, cost: Infinity };
  for (let top = HEADER; top + height < app.height - footer; top += 16) {
    const place = new Rectangle((app.width - width) / 2, top, width, height);
    const hidden = areas.map(
      ({ area, isCell }) => Rectangle.Area(Rectangle.Intersection(place, area)) * (isCell ? CELL_WEIGHT : 1),
    );
    const cost = sum(hidden) + Math.abs(place.centerY - wanted) * 20;
    if (cost < best.cost) best = { y: place.centerY, cost };
  }
  return best.y;
}
