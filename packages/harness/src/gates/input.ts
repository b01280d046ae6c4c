import type { Finding } from '@ninegate/contracts';
import type { Withheld } from '../page/driver.js';
import type { Exploration, ScreenRecord, StepRecord } from '../page/explorer/explore.js';
import type { Difference } from '../page/explorer/twin.js';
import { isBesidePlay, isMenuScene } from '../page/explorer/wording.js';
import { PlayEnded } from '../play/session.js';
import type { Stage } from '../play/stage.js';
import type { SourceFinder } from './findings.js';

/** With fewer inputs than this, a screen that did not respond has not had a fair trial. */
const FAIR_TRIAL = 25;
/** A screen worded like a menu is taken for play when it holds the player for this share of the time. */
const LONG_STAY = 0.4;
const MAX_SCREENS = 3;
const PATIENCE_STEPS = 40;
/** A later round whose text has not changed in this many steps is worth a twin of its own. */
const QUIET_STEPS = 60;

export type InputResult = { kind: 'judged'; findings: Finding[] } | { kind: 'unknown'; reason: string };

interface Trial {
  stage: Stage;
  seed: number;
  exploration: Exploration;
  source: SourceFinder;
}

type Selection = (step: StepRecord) => boolean;

async function runTwin(
  { stage, seed, exploration }: Trial,
  selects: Selection,
  what: Withheld,
  patience: number,
): Promise<Difference> {
  const steps = exploration.steps
    .slice(0, exploration.steps.findLastIndex(selects) + 1)
    .map((step) => ({ ...step, withheld: selects(step) ? what : 'nothing' }));
  await stage.open({ label: 'a run with input left out', seed });
  const { value, ending } = await stage.attempt('twin', { steps, patience });
  if (ending === 'left') throw new PlayEnded('The twin run was cut short.');
  // A twin that crashes where the play went on has differed from it.
  return value ?? 'meaning';
}

/** Whether the play differs from a twin that leaves out the selected inputs, by more than hovering explains. */
async function responds(trial: Trial, screen: ScreenRecord, selects: Selection = () => true): Promise<boolean> {
  const isPlay: Selection = (step) => step.screen === screen.id && !isBesidePlay(step.label) && selects(step);
  // A start button that only lights up has not started anything.
  const needsMeaning = screen.mood === 'title' && trial.exploration.screens.every(({ isMenu }) => isMenu);
  const difference = await runTwin(trial, isPlay, 'everything', needsMeaning ? Infinity : PATIENCE_STEPS);
  if (difference !== 'look' || needsMeaning) return difference === 'meaning';
  return (await runTwin(trial, isPlay, 'presses', 0)) !== 'none';
}

function tell(records: StepRecord[]): string[] {
  const lines = records.flatMap(({ step }) => {
    if (step.kind === 'keys') return step.names.map((name) => `press ${name}`);
    return step.kind === 'tap' || step.kind === 'drag' ? [`${step.kind} ${step.label ?? 'the canvas'}`] : [];
  });
  return [...new Set(lines)];
}

const HINTS = {
  obstacle: 'Make each control interactive, on screen and uppermost.',
  dead: 'Check that each control has a listener or is read in update(), that its handler changes what is shown, and that no flag blocks it.',
  stale:
    'A restart runs init() and create() again, but not the constructor or field initialisers. Reset every flag and counter in create().',
};

function failure(
  { exploration: { steps }, source }: Trial,
  screen: ScreenRecord,
  code: string,
  message: string,
  hint?: string,
): InputResult {
  const [obstacle] = screen.obstacles;
  const wayIn = steps.slice(
    0,
    steps.findIndex((step) => step.screen === screen.id),
  );
  const tried = tell(steps.filter((step) => step.screen === screen.id && !isBesidePlay(step.label)));
  const finding: Finding = {
    code,
    message: [message, ...screen.obstacles.map(({ text }) => text)].join(' '),
    ...(source.locate(obstacle?.stack) ?? source.findScene(screen.scenes[0] ?? '')),
    hint: hint ?? (obstacle ? HINTS.obstacle : HINTS.dead),
    replay: [...tell(wayIn).slice(-3), `on "${screen.id}", try each of: ${tried.slice(0, 8).join('; ')}`],
  };
  return { kind: 'judged', findings: [finding] };
}

/** The screens that may be play itself, likeliest first. */
function playScreens({ screens }: Exploration): ScreenRecord[] {
  const totalMs = screens.reduce((sum, { ms }) => sum + ms, 0);
  const tried = screens.filter(({ inputs, scenes }) => inputs > 0 && scenes.length > 0).toSorted((a, b) => b.ms - a.ms);
  const plain = tried.filter(({ isMenu }) => !isMenu);
  const worded = tried.filter(({ isMenu, isHalted, ms }) => isMenu && !isHalted && ms > totalMs * LONG_STAY);
  // Next to a screen that is plainly play and was tried well, a long stay on a menu is only a long stay.
  const isPlainEnough = plain.some(({ inputs, ms }) => inputs >= FAIR_TRIAL && ms > (worded[0]?.ms ?? 0) / 4);
  const candidates = isPlainEnough ? plain : [...plain, ...worded];
  return (candidates.length > 0 ? candidates : tried).slice(0, MAX_SCREENS);
}

/** The scenes that look like play, when the player reached nothing but menus. */
function unreachedPlay({ scenes, sceneStarts, screens }: Exploration): string[] {
  const sawOnlyMenus = screens.every((screen) => screen.isMenu && screen.scenes.some(isMenuScene));
  const unreached = scenes.filter((key) => !isMenuScene(key) && !(key in sceneStarts));
  // A backdrop or a sound scene may run behind the menus; play itself running there is a reason to doubt.
  const companions = Object.keys(sceneStarts).filter((key) => !isMenuScene(key));
  return sawOnlyMenus && companions.every((key) => !/game|play|main|level/i.test(key)) ? unreached : [];
}

/** The last round on a screen, if it began with a restart and has shown no sign of life. */
function quietRound({ steps }: Exploration, { id }: ScreenRecord): number | undefined {
  const onScreen = steps.filter(({ screen }) => screen === id);
  const rounds = [...new Set(onScreen.map(({ round }) => round))];
  const wordsIn = (round?: number) => onScreen.filter((step) => step.round === round).map(({ words }) => words);
  const hadLife = new Set(wordsIn(rounds[0])).size > 2;
  const isQuiet = (words: number[]) => words.length >= QUIET_STEPS && new Set(words).size === 1;
  return hadLife ? rounds.slice(1).find((round) => isQuiet(wordsIn(round))) : undefined;
}

async function judgeRestart(trial: Trial, screen: ScreenRecord): Promise<InputResult> {
  const round = quietRound(trial.exploration, screen);
  if (round === undefined || (await responds(trial, screen, (step) => step.round >= round))) {
    return { kind: 'judged', findings: [] };
  }
  const message = `Input works on "${screen.id}" in the first round, and does nothing once the scene has begun again.`;
  return failure(trial, screen, 'dead-after-restart', message, HINTS.stale);
}

export async function judgeInput(trial: Trial): Promise<InputResult> {
  const candidates = playScreens(trial.exploration);
  const [likeliest] = candidates;
  const tried = likeliest && likeliest.inputs >= FAIR_TRIAL ? likeliest : undefined;

  const unreached = unreachedPlay(trial.exploration);
  if (tried && unreached.length > 0) {
    const message = `No input leads from "${tried.id}" into play: scene "${unreached.join('", "')}" never began.`;
    return failure(trial, tried, 'cannot-start', message);
  }
  for (const screen of candidates) if (await responds(trial, screen)) return judgeRestart(trial, screen);
  if (!tried) return { kind: 'unknown', reason: 'Play ended before enough input had been tried.' };
  const message = `Input does nothing on "${tried.id}": after ${tried.inputs} inputs the game is just as it is in a run with none.`;
  return failure(trial, tried, 'no-effect', message);
}
