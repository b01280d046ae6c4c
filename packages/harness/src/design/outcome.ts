import type { OutcomeRoute, PlayStep } from '@ninegate/contracts';
import type { Span } from '../page/spec/scenario.js';
import { PlayEnded } from '../play/session.js';
import { type DesignPlay, Failure } from './design-play.js';
import type { Check, GateOutcome } from './results.js';
import { isInput, onState } from './spec-reading.js';
import { inputMattered, vacuous } from './twin.js';

/** A bot that loses once has shown little. The last try lets no time pass without frames, for games that keep rules there. */
const TRIES = [
  { seedOffset: 0, maySkip: true },
  { seedOffset: 1, maySkip: true },
  { seedOffset: 2, maySkip: false },
];
const UNLUCKY = 'bot-unlucky';
const MAX_TWIN_FRAMED_MS = 20_000;

async function playRoute(play: DesignPlay, route: OutcomeRoute, maySkip = true) {
  const { baseline } = await play.call('begin', { expect: [] });
  const bots = { ...play.bots, aims: onState(route.expect) };
  const { remarks, ...span } = await play.perform(route.steps, { baseline, bots, maySkip });
  const { values, framedMs } = await play.expect(route.expect, { remarks });
  return { seed: bots.seed, values, span: { ...span, framedMs: span.framedMs + framedMs } };
}

type Arrival = Awaited<ReturnType<typeof playRoute>>;

/** A search is dear, so one that finds nothing is repeated only for an ending that is known to be in reach. */
async function reachEnding(
  play: DesignPlay,
  name: string,
  route: OutcomeRoute,
  seed: number,
  isInReach = false,
): Promise<Arrival> {
  const mayBeChance = ['bot-gave-up', UNLUCKY, ...(isInReach ? ['goal-unreachable'] : [])];
  let firstFailure: Failure | undefined;
  for (const { seedOffset, maySkip } of TRIES) {
    await play.newGame(`the route to the ${name}`, { seed: seed + seedOffset });
    try {
      return await playRoute(play, route, maySkip);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      firstFailure ??= error;
      if (!mayBeChance.includes(error.faults[0]?.code ?? '')) break;
    }
  }
  throw firstFailure;
}

async function beginAgain(play: DesignPlay, route: OutcomeRoute, again: PlayStep[]): Promise<void> {
  try {
    await play.perform([{ waitMs: 800 }, ...again]);
  } catch (error) {
    if (!(error instanceof PlayEnded && error.message.includes('reloaded'))) throw error;
    await play.page.reload();
  }
  const [opening] = play.spec.start ?? [];
  const { controls } = await play.call('settleAndSurvey');
  if (opening && 'tap' in opening && controls.includes(opening.tap)) await play.enter();

  const ending = [...route.steps.flatMap((step) => ('bot' in step ? step.until : [])).slice(-1), ...route.expect];
  const { held } = await play.call('playTwin', { expect: ending, span: { framedMs: 0, skippedMs: 0 } });
  if (!held.includes(false)) {
    throw new Failure({
      code: 'cannot-play-again',
      message: 'After the steps that should begin a new game, the ending still holds.',
      hint: 'Reset the state when play begins (in init or create), not in a constructor or at the top of a module.',
    });
  }
  if (!route.fresh?.length) return;
  await play.expect(route.fresh).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    const hint = 'Something of the last game is kept. Reset it when play begins, not in a constructor.';
    throw new Failure(
      ...error.faults.map((fault) => ({
        ...fault,
        code: 'stale-state',
        message: `In the second game: ${fault.message}`,
        hint,
      })),
    );
  });
}

function shorten({ framedMs, skippedMs }: Span): Span {
  const framed = skippedMs > 0 ? Math.min(framedMs, MAX_TWIN_FRAMED_MS) : framedMs;
  return { framedMs: framed, skippedMs: skippedMs + framedMs - framed };
}

async function leaveEnding(play: DesignPlay, name: string, route: OutcomeRoute): Promise<void> {
  await play.call('settleAndSurvey');
  await play.inspectLayout(`at the ${name}`);
  await play.photograph(name);
  if (!route.again) return;
  await beginAgain(play, route, route.again);
  play.seen.beganAgain = true;
}

async function requireInputToMatter(play: DesignPlay, { expect }: OutcomeRoute, { seed, span, values }: Arrival) {
  const playTwin = async () => {
    await play.call('begin', { expect: [] });
    return play.call('playTwin', { expect, span: shorten(span) });
  };
  if (await play.passesRewound({ seed }, async () => (await playTwin()).everHeld.includes(false))) return;
  await play.newGame('the twin of the route to the goal', { seed });
  if (!inputMattered(expect, values, await playTwin())) throw new Failure(vacuous('the route to the goal'));
}

/** It gives no time: this bot waits wherever that saves it input. */
function describeArrival({ seed }: Arrival, firstSeed: number): string {
  const lost = seed - firstSeed;
  const tries = lost > 0 ? `, after ${lost} of the bot's games had not got there` : '';
  return `The goal was reached by real input${tries}.`;
}

export async function judgeOutcome(
  play: DesignPlay,
  seed: number,
  isGoalInReach = false,
): Promise<GateOutcome & { notes: string[] }> {
  const { goal, failure } = play.spec.outcome ?? {};
  const checks: Check[] = [];
  const judge = async (id: string, { covers }: OutcomeRoute, check: () => Promise<void>) =>
    checks.push({ id, covers, findings: await play.findingsOf(check, `route to the ${id}`) });

  let arrival: Arrival | undefined;
  play.midway = undefined;
  if (goal) {
    await judge('goal', goal, async () => {
      const reached = await reachEnding(play, 'goal', goal, seed, isGoalInReach);
      await leaveEnding(play, 'goal', goal);
      arrival = reached;
    });
  }
  if (failure) {
    await judge('failure', failure, async () => {
      // The game that began after the goal was also reached by input alone.
      const failsAsSecondGame =
        arrival && goal?.again && (await play.passes(async () => !!(await playRoute(play, failure))));
      if (!failsAsSecondGame) await reachEnding(play, 'failure', failure, seed);
      await leaveEnding(play, 'failure', failure);
    });
  }
  const reached = arrival;
  if (goal && reached && goal.steps.some(isInput)) {
    checks[0]?.findings.push(...(await play.findingsOf(() => requireInputToMatter(play, goal, reached))));
  }
  // The rules reach that ending and every input worked, so a bot that lost has shown no fault; nor has it shown the way.
  const unsettled = checks.find(({ findings }) => findings[0]?.code === UNLUCKY);
  const skipped = checks.length === 0 ? 'The play spec has no outcome.' : unsettled?.findings[0]?.message;
  const notes = reached ? [describeArrival(reached, seed)] : [];
  if (unsettled) {
    notes.push(
      `The ${unsettled.id} is NOT proven: the bot lost ${TRIES.length} games by input, and the picture "route to the ${unsettled.id}" shows the last. ${skipped}`,
    );
  }
  return { checks: checks.filter(({ findings }) => findings[0]?.code !== UNLUCKY), skipped, notes };
}
