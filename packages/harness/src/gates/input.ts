import type { Finding } from '@ninegate/contracts';
import type { Withheld } from '../page/driver.js';
import type { Exploration, ScreenRecord } from '../page/explorer/explore.js';
import type { Difference } from '../page/explorer/twin.js';
import { ENDING_SCENE, MENU_SCENE } from '../page/explorer/wording.js';
import type { Stage } from '../play/stage.js';
import type { SourceFinder } from './findings.js';

/** With fewer inputs than this, a screen that did not respond has not had a fair trial. */
const FAIR_TRIAL = 25;
/** A screen worded like a menu is taken for play when it holds the player for this share of the time. */
const LONG_STAY = 0.4;
const MAX_TWINS = 3;

export type InputResult = { kind: 'judged'; findings: Finding[] } | { kind: 'unknown'; reason: string };

interface Trial {
  stage: Stage;
  seed: number;
  exploration: Exploration;
  source: SourceFinder;
}

async function runTwin({ stage, seed, exploration }: Trial, screen: string, withheld: Withheld): Promise<Difference> {
  const steps = exploration.steps.slice(0, exploration.steps.findLastIndex((step) => step.screen === screen) + 1);
  await stage.open({ label: `a run with no input on "${screen}"`, seed });
  // A twin that ends where the play went on has differed from it.
  return (await stage.attempt('twin', { steps, screen, withheld })).value ?? 'meaning';
}

async function responds(trial: Trial, { id }: ScreenRecord): Promise<boolean> {
  const difference = await runTwin(trial, id, 'everything');
  if (difference !== 'look') return difference === 'meaning';
  return (await runTwin(trial, id, 'presses')) !== 'none';
}

function describeFault(code: string, message: string, screen: ScreenRecord, { exploration, source }: Trial): Finding {
  const [obstacle] = screen.obstacles;
  const arrival = exploration.steps.findIndex((step) => step.screen === screen.id);
  const moves = exploration.steps.map(({ step }) => step);
  const tell = (steps: typeof moves) => [
    ...new Set(
      steps.flatMap((step) => {
        if (step.kind === 'keys') return step.names.map((name) => `press ${name}`);
        return step.kind === 'tap' || step.kind === 'drag' ? [`${step.kind} ${step.label ?? 'the canvas'}`] : [];
      }),
    ),
  ];
  const tried = tell(moves.filter((_, index) => exploration.steps[index]?.screen === screen.id));
  return {
    code,
    message: [message, ...screen.obstacles.map(({ text }) => text)].join(' '),
    ...(source.locate(obstacle?.stack) ?? source.findLiteral(screen.scenes[0] ?? screen.id)),
    hint: obstacle
      ? 'Make each control interactive, on screen and uppermost.'
      : 'Check that each control has a listener or is read in update(), that the handler changes what is shown, and that no flag blocks it.',
    replay: [
      ...tell(moves.slice(0, arrival)).slice(-3),
      `on "${screen.id}", try each of: ${tried.slice(0, 8).join('; ')}`,
    ],
  };
}

/** The screens that may be play itself, likeliest first. */
function playScreens({ screens }: Exploration): ScreenRecord[] {
  const totalMs = screens.reduce((sum, { ms }) => sum + ms, 0);
  const tried = screens.filter(({ inputs }) => inputs > 0).toSorted((a, b) => b.ms - a.ms);
  const plain = tried.filter(({ isMenu }) => !isMenu);
  const worded = tried.filter(({ isMenu, isHalted, ms }) => isMenu && !isHalted && ms > totalMs * LONG_STAY);
  // Next to a screen that is plainly play and was tried well, a long stay on a menu is only a long stay.
  const isPlainEnough = plain.some(({ inputs, ms }) => inputs >= FAIR_TRIAL && ms > (worded[0]?.ms ?? 0) / 4);
  const candidates = isPlainEnough ? plain : [...plain, ...worded];
  return (candidates.length > 0 ? candidates : tried).slice(0, MAX_TWINS);
}

/** The scenes that a player never got to, when all that was reached is menus. */
function unreachedPlay({ screens, scenes, sceneStarts }: Exploration): string[] {
  const onlyMenus = screens.every(({ isMenu, mood, inputs }) => (isMenu && mood !== 'ended') || inputs < 5);
  const unreached = scenes.filter((key) => !(key in sceneStarts) && !ENDING_SCENE.test(key));
  return onlyMenus ? unreached : [];
}

export async function judgeInput(trial: Trial): Promise<InputResult> {
  const candidates = playScreens(trial.exploration);
  const [likeliest] = candidates;
  const tooShort: InputResult = { kind: 'unknown', reason: 'Play ended before enough input had been tried.' };
  if (!likeliest) return tooShort;
  const isFair = likeliest.inputs >= FAIR_TRIAL;

  const unreached = unreachedPlay(trial.exploration);
  if (
    isFair &&
    unreached.some((key) => !MENU_SCENE.test(key)) &&
    trial.exploration.screens.every(({ scenes }) => scenes.every((key) => MENU_SCENE.test(key)))
  ) {
    const message = `No input leads from "${likeliest.id}" into play: scene "${unreached.join('", "')}" never began.`;
    return { kind: 'judged', findings: [describeFault('cannot-start', message, likeliest, trial)] };
  }

  for (const screen of candidates) if (await responds(trial, screen)) return { kind: 'judged', findings: [] };
  if (!isFair) return tooShort;
  const message = `Input does nothing on "${likeliest.id}": after ${likeliest.inputs} inputs the game is just as it is in a run with none.`;
  return { kind: 'judged', findings: [describeFault('no-effect', message, likeliest, trial)] };
}
