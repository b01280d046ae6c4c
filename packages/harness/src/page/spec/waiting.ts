import { advance, now } from '../driver.js';
import { findProbe, liveState } from './state.js';

/** Play begins frame by frame, so that what only frames do has its chance. */
const FRAMED_MS = 6000;
const SLICE_MS = 250;

const snapshot = () => JSON.stringify(liveState());

/** Lets time pass in the live game: by frames at first, and then by stepping its rules, which costs next to nothing. */
export class Waiter {
  skippedMs = 0;
  private readonly startMs = now();
  private framesMoveState = false;
  private stepsMoveState = false;

  constructor(private readonly maySkip: boolean) {}

  /** The screen may be left behind the rules, until the next frame. */
  async wait(ms: number, isOver: () => boolean = () => false): Promise<void> {
    for (let left = ms; left > 0 && !isOver(); left -= SLICE_MS) {
      if (!this.skip(Math.min(left, SLICE_MS))) await this.playFrames(Math.min(left, SLICE_MS));
    }
  }

  /** Gives the game the rest of the time that a person would have taken over an action. */
  async keepPace(ms: number): Promise<void> {
    const isOpening = now() - this.startMs < FRAMED_MS;
    if (ms > 0 && !this.skip(Math.round(ms)) && isOpening) await this.playFrames(ms);
  }

  private async playFrames(ms: number): Promise<void> {
    const before = this.framesMoveState ? undefined : snapshot();
    await advance(ms);
    this.framesMoveState ||= before !== snapshot();
  }

  /** Stepping stands for frames only in a game whose frames have been seen to move its rules, and whose steps do too. */
  private skip(ms: number): boolean {
    const probe = findProbe();
    if (!this.maySkip || now() - this.startMs < FRAMED_MS || !this.framesMoveState || !probe?.step) return false;
    if (!this.stepsMoveState && this.skippedMs >= FRAMED_MS) return false;
    const before = this.stepsMoveState ? undefined : snapshot();
    probe.step(ms);
    this.skippedMs += ms;
    this.stepsMoveState ||= before !== snapshot();
    return true;
  }
}
