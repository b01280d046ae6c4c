import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Untyped } from '../core/rules.js';
import type { Words } from '../core/words.js';
import type { Tone } from '../look/themes.js';
import { sound } from '../sound/audio.js';
import type { Target } from './effects.js';

/** Feedback for the player. None of it blocks input or changes the state. */
export const fx = {
  sound,
  toast: (text: Words): void => app.screen.effects.toast(text),
  /** A banner, confetti and a fanfare, for a new level or an unlock. */
  celebrate: (text: Words, art?: string): void => app.screen.effects.celebrate(text, art),
  burst: (at?: Target): void => app.screen.effects.burst(at),
  float: (text: Words | number, at?: Target, tone?: Tone): void => app.screen.effects.float(text, at, tone),
  fly: (art: string, from: Target | undefined, to: Target): void => app.screen.effects.flyBetween(art, from, to),
  shake: (strength?: number): void => app.screen.effects.shake(strength),

  /** Hears one of the rules' events in a stage's scene, until that scene ends. */
  on(scene: Phaser.Scene, event: string, listener: (data: Untyped) => void): void {
    const stop = app.game.listen((heard, data) => heard === event && listener(data));
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, stop);
  },
};
