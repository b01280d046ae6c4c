import type { Condition, PlaySpec, PlayStep } from '@ninegate/contracts';
import type { BotSettings } from '../page/spec/bot-play.js';
import type { StateCondition } from '../page/spec/conditions.js';

export const onState = (conditions: Condition[]) =>
  conditions.filter((each): each is StateCondition => 'state' in each);

export const reopens = (step: PlayStep) => 'reload' in step || 'awayMs' in step;

export const isInput = (step: PlayStep) =>
  !('waitMs' in step || reopens(step) || ('bot' in step && step.bot === 'idle'));

/** The state in which a route ends, as far as the spec says it without the screen. */
export function endingOf({ steps, expect }: { steps: PlayStep[]; expect: Condition[] }): StateCondition[] {
  const last = steps.findLast((step) => 'bot' in step);
  return onState([...(last ? [last.until] : []), ...expect]);
}

export function botSettings({ outcome, economy, state }: PlaySpec, seed: number): BotSettings {
  // A goal that is not followed by playing again is a milestone, after which play goes on.
  const routes = [outcome?.goal?.again && outcome.goal, outcome?.failure];
  return {
    seed,
    maximise: economy?.maximise,
    endings: routes.map((route) => (route ? endingOf(route) : [])).filter((ending) => ending.length > 0),
    reported: economy
      ? [economy.maximise, ...economy.currencies]
      : Object.keys(state)
          .filter((path) => !path.includes('*'))
          .slice(0, 4),
  };
}
