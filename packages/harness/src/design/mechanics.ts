import type { Finding, PlayStep, Scenario } from '@ninegate/contracts';
import type { Span } from '../page/spec/scenario.js';
import { type DesignPlay, Failure } from './design-play.js';
import type { Check } from './results.js';
import { isInput, reopens } from './spec-reading.js';
import { inputMattered, testsRefusal, vacuous } from './twin.js';

/** A twin on a used page runs on, since a timer there is not in the same phase as it was for the scenario. */
const TWIN_OVERRUN_MS = 3000;

interface Case extends Scenario {
  start: PlayStep[];
  expectsRefusal: boolean;
  needsTwin: boolean;
}

const tapsStart = ({ steps: [first] }: Scenario) =>
  !!first && 'tap' in first && /^(start|play|begin|new.?game|开始)/i.test(first.tap);

function toCase(scenario: Scenario, specStart: PlayStep[] | undefined): Case {
  const [first, ...rest] = scenario.steps;
  // A twin that also left out the way into play would fail whatever the action did.
  const opensPlay = !specStart && first && tapsStart(scenario) && rest.some(isInput);
  const [start, steps] = opensPlay ? [[first], rest] : [scenario.fromTitle ? [] : (specStart ?? []), scenario.steps];
  const expectsRefusal = testsRefusal(scenario.expect, scenario.given);
  return { ...scenario, start, steps, expectsRefusal, needsTwin: !expectsRefusal && steps.some(isInput) };
}

class ScenarioRun {
  private readonly isFirstSeed: boolean;

  constructor(
    private readonly play: DesignPlay,
    private readonly scenario: Case,
    private readonly seed: number,
    private readonly mayRewind: boolean,
  ) {
    this.isFirstSeed = seed === play.seed;
  }

  async judge(): Promise<void> {
    const { play, scenario, seed } = this;
    const { id, start, expect } = scenario;
    const passesOnUsedPage = await this.rewound(async () => {
      const { span, heldAlready } = await this.playSteps();
      const mayBeLeftOver = expect.some((condition, index) => 'text' in condition && heldAlready[index]);
      return !mayBeLeftOver && this.clearsQuickTwin(span);
    });
    if (passesOnUsedPage) return;

    await play.newGame(`scenario ${id}`, { seed, start });
    const { span, values } = await this.playSteps();
    if (await this.clearsQuickTwin(span)) return;

    await play.newGame(`the twin of scenario ${id}`, { seed, start });
    await play.call('begin', scenario);
    const twin = await play.call('playTwin', { expect, span });
    if (!inputMattered(expect, values, twin)) throw new Failure(vacuous(`scenario "${id}"`));
  }

  private async rewound(check: () => Promise<boolean>): Promise<boolean> {
    const { play, seed, scenario } = this;
    // Nothing but a boot leads back to the title.
    const startsInPlay = !scenario.fromTitle && (scenario.start.length > 0 || !!play.spec.start);
    return this.mayRewind && startsInPlay && play.passesRewound({ seed, start: scenario.start }, check);
  }

  private async playSteps() {
    const { play, scenario } = this;
    const { steps, start, expect, expectsRefusal } = scenario;
    const { baseline, heldAlready } = await play.call('begin', scenario);
    // The tour comes between the seeds, and its pictures of the same screens show more.
    const isLastRun = !this.isFirstSeed || steps.some(reopens);
    const opensOnNewScreen = isLastRun && !!scenario.given && play.wantsPictureOf(await play.call('look'));
    const { remarks, ...performed } = await play.perform(steps, { baseline, start, expectsRefusal });
    const { values, framedMs } = await play.expect(expect, { remarks, expectsRefusal });
    if (this.isFirstSeed) await play.inspectLayout(`after scenario ${scenario.id}`);
    if (isLastRun) await play.photographIfNew(`after scenario ${scenario.id}`);
    if (opensOnNewScreen) {
      await play.call('showState', baseline);
      await play.photographIfNew(`before scenario ${scenario.id}`);
    }
    return { span: { ...performed, framedMs: performed.framedMs + framedMs }, values, heldAlready };
  }

  /** True if some expectation never holds on this page without input. */
  private async clearsQuickTwin(span: Span): Promise<boolean> {
    const { play, scenario } = this;
    if (!scenario.needsTwin || !this.isFirstSeed) return true;
    return this.rewound(async () => {
      await play.call('begin', scenario);
      const longer = { ...span, framedMs: span.framedMs + TWIN_OVERRUN_MS };
      return (await play.call('playTwin', { expect: scenario.expect, span: longer })).everHeld.includes(false);
    });
  }
}

async function judgeScenario(play: DesignPlay, scenario: Scenario, seed: number, mayRewind = true): Promise<Finding[]> {
  const run = new ScenarioRun(play, toCase(scenario, play.spec.start), seed, mayRewind);
  const findings = await play.findingsOf(() => run.judge(), `scenario ${scenario.id}`);
  const given = scenario.given ? [`once in play, load ${JSON.stringify(scenario.given).slice(0, 300)}`] : [];
  return findings.map((finding) => ({
    ...finding,
    replay: [`a new game on seed ${seed}`, ...given, ...(finding.replay ?? [])],
  }));
}

export async function judgeMechanics(play: DesignPlay): Promise<Check[]> {
  const checks: Check[] = [];
  for (const scenario of play.spec.scenarios) {
    checks.push({ id: scenario.id, covers: scenario.covers, findings: await judgeScenario(play, scenario, play.seed) });
  }
  return checks;
}

async function judgeAgain(play: DesignPlay, scenario: Scenario, seed: number): Promise<Finding[]> {
  const findings = await judgeScenario(play, scenario, seed);
  if (findings.length === 0) return [];
  const onNewPage = await judgeScenario(play, scenario, play.seed, false);
  if (onNewPage.length > 0) return onNewPage;
  return findings.map((each) => ({
    ...each,
    message: `${each.message} It holds on another seed, so it depends on chance.`,
  }));
}

/**
 * Plays what has passed on another seed, apart from scenarios that reload: they cost a boot, and test no luck.
 * It goes backwards, so that no scenario can lean twice on something that an earlier one left where nothing can read it.
 */
export async function repeatMechanics(play: DesignPlay, checks: Check[], seed: number): Promise<Check[]> {
  const repeated: Check[] = [];
  for (const [index, check] of [...checks.entries()].toReversed()) {
    const scenario = play.spec.scenarios[index];
    const isSettled = !scenario || check.findings.length > 0 || scenario.steps.some(reopens);
    repeated.unshift(isSettled ? check : { ...check, findings: await judgeAgain(play, scenario, seed) });
  }
  return repeated;
}
