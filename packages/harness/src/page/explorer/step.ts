import { withRightButton } from '../dom-events.js';
import { advance, drag, hover, now, pressKeys, tap, watching, wheel } from '../driver.js';
import { Hasher } from '../hash.js';
import { type ShownObject, shownObjects } from '../observe.js';
import { type Picture, takePicture } from '../picture.js';
import type { Point } from '../protocol.js';
import { type Digest, hashShown } from '../watch/digest.js';

export type Input =
  | { kind: 'tap'; at: Point; label?: string; holdMs?: number; real?: boolean; twice?: boolean }
  | { kind: 'drag'; at: Point; to: Point; label?: string }
  | { kind: 'tap both'; at: Point; to: Point }
  | { kind: 'hover' | 'right-click'; at: Point }
  | { kind: 'wheel'; at: Point; deltaY: number }
  | { kind: 'keys'; names: string[]; holdMs: number; drumming?: string }
  | { kind: 'type'; at?: Point; names: string[] };

/** One move of the explorer, as data, so that a twin run can repeat it frame for frame. */
export type Step = (Input & { restMs: number }) | { kind: 'wait'; ms: number } | { kind: 'picture' };

async function give(input: Input): Promise<void> {
  switch (input.kind) {
    case 'tap':
      if (input.twice) await tap(input.at, input.label);
      return tap(input.at, input.label, input);
    case 'tap both':
      await tap(input.at);
      return tap(input.to);
    case 'drag':
      return drag(input.at, input.to, input.label);
    case 'hover':
      return hover(input.at);
    case 'right-click':
      return withRightButton(() => tap(input.at, 'with the right button'));
    case 'wheel':
      return wheel(input.at, input.deltaY);
    case 'keys':
      return pressKeys(input.names, input.holdMs, input.drumming);
    case 'type':
      if (input.at) await tap(input.at, 'the text field');
      for (const name of input.names) await pressKeys([name]);
  }
}

export interface Outcome extends Digest {
  shown: ShownObject[];
  /** The press changed what is on show with no time passing, which needs no twin to prove. */
  isAnswered: boolean;
  picture?: Picture;
}

function meaningNow(): number {
  const meaning = new Hasher();
  hashShown(shownObjects(), meaning, new Hasher());
  return meaning.value;
}

/** A watched step is also seen before each release, as a piece that is dragged may be back in place by its end. */
export async function perform(step: Step, isWatched: boolean): Promise<Outcome> {
  const [meaning, look] = [new Hasher(), new Hasher()];
  const picture = step.kind === 'picture' ? await takePicture() : undefined;
  let isAnswered = false;
  if (step.kind === 'wait') await advance(step.ms);
  else if (step.kind !== 'picture') {
    const watch = () => isWatched && hashShown(shownObjects(), meaning, look);
    const [beganMs, before] = [now(), isWatched && meaningNow()];
    const pressed = () => (isAnswered ||= isWatched && now() === beganMs && meaningNow() !== before);
    await watching({ pressed, releasing: watch }, () => give(step));
    watch();
    await advance(step.restMs);
  }
  const shown = shownObjects();
  hashShown(shown, meaning, look);
  return { meaning: meaning.value, look: look.value, isAnswered, shown, picture };
}
