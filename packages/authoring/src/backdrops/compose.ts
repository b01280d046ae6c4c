import { darken, hex, lighten } from '../art/colour.js';
import type { ArtPick } from '../art/request.js';
import type { Drawing } from '../art/sets.js';
import { bestMatch, drawingFor } from '../art/sprite.js';
import { placed, round } from '../art/svg.js';
import { Brush, oval, rect, SIDE, times } from './brush.js';
import { sceneOf, type SceneName } from './scenes.js';

const use = (prop: number, x: number, y: number, size: number, turn = 0) =>
  `<use href="#prop${prop}" transform="translate(${round(x)} ${round(y)}) rotate(${round(turn)}) scale(${round(size / 100)})"/>`;

/** The middle is left clear for the game's own hero, and they are small and faint so as to stay behind it. */
function standing(brush: Brush, kinds: number, baseline: number): string {
  const places = [360, 920, 215, 1065, 70, 1210, 470, 810].slice(0, Math.max(6, kinds));
  const props = places.map((x, index) => {
    const [size, y] = [brush.between(75, 105), baseline + brush.between(-8, 30)];
    return oval(x, y - 4, size * 0.4, size * 0.08, '#000', 0.13) + use(index % kinds, x, y - size * 0.47, size);
  });
  return `<g opacity=".65">${props.join('')}</g>`;
}

/** Faint, so that nobody takes one for a thing in play. */
function strewn(brush: Brush, kinds: number): string {
  const props = times(25, (index) => {
    const [x, y] = [index % 5, Math.floor(index / 5)].map((cell) => ((cell + brush.between(0.2, 0.8)) * SIDE) / 5);
    return use(index % kinds, x ?? 0, y ?? 0, brush.between(40, 70), brush.between(-20, 20));
  });
  return `<g opacity=".4">${props}</g>`;
}

function paletteOf(name: SceneName, sky: readonly string[], color: string | undefined) {
  // Seen from above, the whole picture is ground.
  if (name === 'field' && color && sky.length === 0) {
    return { top: lighten(color, 0.08), bottom: hex(color), ground: darken(color, 0.16) };
  }
  const { palette } = sceneOf(name);
  const [top, bottom = top && lighten(top, 0.16)] = sky;
  return { top: hex(top ?? palette.top), bottom: hex(bottom ?? palette.bottom), ground: hex(color ?? palette.ground) };
}

export async function composeBackdrop(name: SceneName, { sky = [], color, props = [] }: ArtPick): Promise<Drawing> {
  const scene = sceneOf(name);
  const palette = paletteOf(name, sky, color);
  const brush = new Brush(name);
  const drawings = await Promise.all(props.map((words) => drawingFor(bestMatch(words))));

  const horizon = scene.standAt ? scene.standAt - 100 : SIDE;
  const layers = [
    rect(0, 0, SIDE, SIDE, palette.bottom),
    rect(0, 0, SIDE, horizon, brush.fade(palette.top, palette.bottom)),
    scene.paint(brush, palette),
  ];
  if (drawings.length > 0) {
    layers.push(scene.standAt ? standing(brush, drawings.length, scene.standAt) : strewn(brush, drawings.length));
  }
  const symbols = drawings.map((drawing, index) => `<g id="prop${index}">${placed(drawing, 0, 0, 100)}</g>`);
  return {
    body: `<defs>${[...brush.definitions, ...symbols].join('')}</defs>${layers.join('')}`,
    width: SIDE,
    height: SIDE,
    silhouette: false,
    works: drawings.flatMap((drawing) => drawing.works),
  };
}
