import { advanceFrames, type Withheld, withhold } from '../driver.js';
import { shownObjects } from '../observe.js';
import { digest } from '../watch/digest.js';
import type { StepRecord } from './explore.js';
import { perform } from './step.js';

export interface TwinOptions {
  steps: StepRecord[];
  /** Input is withheld on this screen and repeated on all others. */
  screen: string;
  withheld: Withheld;
}

/** `look` is a difference of colour, size or frame alone, which a hover could have made. */
export type Difference = 'meaning' | 'look' | 'none';

/** How long a difference of look is given to become one of meaning. */
const PATIENCE_STEPS = 40;

/** Repeats a play in step with it. Until input has had an effect the two are the same, so one twin covers every visit. */
export async function twin({ steps, screen, withheld }: TwinOptions): Promise<Difference> {
  let lookDiffersAt: number | undefined;
  for (const [index, record] of steps.entries()) {
    withhold(record.screen === screen ? withheld : 'nothing');
    await (record.step.kind === 'picture' ? advanceFrames(1) : perform(record.step));
    const seen = digest(shownObjects());
    if (seen.meaning !== record.meaning) return 'meaning';
    if (seen.look !== record.look) lookDiffersAt ??= index;
    if (lookDiffersAt !== undefined && (withheld === 'presses' || index - lookDiffersAt > PATIENCE_STEPS)) break;
  }
  return lookDiffersAt === undefined ? 'none' : 'look';
}
