import { wrap } from './patch.js';

let wasRefused = false;

/** The browser has failed to give a WebGL context, which is no fault of the game's. */
export const lacksWebGl = () => wasRefused;

/** As its script loads, the engine makes a context only to learn that it can, and that costs a tenth of a boot. */
const isFeatureTest = ({ width, height }: HTMLCanvasElement) =>
  width === 1 && height === 1 && !!document.currentScript?.getAttribute('src')?.includes('engine/phaser-');

export function installContexts(): void {
  wrap(
    HTMLCanvasElement.prototype,
    'getContext',
    (original) =>
      function (type, options) {
        if (type === 'webgl' && isFeatureTest(this)) return {};
        // In software, multisampling doubles the cost of a picture. It only smooths the edges of shapes.
        const context = original.call(this, type, type.includes('webgl') ? { ...options, antialias: false } : options);
        // What the game did to its own canvas may be the cause, so a new one is asked too.
        if (!context && type === 'webgl') wasRefused = !original.call(document.createElement('canvas'), type);
        return context;
      },
  );
}
