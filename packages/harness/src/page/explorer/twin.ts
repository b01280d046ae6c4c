import { type Withheld, withhold } from '../driver.js';
import { visibleTexts } from '../observe.js';
import { takePicture } from '../picture.js';
import type { StepRecord } from './explore.js';
import { readScreen } from './screen.js';
import { perform } from './step.js';

export interface TwinOptions {
  /** The play to repeat, and what to leave out of each step. */
  steps: (StepRecord & { withheld: Withheld })[];
  /** How many steps a difference of look is given to become one of meaning. */
  patience: number;
}

/** `look` is a difference of colour, size, frame or sound alone, which a hover could have made. */
export type Difference = 'meaning' | 'look' | 'none';

/** The screen went by itself within this step, so the step's input may have been taken by the next screen. */
export interface Overtaken {
  overtakenAt: number;
}

const ONE_FRAME = { kind: 'wait', ms: 0 } as const;

/** Repeats a play in step with it. Until input has had an effect the two are the same, so one twin covers every visit. */
export async function twin({ steps, patience }: TwinOptions): Promise<Difference | Overtaken> {
  let lookDiffersAt: number | undefined;
  for (const [index, record] of steps.entries()) {
    withhold(record.withheld);
    const seen = await perform(record.step.kind === 'picture' ? ONE_FRAME : record.step, record.isWatched);
    if (seen.meaning !== record.meaning) {
      const isOvertaken =
        record.withheld !== 'nothing' && record.hasLeft && readScreen(visibleTexts(seen.shown)).id !== record.screen;
      return isOvertaken ? { overtakenAt: index } : 'meaning';
    }
    if (seen.look !== record.look) lookDiffersAt ??= index;
    if (lookDiffersAt !== undefined && index - lookDiffersAt >= patience) break;
  }
  return lookDiffersAt === undefined ? 'none' : 'look';
}

const FILM_FRAMES = 4;

/** Repeats a play and gives a few pictures' hashes. They see what no object's fields tell: a light, a painted canvas. */
export async function film({ steps }: Pick<TwinOptions, 'steps'>): Promise<number[]> {
  const hashes: number[] = [];
  const every = Math.ceil(steps.length / FILM_FRAMES);
  for (const [index, { step, withheld }] of steps.entries()) {
    withhold(withheld);
    await perform(step.kind === 'picture' ? ONE_FRAME : step, false);
    if ((steps.length - 1 - index) % every === 0) hashes.push((await takePicture()).pixelHash);
  }
  return hashes;
}
