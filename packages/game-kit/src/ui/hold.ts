import { app } from '../app/app.js';
import type { Control } from './control.js';
import { animate, now } from './view.js';

const RENEW_MS = 80;
/** A tap that begins and ends within one frame still lasts for some ticks. */
const LEAST_MS = 50;

/** Keeps a control's action going while a key or any finger is on it, so that two thumbs can hold two at once. */
export class Hold {
  private nowMs = 0;
  private held?: { sinceMs: number; renewedMs: number };

  constructor(private readonly control: Control) {
    animate(control.zone, (elapsedMs) => this.follow(elapsedMs));
  }

  begin(): void {
    // Let go and pressed again between two frames is still two presses.
    if (this.held) this.end();
    this.held = { sinceMs: this.nowMs, renewedMs: this.nowMs };
    this.control.showPressed(true);
    this.perform('action');
  }

  private end(): void {
    this.held = undefined;
    this.control.showPressed(false);
    this.perform('release');
  }

  private perform(which: 'action' | 'release'): void {
    const intent = now(this.control.options[which]);
    if (intent) app.game.perform(intent);
  }

  private follow(nowMs: number): void {
    this.nowMs = nowMs;
    const { held } = this;
    const isDown = app.screen.controls.isHeld(this.control);
    if (!held) {
      if (isDown) this.begin();
    } else if (!isDown) {
      if (nowMs - held.sinceMs >= LEAST_MS) this.end();
    } else if (nowMs - held.renewedMs >= RENEW_MS) {
      held.renewedMs = nowMs;
      this.perform('action');
    }
  }
}
