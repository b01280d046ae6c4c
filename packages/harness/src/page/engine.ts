import type Phaser from 'phaser';
import { LANDSCAPE, PORTRAIT, type Size } from './protocol.js';
import { settings } from './settings.js';

/** What the engine has at run time and its types leave out. A scene may rename `input`; `sys.input` stays. */
declare global {
  namespace Phaser {
    interface Game {
      pendingDestroy: boolean;
    }
    namespace Scenes {
      interface Systems {
        input?: Phaser.Input.InputPlugin;
        load?: Phaser.Loader.LoaderPlugin;
      }
    }
  }
}

export const SCENE_STATUS = { loading: 3, running: 5, paused: 6, sleeping: 7 } as const;
const SCALE_NONE = 0;
/** Room for a page's margins and heading around a canvas that does not scale. */
const PAGE_MARGIN: Size = { width: 40, height: 120 };

let current: Phaser.Game | undefined;
let neededViewport: Size | undefined;
const hooks: ((game: Phaser.Game) => void)[] = [];

export const currentGame = () => current;

/** The window that the game is made for, when this page is not it. The game has then been kept from booting. */
export const viewportNeeded = () => neededViewport;

/** Runs when a game has built its managers and has not yet booted. */
export const onGame = (hook: (game: Phaser.Game) => void) => void hooks.push(hook);

function viewportFor({ width, height, scaleMode }: Phaser.Core.Config): Size | undefined {
  if (document.querySelector('meta[name=screen-orientation][content=portrait]')) return PORTRAIT;
  if (typeof width !== 'number' || typeof height !== 'number') return undefined;
  if (scaleMode !== SCALE_NONE) return height > width ? PORTRAIT : undefined;
  const followsWindow = width === innerWidth || height === innerHeight;
  if (followsWindow || (width <= innerWidth && height + PAGE_MARGIN.height <= innerHeight)) return undefined;
  const base = height > width ? PORTRAIT : LANDSCAPE;
  return {
    width: Math.min(4096, Math.max(base.width, Math.ceil(width) + PAGE_MARGIN.width)),
    height: Math.min(4096, Math.max(base.height, Math.ceil(height) + PAGE_MARGIN.height)),
  };
}

function adopt(game: Phaser.Game): void {
  neededViewport = !current && settings.mayResize ? viewportFor(game.config) : undefined;
  if (neededViewport) {
    Object.assign(game, { boot() {} });
    return;
  }
  current = game;
  for (const hook of hooks) hook(game);
}

/**
 * A bundled engine has no global to find. Every version of `Phaser.Game` assigns `removeCanvas` near the end of its
 * constructor, and an inherited setter sees that.
 */
export function installEngineTrap(): void {
  Object.defineProperty(Object.prototype, 'removeCanvas', {
    configurable: true,
    set(this: object, value: unknown) {
      Object.defineProperty(this, 'removeCanvas', { value, writable: true, enumerable: true, configurable: true });
      if ('scene' in this && 'loop' in this) adopt(this as Phaser.Game);
    },
  });
}
