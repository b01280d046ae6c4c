import type Phaser from 'phaser';
import { now } from './clock.js';
import { currentGame, onGame } from './engine.js';
import { after, patchClassOf, wrap } from './patch.js';
import { inRenderOrder } from './render-order.js';
import { settings } from './settings.js';
import { deferUploads, flushUploads } from './uploads.js';

/**
 * - `skipped`: cameras follow and lists sort, but no object is visited.
 * - `muted`: the engine's whole render path runs, which orders input and can throw, but no pixel is filled.
 * - `drawn`: as for a player.
 */
export type FrameKind = 'skipped' | 'muted' | 'drawn';

/** A texture that is redrawn faster than this, as on every frame, is only kept true in frames that are drawn. */
const TRUE_DRAWS = { atFirst: 120, eachSecond: 4 };

let kind: FrameKind = 'muted';
/** False while draw calls would only make a picture that nobody looks at. */
let filling = true;
let renders = 0;
let everyFrameRenders = false;
const textureDraws = new WeakMap<object, { count: number; sinceMs: number }>();

export const renderCount = () => renders;
export const hasBeenRendered = (texture: object) => textureDraws.has(texture);

/** The game has asked for its own picture. */
function isSnapshotDue(): boolean {
  const renderer = currentGame()?.renderer as { snapshotState?: { callback?: unknown }; snapshotCallback?: unknown };
  return !!(renderer.snapshotState?.callback ?? renderer.snapshotCallback);
}

export function setFrameKind(next: FrameKind): void {
  if (settings.drawEveryFrame) kind = 'drawn';
  else if (next === 'skipped' && everyFrameRenders) kind = 'muted';
  else kind = next;
  filling = true;
}

/** Draws the present state, for a game whose own loop is paused or asleep. */
export function renderNow({ renderer, scene }: Phaser.Game): void {
  renderer.preRender();
  scene.render(renderer);
  renderer.postRender();
}

function mute<T extends object>(context: T, methods: string[]): void {
  for (const method of methods) {
    const original = Reflect.get(context, method) as ((...args: unknown[]) => unknown) | undefined;
    if (original) Reflect.set(context, method, (...args: unknown[]) => filling && original.apply(context, args));
  }
}

const GL_DRAWS = ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
const CANVAS_DRAWS = ['clearRect', 'fillRect', 'strokeRect', 'drawImage', 'fill', 'stroke'];

function controlRenderer(game: Phaser.Game): void {
  const renderer = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer | null;
  if (!renderer) return;
  if (renderer.gl) mute(renderer.gl, GL_DRAWS);
  else mute(game.context, CANVAS_DRAWS);
  // Phaser 4 binds what a draw needs inside these, which costs more than the rest of a muted frame.
  mute(renderer, ['drawElements', 'drawInstancedArrays']);

  // Phaser 4 has a shader for each number of textures in a batch, and in software each takes long to compile.
  game.events.once('ready', () => renderer.renderNodes?.setMaxParallelTextureUnits(1));

  deferUploads(renderer, () => kind === 'drawn');

  wrap(renderer, 'preRender', (original) => () => {
    if (isSnapshotDue()) kind = 'drawn';
    if (kind === 'skipped') return;
    filling = kind === 'drawn';
    if (filling) flushUploads();
    original.call(renderer);
  });
  wrap(renderer, 'postRender', (original) => () => {
    if (kind === 'skipped') return;
    original.call(renderer);
    filling = true;
    renders++;
  });
}

type Camera = Phaser.Cameras.Scene2D.Camera & { preRender: (scale: number) => void };
interface CameraManager {
  cameras: Camera[];
  render(...args: unknown[]): void;
}

/** Managers whose last frame was skipped, and what they would have rendered it with. */
const unrendered = new WeakMap<object, unknown[]>();

function skipCameras(prototype: CameraManager): void {
  wrap(
    prototype,
    'render',
    (original) =>
      function (...args) {
        if (kind !== 'skipped') {
          unrendered.delete(this);
          return original.apply(this, args);
        }
        unrendered.set(this, args);
        // A camera follows its target as part of rendering, and games read where it is.
        for (const camera of this.cameras) if (camera.visible && camera.alpha > 0) camera.preRender(1);
      },
  );
}

/** Input goes to the hit that was rendered last. If that frame was skipped, their order is worked out, or it is rendered. */
export function catchUpRenderOrder(scene: Phaser.Scene, hits: Phaser.GameObjects.GameObject[]): void {
  const { sys } = scene;
  const manager = sys.cameras as unknown as CameraManager;
  const args = unrendered.get(manager);
  if (!args) return;
  const order = inRenderOrder(hits, scene);
  if (order) {
    for (const camera of manager.cameras) camera.renderList = [...order];
    return;
  }
  const kindBefore = kind;
  const { renderer } = sys.game;
  // The cameras have already moved for this frame.
  const moves = manager.cameras.map((camera) => ({ camera, preRender: camera.preRender }));
  for (const { camera } of moves) camera.preRender = () => {};
  kind = 'muted';
  try {
    renderer.preRender();
    manager.render(...args);
    renderer.postRender();
  } finally {
    kind = kindBefore;
    filling = true;
    for (const { camera, preRender } of moves) camera.preRender = preRender;
  }
}

export function controlScene({ sys: { cameras, input } }: Phaser.Scene): void {
  patchClassOf(cameras as unknown as CameraManager, skipCameras);
  if (!input) return;
  patchClassOf(input, (prototype) =>
    wrap(
      prototype,
      'sortGameObjects',
      (original) =>
        function (objects, pointer) {
          if (objects.length > 1) catchUpRenderOrder(this.scene, objects);
          return original.call(this, objects, pointer);
        },
    ),
  );
}

/** What is drawn into a texture stays there, so those draws are real even inside a muted frame. */
function keepTextureTrue(texture: Phaser.Textures.DynamicTexture): void {
  patchClassOf(texture, (prototype) =>
    wrap(
      prototype,
      'render',
      (original) =>
        function () {
          if (this.commandBuffer.length === 0) return original.call(this);
          const draws = textureDraws.get(this) ?? { count: 0, sinceMs: now() };
          textureDraws.set(this, draws);
          const isAllowed = draws.count < TRUE_DRAWS.atFirst + ((now() - draws.sinceMs) / 1000) * TRUE_DRAWS.eachSecond;
          draws.count += Number(isAllowed);
          const wasFilling = filling;
          filling = kind === 'drawn' || isAllowed;
          if (filling) flushUploads();
          try {
            return original.call(this);
          } finally {
            filling = wasFilling;
          }
        },
    ),
  );
}

/** A render texture can be told to repaint itself as it is rendered, which makes rendering part of the game. */
export function noticeSelfPainting(object: Phaser.GameObjects.GameObject): void {
  if (!('setRenderMode' in object)) return;
  patchClassOf(object as Phaser.GameObjects.RenderTexture, (prototype) =>
    after(prototype, 'setRenderMode', (_self, [mode]) => (everyFrameRenders ||= mode !== 'render')),
  );
}

export function installDrawing(): void {
  onGame((game) => {
    game.events.once('boot', () => controlRenderer(game));
    // No picture shows the cursor, and each change of it makes the browser work out the page's styles again.
    Object.assign(game.input, { setCursor() {}, resetCursor() {} });
    after(game.textures, 'addDynamicTexture', (_self, _args, texture) => texture && keepTextureTrue(texture));
  });
}
