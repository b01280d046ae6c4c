import { advance, advanceFrames } from '../driver.js';
import { findProbe, liveState } from './state.js';

/** Waits are played frame by frame until this much has been, so that what only frames do has its chance. */
const FRAMED_WAIT_MS = 8000;
const SLICE_MS = 250;

const snapshot = () => JSON.stringify(liveState());

/** Lets time pass in the live game: by frames at first, and then by stepping its rules, which costs next to nothing. */
export class Waiter {
  skippedMs = 0;
  private framedMs = 0;
  private framesMoveState = false;
  private stepsMoveState: boolean | undefined;

  constructor(private readonly maySkip: boolean) {}

  async wait(ms: number, isOver: () => boolean = () => false): Promise<void> {
    const skippedBefore = this.skippedMs;
    for (let left = ms; left > 0 && !isOver(); left -= SLICE_MS) {
      const sliceMs = Math.min(left, SLICE_MS);
      if (this.skip(sliceMs)) continue;
      const before = this.framesMoveState ? undefined : snapshot();
      await advance(sliceMs);
      this.framedMs += sliceMs;
      this.framesMoveState ||= before !== snapshot();
    }
    if (this.skippedMs > skippedBefore) await advanceFrames(2);
  }

  /** Gives the rules the time that a person would have taken over an action, where that needs no frames. */
  keepPace(ms: number): void {
    if (ms > 0) this.skip(Math.round(ms));
  }

  /** Stepping stands for frames only in a game whose frames have been seen to move its rules, and whose steps do too. */
  private skip(ms: number): boolean {
    const probe = findProbe();
    if (!this.maySkip || this.framedMs < FRAMED_WAIT_MS || !this.framesMoveState || !probe?.step) return false;
    if (this.stepsMoveState === false) return false;
    const before = this.stepsMoveState ? undefined : snapshot();
    probe.step(ms);
    this.skippedMs += ms;
    if (before !== undefined && before !== snapshot()) this.stepsMoveState = true;
    else if (before !== undefined && this.skippedMs >= FRAMED_WAIT_MS) this.stepsMoveState = false;
    return true;
  }
}
