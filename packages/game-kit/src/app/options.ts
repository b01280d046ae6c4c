import type Phaser from 'phaser';
import type { Game } from '../core/game.js';
import type { Untyped } from '../core/rules.js';
import type { Language, Words } from '../core/words.js';
import type { Assets } from '../look/art.js';
import type { Theme } from '../look/themes.js';
import type { Mood } from '../sound/moods.js';
import type { Child, Live } from '../ui/view.js';

export interface Ending {
  title?: Live<Words>;
  text?: Live<Words>;
  art?: Live<string>;
}

/** What the player sees and hears when the rules send an event, by the event's or action's name. */
export type Reactions = Record<string, (data: Untyped) => void>;

export interface GameOptions {
  game: Game<Untyped, Untyped>;
  /** `id` names the save. The game starts in `language`, or else in the browser's. */
  meta: { id: string; title: Words; language?: Language };
  assets: Assets;
  theme: Theme;
  /** Offers the player both languages. It does by default if the title has both. */
  bilingual?: boolean;
  /** `portrait` keeps the phone layout in a wide window. */
  orientation?: 'any' | 'portrait';
  /** Art to fill the window, in place of the theme's landscape. */
  backdrop?: Live<string | undefined>;
  /** The theme's mood unless set. */
  music?: Live<Mood>;
  /** The first art is the hero, which also speaks the tutorial; up to six more surround it. */
  title: { tagline?: Words; art: readonly string[] };
  /** How to play, shown in the menu. */
  help?: Words;
  play: () => Child;
  result?: { won?: Ending; lost?: Ending; summary?: () => readonly Child[] };
  reactions?: Reactions;
  /** For a stage that uses Phaser's physics. */
  physics?: Phaser.Types.Core.PhysicsConfig;
}
