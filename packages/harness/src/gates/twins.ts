import { isDeepStrictEqual } from 'node:util';
import type { Withheld } from '../page/driver.js';
import type { Exploration, ScreenRecord, StepRecord } from '../page/explorer/explore.js';
import type { Difference, TwinOptions } from '../page/explorer/twin.js';
import { ENTERS_PLAY, isBesidePlay } from '../page/explorer/wording.js';
import { PlayEnded } from '../play/session.js';
import type { Stage } from '../play/stage.js';
import type { SourceFinder } from './source-finder.js';

const PATIENCE_STEPS = 40;
/** A screen with more looks than this is more than buttons that light up. */
const BUTTON_LOOKS = 12;
const FILMED_INPUTS = 40;
/** Twins that are begun again, each giving one more input that a new screen took. Past this, the game is believed. */
const MAX_OVERTAKEN = 5;

export interface Trial {
  stage: Stage;
  seed: number;
  exploration: Exploration;
  source: SourceFinder;
}

type Selection = (step: StepRecord) => boolean;

export const isPlayOn =
  ({ id }: ScreenRecord): Selection =>
  ({ screen, step, label }) =>
    screen === id && step.kind !== 'wait' && step.kind !== 'picture' && !isBesidePlay(label);

const withholding = (steps: StepRecord[], selects: Selection, what: Withheld): TwinOptions['steps'] =>
  steps.map((step) => ({ ...step, withheld: selects(step) ? what : 'nothing' }));

/** Steps whose input turns out to belong to another screen are added to `overtaken`, which `selects` must leave out. */
async function runTwin(
  { stage, seed, exploration: { steps } }: Trial,
  selects: Selection,
  overtaken: Set<StepRecord | undefined>,
  what: Withheld,
  patience: number,
): Promise<Difference> {
  for (let tries = 0; tries <= MAX_OVERTAKEN; tries++) {
    await stage.open({ label: 'a run with input left out', seed });
    const repeated = withholding(steps.slice(0, steps.findLastIndex(selects) + 1), selects, what);
    const { value, ending } = await stage.attempt('twin', { steps: repeated, patience });
    if (ending === 'left') throw new PlayEnded('The twin run was cut short.');
    // A twin that crashes where the play went on has differed from it.
    if (typeof value !== 'object') return value ?? 'meaning';
    overtaken.add(steps[value.overtakenAt]);
  }
  return 'meaning';
}

/** The last word before a game is failed, as pictures are dear. */
async function picturesDiffer(
  { stage, seed, exploration }: Trial,
  selects: Selection,
  what: Withheld,
): Promise<boolean> {
  const last = exploration.steps.filter(selects).slice(0, FILMED_INPUTS).at(-1);
  if (!last) return false;
  const steps = exploration.steps.slice(0, exploration.steps.indexOf(last) + 1);
  const film = async (withheld: Withheld) => {
    await stage.open({ label: 'a run that compares pictures', seed });
    return (await stage.attempt('film', { steps: withholding(steps, selects, withheld) })).value;
  };
  return !isDeepStrictEqual(await film('nothing'), await film(what));
}

/** A start button that only lights up has not started anything. */
function isOnlyButtons({ screens, steps }: Exploration, screen: ScreenRecord): boolean {
  const looks = new Set(steps.filter(({ isWatched }) => !isWatched).map(({ look }) => look));
  const hasStart = steps.some(({ step, label = '' }) => step.kind === 'tap' && ENTERS_PLAY.test(label));
  return screen.mood === 'title' && hasStart && screens.every(({ isMenu }) => isMenu) && looks.size <= BUTTON_LOOKS;
}

/** Whether the play differs from a twin that leaves out the inputs on a screen, by more than hovering explains. */
export async function responds(
  trial: Trial,
  screen: ScreenRecord,
  { fromRound = 0, needsMeaning = isOnlyButtons(trial.exploration, screen) } = {},
): Promise<boolean> {
  const overtaken = new Set<StepRecord | undefined>();
  const isPlay: Selection = (step) => step.round >= fromRound && !overtaken.has(step) && isPlayOn(screen)(step);
  if (trial.exploration.steps.some((step) => step.isAnswered && isPlay(step))) return true;
  const difference = await runTwin(trial, isPlay, overtaken, 'everything', needsMeaning ? Infinity : PATIENCE_STEPS);
  if (difference === 'meaning' || needsMeaning) return difference === 'meaning';
  if (difference === 'look' && (await runTwin(trial, isPlay, overtaken, 'presses', 0)) !== 'none') return true;
  return picturesDiffer(trial, isPlay, difference === 'look' ? 'presses' : 'everything');
}
