import type { Condition, Json } from '@ninegate/contracts';
import { now } from '../driver.js';
import { visibleTexts } from '../observe.js';
import { describeCondition, holdsIn, isOnState, type StateCondition } from './conditions.js';
import { aimAt, findControl, namedControls } from './controls.js';
import type { Fault } from './fault.js';
import { isReadable, showsWords } from './readable.js';
import { copy, equal, findProbe, list, liveState, missingPath, show, valueAt } from './state.js';
import { states } from './wording.js';

/** A counter that runs towards a rising value shows what the value was a moment ago. */
const DISPLAY_LAG_MS = 1500;

export const textsOnScreen = () =>
  list(
    visibleTexts().map(({ text }) => JSON.stringify(text.trim().slice(0, 40))),
    14,
  );
/** A numbered family is named by its first and last. */
export function controlsOnScreen(): string {
  const families = new Map<string, string[]>();
  for (const { name } of namedControls()) {
    const family = name.replaceAll(/\d+/g, '#');
    families.set(family, [...(families.get(family) ?? []), name]);
  }
  return list(
    [...families.values()].flatMap((names) => (names.length > 3 ? `${names[0]} to ${names.at(-1)}` : names)),
    30,
  );
}

/** Judges conditions against the moment at which it was made. */
export class Watch {
  readonly baseline: Json;
  private readonly textsBefore: Map<object, string>;
  private readonly recent = new Map<string, { atMs: number; value: Json | undefined }[]>();

  /** A baseline from an earlier page has no texts to compare with. */
  constructor(earlier?: Json) {
    this.baseline = earlier ?? copy(liveState());
    this.textsBefore = new Map(earlier === undefined ? visibleTexts().map(({ object, text }) => [object, text]) : []);
  }

  holds(condition: Condition): boolean {
    if ('text' in condition) return showsWords(condition.text);
    if ('noText' in condition) return !showsWords(condition.noText);
    if ('control' in condition) {
      const control = findControl(condition.control);
      return !!control?.enabled && (!!control.scroller || ['clear', 'doubtful'].includes(aimAt(control).kind));
    }
    return this.exists(condition) && holdsIn(condition, liveState(), this.baseline) && this.isShown(condition);
  }

  /** What was expected and what was seen, for a condition that does not hold. */
  explain(condition: Condition): Fault {
    const expected = `Expected ${describeCondition(condition)}`;
    if (!isOnState(condition)) {
      const seen =
        'control' in condition ? `The controls are ${controlsOnScreen()}` : `The screen shows ${textsOnScreen()}`;
      return { code: 'expectation-failed', message: `${expected}. ${seen}.` };
    }
    const state = liveState();
    if (!this.exists(condition)) {
      const { code, message, hint } = missingPath(state, condition.state);
      return { code, message, hint };
    }
    const [before, value] = [valueAt(this.baseline, condition.state), valueAt(state, condition.state)];
    if (holdsIn(condition, state, this.baseline)) {
      return {
        code: 'value-not-shown',
        message: `${condition.state} is ${show(value)}, but the player cannot read that. The screen shows ${textsOnScreen()}.`,
        hint: 'Show this value in a text or counter, and update it whenever the value changes.',
      };
    }
    const seen = equal(before, value) ? `it stayed ${show(value)}` : `it went from ${show(before)} to ${show(value)}`;
    return { code: 'expectation-failed', message: `${expected}, but ${seen}.` };
  }

  /** An inner key may come and go, but a misspelt path must not pass as "unchanged". */
  private exists({ state: path }: StateCondition): boolean {
    return !!findProbe() && valueAt(liveState(), path.split('.')[0] ?? '') !== undefined;
  }

  private isShown({ state: path, shown }: StateCondition): boolean {
    const value = valueAt(liveState(), path);
    if (!shown || (typeof value !== 'number' && typeof value !== 'string')) return true;
    const before = valueAt(this.baseline, path);
    const history = (this.recent.get(path) ?? []).filter(({ atMs }) => now() - atMs <= DISPLAY_LAG_MS);
    this.recent.set(path, [...history, { atMs: now(), value }]);
    const lately = [value, ...history.map((each) => each.value).filter((each) => !equal(each, before))];

    return visibleTexts().some((each) => {
      // A label that has not changed may hold the same number by chance: "Level 1" beside a score of 1.
      const isLive = this.textsBefore.get(each.object) !== each.text || states(each.text, before);
      return isLive && lately.some((candidate) => states(each.text, candidate)) && isReadable(each);
    });
  }
}
