import type Phaser from 'phaser';
import { wrap } from './patch.js';

type Texture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

/** Enough that the textures of destroyed texts are not swept often. */
const SWEEP_AT = 1000;

const deferred = new Map<Texture, () => unknown>();
let sweepAt = SWEEP_AT;

/** A text is painted and uploaded each time that it changes. Only its last state before a real draw can be seen. */
export function deferUploads(renderer: Phaser.Renderer.WebGL.WebGLRenderer, isDrawing: () => boolean): void {
  wrap(renderer, 'canvasToTexture', (original) => (...args) => {
    const [, texture] = args;
    const upload = () => original.apply(renderer, args);
    if (!texture?.webGLTexture) return upload();
    deferred.delete(texture);
    if (isDrawing()) return upload();
    if (deferred.set(texture, upload).size > sweepAt) {
      for (const each of deferred.keys()) if (!each.webGLTexture) deferred.delete(each);
      sweepAt = deferred.size + SWEEP_AT;
    }
    return texture;
  });
}

export function flushUploads(): void {
  for (const [texture, upload] of deferred) if (texture.webGLTexture) upload();
  deferred.clear();
}
