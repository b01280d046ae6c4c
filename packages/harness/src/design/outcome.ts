import type { Finding, OutcomeRoute, PlayStep } from '@ninegate/contracts';
import type { Span } from '../page/spec/scenario.js';
import { PlayEnded } from '../play/session.js';
import { type DesignPlay, Failure, isInput, onState } from './design-play.js';
import type { Check } from './results.js';
import { inputMattered, vacuous } from './twin.js';

/** A bot that loses once has shown little. The last try lets no time pass without frames, for games that keep rules there. */
const TRIES = [
  { seedOffset: 0, maySkip: true },
  { seedOffset: 1, maySkip: true },
  { seedOffset: 2, maySkip: false },
];
const MAX_TWIN_FRAMED_MS = 20_000;

async function reachEnding(play: DesignPlay, name: string, route: OutcomeRoute) {
  let firstFailure: Failure | undefined;
  for (const { seedOffset, maySkip } of TRIES) {
    const seed = play.seed + seedOffset;
    await play.open(`the route to the ${name}`, { seed });
    await play.enter();
    const { baseline } = await play.call('begin', { expect: [] });
    try {
      const bots = { ...play.bots, aims: onState(route.expect) };
      const { remarks, ...span } = await play.perform(route.steps, { baseline, bots, maySkip });
      const { values, framedMs } = await play.expect(route.expect, { remarks });
      return { seed, values, span: { ...span, framedMs: span.framedMs + framedMs } };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      firstFailure ??= error;
      if (error.faults[0]?.code !== 'bot-gave-up') break;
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

function judgeRoute(play: DesignPlay, name: string, route: OutcomeRoute): Promise<Finding[]> {
  return play.findingsOf(async () => {
    const { seed, span, values } = await reachEnding(play, name, route);
    await play.call('settleAndSurvey');
    await play.inspectLayout(`at the ${name}`);
    await play.page.screenshot(`The ${name}`);
    if (route.again) await beginAgain(play, route, route.again);
    if (name !== 'goal' || !route.steps.some(isInput)) return;

    await play.open('the twin of the route to the goal', { seed });
    await play.enter();
    await play.call('begin', { expect: [] });
    const twin = await play.call('playTwin', { expect: route.expect, span: shorten(span) });
    if (!inputMattered(route.expect, values, twin)) throw new Failure(vacuous('the route to the goal'));
  }, `The route to the ${name}`);
}

export async function judgeOutcome(play: DesignPlay): Promise<Check[]> {
  const checks: Check[] = [];
  for (const name of ['goal', 'failure'] as const) {
    const route = play.spec.outcome?.[name];
    if (route) checks.push({ id: name, covers: route.covers, findings: await judgeRoute(play, name, route) });
  }
  return checks;
}
