import type Phaser from 'phaser';
import { currentGame, onGame, SCENE_STATUS } from './engine.js';
import { after, patchClassOf, wrap } from './patch.js';
import { settings } from './settings.js';

/**
 * - `skipped`: cameras follow and lists sort, but no object is visited.
 * - `muted`: the engine's whole render path runs, which orders input and can throw, but no pixel is filled.
 * - `drawn`: as for a player.
 */
export type FrameKind = 'skipped' | 'muted' | 'drawn';

/** A texture that is redrawn without end is only kept true for this many draws, and in frames that are drawn. */
const TRUE_DRAWS_PER_TEXTURE = 120;

let kind: FrameKind = 'muted';
/** False while draw calls would only make a picture that nobody looks at. */
let filling = true;
let renders = 0;
let everyFrameRenders = false;
const textureDraws = new WeakMap<object, number>();

export const renderCount = () => renders;
export const hasBeenRendered = (texture: object) => textureDraws.has(texture);

/** The game has asked for its own picture. */
function isSnapshotDue(): boolean {
  const renderer = currentGame()?.renderer as { snapshotState?: { callback?: unknown }; snapshotCallback?: unknown };
  return !!(renderer.snapshotState?.callback ?? renderer.snapshotCallback);
}

export function setFrameKind(next: FrameKind): void {
  if (settings.drawEveryFrame) kind = 'drawn';
  else if (next === 'skipped' && needsEveryRender(currentGame())) kind = 'muted';
  else kind = next;
  filling = true;
}

/** With a loop of its own pace, there is no telling which frame is the engine's last before an input. */
const needsEveryRender = (game?: Phaser.Game) =>
  everyFrameRenders || game?.loop.hasFpsLimit || game?.loop.forceSetTimeOut || game?.scene.scenes.some(pollsPointer);

/** Such a scene sorts the objects under the pointer on every frame, by the order that they were rendered in. */
const pollsPointer = (scene: Phaser.Scene) =>
  scene.sys.settings.status === SCENE_STATUS.running && (scene.sys.input?.pollRate ?? -1) >= 0;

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

  wrap(renderer, 'preRender', (original) => () => {
    if (isSnapshotDue()) kind = 'drawn';
    if (kind === 'skipped') return;
    filling = kind === 'drawn';
    original.call(renderer);
  });
  wrap(renderer, 'postRender', (original) => () => {
    if (kind === 'skipped') return;
    original.call(renderer);
    filling = true;
    renders++;
  });
}

export function controlCameras(manager: Phaser.Cameras.Scene2D.CameraManager): void {
  patchClassOf(manager as unknown as { cameras: Phaser.Cameras.Scene2D.Camera[]; render(): void }, (prototype) =>
    wrap(
      prototype,
      'render',
      (original) =>
        function (...args) {
          if (kind !== 'skipped') return original.apply(this, args);
          // A camera follows its target as part of rendering, and games read where it is.
          for (const camera of this.cameras) {
            if (camera.visible && camera.alpha > 0)
              (camera as unknown as { preRender(scale: number): void }).preRender(1);
          }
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
          const draws = (textureDraws.get(this) ?? 0) + 1;
          textureDraws.set(this, draws);
          const wasFilling = filling;
          filling = kind === 'drawn' || draws <= TRUE_DRAWS_PER_TEXTURE;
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
    after(game.textures, 'addDynamicTexture', (_self, _args, texture) => texture && keepTextureTrue(texture));
  });
}
