import { advance, drag, hover, pressKeys, tap, wheel } from '../driver.js';
import { type Picture, takePicture } from '../picture.js';
import type { Point } from '../protocol.js';

/** One move of the explorer, as data, so that a twin run can repeat it frame for frame. */
export type Step =
  | { kind: 'wait'; ms: number }
  | { kind: 'tap'; at: Point; label?: string; holdMs?: number; real?: boolean; restMs: number }
  | { kind: 'drag'; at: Point; to: Point; label?: string; restMs: number }
  | { kind: 'hover'; at: Point; restMs: number }
  | { kind: 'wheel'; at: Point; deltaY: number; restMs: number }
  | { kind: 'keys'; names: string[]; holdMs: number; restMs: number }
  | { kind: 'type'; at?: Point; names: string[]; restMs: number }
  | { kind: 'picture' };

export async function perform(step: Step): Promise<Picture | undefined> {
  switch (step.kind) {
    case 'picture':
      return takePicture();
    case 'wait':
      await advance(step.ms);
      return undefined;
    case 'tap':
      await tap(step.at, step.label, step);
      break;
    case 'drag':
      await drag(step.at, step.to, step.label);
      break;
    case 'hover':
      await hover(step.at);
      break;
    case 'wheel':
      await wheel(step.at, step.deltaY);
      break;
    case 'keys':
      await pressKeys(step.names, step.holdMs);
      break;
    case 'type':
      if (step.at) await tap(step.at, 'the text field');
      for (const name of step.names) await pressKeys([name]);
  }
  await advance(step.restMs);
  return undefined;
}
