import type Phaser from 'phaser';
import { elementAt } from './dom-events.js';
import { catchUpRenderOrder } from './drawing.js';
import { currentGame, SCENE_STATUS } from './engine.js';
import type { Point, Rect } from './protocol.js';

export type { Point, Rect } from './protocol.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;

/** A game object of any type, with the fields that some types have. */
export type AnyObject = GameObject &
  Partial<
    Pick<
      Phaser.GameObjects.Image,
      | 'x'
      | 'y'
      | 'width'
      | 'height'
      | 'scaleX'
      | 'scaleY'
      | 'rotation'
      | 'alpha'
      | 'visible'
      | 'depth'
      | 'flipX'
      | 'tintTopLeft'
      | 'texture'
      | 'frame'
      | 'displayOriginX'
      | 'displayOriginY'
      | 'scrollFactorX'
      | 'scrollFactorY'
      | 'getWorldTransformMatrix'
    >
  > & { list?: AnyObject[]; text?: unknown };

export interface ShownObject {
  object: AnyObject;
  scene: Phaser.Scene;
  camera: Camera;
}

export interface VisibleText {
  text: string;
  bounds: Rect;
  object: GameObject | Element;
}

export function game(): Phaser.Game {
  const found = currentGame();
  if (!found) throw new Error('The page has made no game');
  return found;
}

const allScenes = () => currentGame()?.scene.scenes ?? [];

export const runningScenes = () => allScenes().filter(({ sys }) => sys.settings.status === SCENE_STATUS.running);

/** Scenes that are drawn, bottom first: those that load, run or are paused. */
export const visibleScenes = () =>
  allScenes().filter(
    ({ sys: { settings } }) =>
      settings.visible && settings.status >= SCENE_STATUS.loading && settings.status <= SCENE_STATUS.paused,
  );

export const childrenOf = (object: AnyObject): AnyObject[] | undefined =>
  Array.isArray(object.list) ? object.list : undefined;

const isDrawn = (object: AnyObject) =>
  object.visible !== false && object.alpha !== 0 && object.scaleX !== 0 && object.scaleY !== 0;

/** Every object that some camera draws, on screen or off it, bottom first. Containers come before their children. */
export function shownObjects(): ShownObject[] {
  const shown: ShownObject[] = [];
  for (const scene of visibleScenes()) {
    const cameras = scene.sys.cameras.cameras.filter((camera) => camera.visible && camera.alpha > 0);
    const visit = (objects: AnyObject[], ignoredBy: number) => {
      for (const object of objects) {
        if (!isDrawn(object)) continue;
        const filter = ignoredBy | object.cameraFilter;
        const camera = filter ? cameras.find(({ id }) => !(filter & id)) : cameras[0];
        if (!camera) continue;
        shown.push({ object, scene, camera });
        const children = childrenOf(object);
        if (children) visit(children, filter);
      }
    };
    visit(scene.sys.displayList.list as AnyObject[], 0);
  }
  return shown;
}

/** Kept until the next `await`, as one look at a screen asks for it once for each object. */
let knownCanvasRect: Rect | undefined;

export function canvasRect(): Rect {
  if (knownCanvasRect) return knownCanvasRect;
  const { x, y, width, height } = currentGame()?.canvas?.getBoundingClientRect() ?? new DOMRect();
  void Promise.resolve().then(() => (knownCanvasRect = undefined));
  return (knownCanvasRect = { x, y, width, height });
}

export const contains = (rect: Rect, { x, y }: Point) =>
  x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;

export function intersection(a: Rect, b: Rect): Rect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export const middleOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

function enclose(points: Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

const cornersOf = ({ x, y, width, height }: Rect): Point[] => [
  { x, y },
  { x: x + width, y },
  { x, y: y + height },
  { x: x + width, y: y + height },
];

let scratch: Phaser.GameObjects.Components.TransformMatrix[] | undefined;

/** From a rectangle in the object's own space to page pixels. */
function project(object: AnyObject, local: Rect, canvas: Rect): Rect | undefined {
  let ignoredBy = 0;
  let [factorX, factorY] = [1, 1];
  for (let link: AnyObject | null = object; link; link = link.parentContainer) {
    ignoredBy |= link.cameraFilter;
    factorX *= link.scrollFactorX ?? 1;
    factorY *= link.scrollFactorY ?? 1;
  }
  const camera = object.scene?.sys.cameras.cameras.find(({ id, visible }) => visible && !(ignoredBy & id));
  if (!camera || !object.getWorldTransformMatrix) return undefined;
  // Given no matrices to work in, the engine makes two for each call.
  scratch ??= [object.getWorldTransformMatrix(), object.getWorldTransformMatrix()];
  const matrix = object.getWorldTransformMatrix(scratch[0], scratch[1]);

  const { width, height } = game().scale.baseSize;
  const pivotX = camera.width * camera.originX;
  const pivotY = camera.height * camera.originY;
  const { rotation } = camera as Camera & { rotation: number };
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  return enclose(
    cornersOf(local).map(({ x, y }) => {
      const viewX = (matrix.getX(x, y) - camera.scrollX * factorX - pivotX) * (camera.zoomX ?? camera.zoom);
      const viewY = (matrix.getY(x, y) - camera.scrollY * factorY - pivotY) * (camera.zoomY ?? camera.zoom);
      return {
        x: canvas.x + ((camera.x + pivotX + viewX * cos - viewY * sin) * canvas.width) / width,
        y: canvas.y + ((camera.y + pivotY + viewX * sin + viewY * cos) * canvas.height) / height,
      };
    }),
  );
}

const fromOrigin = (object: AnyObject, { x, y, width, height }: Rect): Rect => ({
  x: x - (object.displayOriginX ?? 0),
  y: y - (object.displayOriginY ?? 0),
  width,
  height,
});

/** In page pixels. A container with no size of its own is as large as its children. */
export function boundsOf(target: object, canvas = canvasRect()): Rect | undefined {
  const object = target as AnyObject;
  const { width = 0, height = 0 } = object;
  if (width && height) {
    // A bitmap text's size already includes its scale.
    const [scaleX, scaleY] = object.type.endsWith('BitmapText') ? [object.scaleX ?? 1, object.scaleY ?? 1] : [1, 1];
    return project(object, fromOrigin(object, { x: 0, y: 0, width: width / scaleX, height: height / scaleY }), canvas);
  }
  const parts = childrenOf(object)?.flatMap((child) => (isDrawn(child) && boundsOf(child, canvas)) || []);
  return parts?.length ? enclose(parts.flatMap(cornersOf)) : undefined;
}

type HitArea = Partial<
  Rect & { radius: number; points: Point[]; type: number } & Record<`${'x' | 'y'}${1 | 2 | 3}`, number>
>;
const ELLIPSE = 1;

function areaRect(area: HitArea): Rect | undefined {
  const { x = 0, y = 0, radius, points, width, height, x1, y1 = 0, x2 = 0, y2 = 0, x3 = 0, y3 = 0 } = area;
  if (radius !== undefined) return { x: x - radius, y: y - radius, width: radius * 2, height: radius * 2 };
  if (points) return enclose(points);
  if (x1 !== undefined)
    return enclose([
      { x: x1, y: y1 },
      { x: x2, y: y2 },
      { x: x3, y: y3 },
    ]);
  if (width === undefined || height === undefined) return undefined;
  return area.type === ELLIPSE ? { x: x - width / 2, y: y - height / 2, width, height } : { x, y, width, height };
}

/** Where the object takes input, in page pixels. */
export function hitBoundsOf(target: object, canvas = canvasRect()): Rect | undefined {
  const object = target as AnyObject;
  const area = object.input?.hitArea && areaRect(object.input.hitArea as HitArea);
  return area ? project(object, fromOrigin(object, area), canvas) : boundsOf(object, canvas);
}

export function centreOf(object: object): Point | undefined {
  const bounds = hitBoundsOf(object);
  return bounds && middleOf(bounds);
}

/** The objects of a scene that have been made interactive. */
export const interactiveIn = (scene: Phaser.Scene) =>
  (Reflect.get(scene.sys.input ?? {}, '_list') ?? []) as AnyObject[];

/** What a click here would reach, by the engine's own hit test: a game object, or an element over the canvas. */
export function topAt(point: Point): GameObject | Element | undefined {
  const found = elementAt(point);
  const element = found === document.documentElement ? undefined : found;
  const { canvas, input, scale } = currentGame() ?? {};
  if (!input || !scale || element !== canvas) return element;

  const pointer = {
    x: scale.transformX(point.x + scrollX),
    y: scale.transformY(point.y + scrollY),
  } as Phaser.Input.Pointer;
  for (const scene of runningScenes().toReversed()) {
    if (!scene.sys.input?.isActive()) continue;
    for (const camera of scene.sys.cameras.getCamerasBelowPointer(pointer)) {
      const hits = input.hitTest(pointer, interactiveIn(scene), camera, []) as GameObject[];
      if (hits.length > 1) catchUpRenderOrder(scene, hits);
      const order = (object: GameObject) => Math.max(camera.renderList?.indexOf(object) ?? 0, 0);
      const [top] = hits.toSorted((a, b) => order(b) - order(a));
      if (top) return top;
    }
  }
  return undefined;
}

export const textOf = (object: AnyObject) =>
  typeof object.text === 'string' && object.type.endsWith('Text') ? object.text : undefined;

export const isElementShown = (element: Element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** Text that the page shows outside the canvas. */
export function domTexts(): VisibleText[] {
  const texts: VisibleText[] = [];
  const walker = document.createTreeWalker(document.body ?? document, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [text, element] = [node.nodeValue?.trim(), node.parentElement];
    if (!text || !element || !isElementShown(element)) continue;
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width > 1 && height > 1) texts.push({ text, object: element, bounds: { x, y, width, height } });
  }
  return texts;
}

/** Text that is at least partly on screen, in the canvas or in the page. */
export function visibleTexts(shown = shownObjects()): VisibleText[] {
  const canvas = canvasRect();
  const texts: VisibleText[] = [];
  for (const { object } of shown) {
    const text = textOf(object);
    const bounds = text?.trim() && boundsOf(object, canvas);
    if (text && bounds && intersection(bounds, canvas)) texts.push({ text, bounds, object });
  }
  return [...texts, ...domTexts()];
}

/** How a finding names an object: by what its author, or a player, would call it. */
export function describeObject(object: AnyObject): string {
  const text = textOf(object) ?? childrenOf(object)?.map(textOf).find(Boolean);
  const textureKey = text === undefined && !/^__|^[\da-f-]{36}$/.test(object.texture?.key ?? '') && object.texture?.key;
  const name = object.name || text?.trim().split('\n')[0]?.slice(0, 40) || textureKey;
  return name ? `${object.type} "${name}"` : object.type;
}
