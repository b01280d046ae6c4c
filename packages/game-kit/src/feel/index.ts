import Phaser from 'phaser';
import { app } from '../app/app.js';
import type { Untyped } from '../core/rules.js';
import type { Words } from '../core/words.js';
import { isRehearsing } from '../host/probe.js';
import type { Tone } from '../look/themes.js';
import { sound } from '../sound/audio.js';
import type { Target } from './effects.js';

/** Before the first screen, and while a bot tries rules out on a copy, there is nobody to show anything to. */
const forPlayer =
  <Args extends unknown[]>(effect: (...args: Args) => void) =>
  (...args: Args): void => {
    if (app.screen && !isRehearsing()) effect(...args);
  };

/** Feedback for the player. None of it blocks input or changes the state. */
export const fx = {
  sound: forPlayer(sound),
  toast: forPlayer((text: Words) => app.screen.effects.toast(text)),
  /** A banner, confetti and a fanfare, for a new level or an unlock. */
  celebrate: forPlayer((text: Words, art?: string) => app.screen.effects.celebrate(text, art)),
  burst: forPlayer((at?: Target) => app.screen.effects.burst(at)),
  float: forPlayer((text: Words | number, at?: Target, tone?: Tone) => app.screen.effects.float(text, at, tone)),
  fly: forPlayer((art: string, from: Target | undefined, to: Target) => app.screen.effects.flyBetween(art, from, to)),
  shake: forPlayer((strength?: number) => app.screen.effects.shake(strength)),

  /** Hears one of the rules' events in a stage's scene, until that scene ends. */
  on(scene: Phaser.Scene, event: string, listener: (data: Untyped) => void): void {
    const stop = app.game.listen((heard, data) => heard === event && listener(data));
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, stop);
  },
};
