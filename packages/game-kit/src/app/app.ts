import type Phaser from 'phaser';
import type { Game } from '../core/game.js';
import type { Theme } from '../look/themes.js';
import type { Screen } from './screen.js';
import type { Session } from './session.js';

interface App {
  game: Game;
  theme: Theme;
  phaser: Phaser.Game;
  screen: Screen;
  session: Session;
  /** The window in layout units: at least 720 by 1280, or 1280 by 720. */
  width: number;
  height: number;
  /** Canvas pixels in a layout unit. */
  zoom: number;
  /** Texture pixels in a layout unit: a little above `zoom`, in steps, so that resizing reuses textures. */
  density: number;
  /** Whether views lay themselves out for a landscape window. */
  wide: boolean;
}

/** The one running game. `startGame` fills it in before any view is made. */
export const app = {} as App;
