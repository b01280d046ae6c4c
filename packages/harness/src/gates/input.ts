import type { Finding } from '@ninegate/contracts';
import type { Exploration, ScreenRecord, StepRecord } from '../page/explorer/explore.js';
import { isBesidePlay, isMenuScene, isSurelyMenuScene } from '../page/explorer/wording.js';
import { isPlayOn, responds, type Trial } from './twins.js';

/** With fewer inputs than this, a screen that did not respond has not had a fair trial. */
const FAIR_TRIAL = 25;
/** A screen worded like a menu is taken for play when it holds the player for this share of the time. */
const LONG_STAY = 0.4;
const MAX_SCREENS = 3;
/** For a game whose only round is over before it has had a fair trial. */
const RETRIALS = { count: 5, durationMs: 20_000, leastInputs: 6 };
/** A later round whose text has not changed in this many steps is worth a twin of its own. */
const QUIET_STEPS = 60;
/** A twin that must first repeat no more than this many steps costs little more than its boot. */
const CHEAP_STEPS = 40;

export type InputResult = { kind: 'judged'; findings: Finding[] } | { kind: 'unknown'; reason: string };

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

/** The round from which a restart may have left the game dead, if that is likely or costs little to find out. */
function doubtfulRound({ steps }: Exploration, screen: ScreenRecord): number | undefined {
  const onScreen = steps.filter((step) => step.screen === screen.id);
  const [first = [], ...later] = [...new Set(onScreen.map(({ round }) => round))].map((round) =>
    onScreen.filter((step) => step.round === round),
  );
  const variety = (round: StepRecord[]) => new Set(round.map(({ words }) => words)).size;
  const quiet = later.find((round) => round.length >= QUIET_STEPS && variety(round) === 1);
  if (quiet && variety(first) > 2) return quiet[0]?.round;

  // One dead round may be an ending in words that are not known here.
  const [second] = later.flat();
  if (!second || later.length < 2 || later.flat().filter(isPlayOn(screen)).length < QUIET_STEPS) return undefined;
  const areCutShort = later.every((round) => round.length * 5 < first.length);
  return areCutShort || steps.indexOf(second) <= CHEAP_STEPS ? second.round : undefined;
}

/** Plays new games until a screen has had a fair trial. Undefined if it responds; otherwise the inputs that it ignored. */
async function inputsIgnored(trial: Trial, screen: ScreenRecord): Promise<number | undefined> {
  const { stage } = trial;
  let { inputs } = screen;
  for (let seed = trial.seed + 1; seed <= trial.seed + RETRIALS.count && inputs < FAIR_TRIAL; seed++) {
    await stage.open({ label: 'a new game', seed });
    const options = { seed, durationMs: RETRIALS.durationMs, isFirst: false, leavesDeadEnds: true };
    const { value: exploration } = await stage.attempt('explore', options);
    const again = exploration?.screens.find(({ id }) => id === screen.id);
    if (!exploration || !again) continue;
    if (await responds({ ...trial, seed, exploration }, again)) return undefined;
    inputs += again.inputs;
  }
  return inputs;
}

export async function judgeInput(trial: Trial, hasPlayedOut: boolean): Promise<InputResult> {
  const candidates = playScreens(trial.exploration);
  const [likeliest] = candidates;
  const untried: InputResult = { kind: 'unknown', reason: 'Play ended before enough input had been tried.' };
  if (!likeliest) return untried;

  const unreached = unreachedPlay(trial.exploration);
  const isPlainlyMenu = likeliest.mood === 'title' || likeliest.scenes.some(isSurelyMenuScene);
  if (
    likeliest.inputs >= FAIR_TRIAL &&
    unreached.length > 0 &&
    (isPlainlyMenu || !(await responds(trial, likeliest, { needsMeaning: true })))
  ) {
    const message = `No input leads from "${likeliest.id}" into play: scene "${unreached.join('", "')}" never began.`;
    return failure(trial, likeliest, 'cannot-start', message);
  }
  for (const screen of candidates) {
    // A game that answers in its later rounds needs no twin of its first.
    const fromRound = doubtfulRound(trial.exploration, screen);
    if (await responds(trial, screen, { fromRound })) return { kind: 'judged', findings: [] };
    if (fromRound === undefined || !(await responds(trial, screen))) continue;
    const message = `Input works on "${screen.id}" in the first round, and does nothing once the game has begun again.`;
    return failure(trial, screen, 'dead-after-restart', message, HINTS.stale);
  }
  if (likeliest.inputs < FAIR_TRIAL && !hasPlayedOut) return untried;

  const inputs = await inputsIgnored(trial, likeliest);
  if (inputs === undefined) return { kind: 'judged', findings: [] };
  if (inputs < RETRIALS.leastInputs) return untried;
  const message = `Input does nothing on "${likeliest.id}": after ${inputs} inputs the game is just as it is in a run with none.`;
  return failure(trial, likeliest, 'no-effect', message);
}
