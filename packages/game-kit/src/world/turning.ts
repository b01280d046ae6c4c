import { app } from '../app/app.js';
import type { Point } from '../systems/routes.js';
import { Stage, type StageOptions } from '../ui/stage.js';
import type { View } from '../ui/view.js';

/** Where a point of a landscape world lies in a turning stage. */
export const turned = ({ x, y }: Point): Point => (app.wide ? { x, y } : { x: y, y: x });

/**
 * A stage for a landscape world, which on an upright phone runs from top to bottom instead, so that it
 * fills either screen. Its scene must place everything through `turned`.
 */
export function turningStage({ scene, width, height, spots = [], ...rest }: StageOptions): View {
  const size = turned({ x: width, y: height });
  return new Stage({
    ...rest,
    // A stage keeps a scene of the same class running, and this one must be drawn afresh when the phone turns.
    scene: class extends scene {},
    width: size.x,
    height: size.y,
    spots: spots.map((spot) => ({ ...spot, ...turned(spot) })),
  });
}
